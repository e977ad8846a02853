"""What the grammar makes of one word on its own, for the fast lane to remember."""

from typing import NamedTuple

from rokade.notation.written_move import Form, WrittenMove
from rokade.text.moves import nag_of, put_together
from rokade.text.results import is_forfeit, standard_result
from rokade.text.spellings import written_move
from rokade.text.tokens import Token, tokens_in


class Meaning(NamedTuple):
    kind: str = ""  # move, glyph, en-passant or result; empty if only the text reader can say
    size: int = 0  # in bytes; a glyph may be glued to a move
    written: WrittenMove | None = None
    nag: int = 0
    result: str | None = None


def _tokens_of(word: str) -> list[Token]:
    tokens = tokens_in(f"{word} ")
    is_whole = "".join(token.text for token in tokens) == word.replace(" ", "")
    return put_together(tokens) if is_whole else []


def meaning_of(word: str) -> Meaning:
    tokens, size = _tokens_of(word), len(word.encode())
    kinds = [token.kind for token in tokens]
    if kinds == ["GLYPH"]:
        return Meaning("glyph", size, nag=nag_of(tokens[0]))
    if kinds == ["RESULT"] and not is_forfeit(word):
        return Meaning("result", size, result=standard_result(word))
    if kinds[:1] == ["EN_PASSANT"] and len(joined := _tokens_of(f"exd6 {word}")) == 1:
        return Meaning("en-passant", size, written_move(joined[0].text))
    if kinds == ["WORD", "GLYPH"]:
        glyph = tokens.pop()
        if glyph.start != tokens[0].end or meaning_of(glyph.text).kind != "glyph":
            return Meaning()
    written = written_move(tokens[0].text) if len(tokens) == 1 and kinds[0] == "WORD" else None
    # A descriptive move needs the whole game.
    is_plain = written and written.form is not Form.DESCRIPTIVE
    return Meaning("move", tokens[0].end, written) if is_plain else Meaning()
