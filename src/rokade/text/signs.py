"""What the grammar makes of one word on its own, for the fast lane to remember."""

from typing import NamedTuple

from rokade.notation.written_move import Form, WrittenMove
from rokade.text.moves import nag_of
from rokade.text.tokens import Word, words_of
from rokade.text.words import is_forfeit, parse_words, standard_result, written_move

_SAMPLE = "exd6 "


class Sign(NamedTuple):
    kind: str = ""  # move, glyph, en-passant or result; empty if only the Lark lane can say
    size: int = 0  # in bytes; a glyph may be glued to a move
    written: WrittenMove | None = None
    nag: int = 0
    result: str | None = None


def _parsed(text: str) -> list[Word]:
    words = list(words_of(f"{text} ", 0))
    has_brackets = any(word.type in ("OPEN", "CLOSE") for word in words)
    is_whole = "".join(word.text for word in words) == text.replace(" ", "")
    return parse_words(words) if is_whole and not has_brackets else []


def sign_of(text: str) -> Sign:
    words, size = _parsed(text), len(text.encode())
    types = [word.type for word in words]
    if types == ["GLYPH"]:
        return Sign("glyph", size, nag=nag_of(words[0]))
    if types == ["RESULT"] and not is_forfeit(text):
        return Sign("result", size, result=standard_result(text))
    if types[:1] == ["EN_PASSANT"] and len(joined := _parsed(_SAMPLE + text)) == 1:
        return Sign(
            "en-passant" if (written := written_move(joined[0].text)) else "", size, written
        )
    if types == ["WORD", "GLYPH"]:
        glyph = words.pop()
        if glyph.start != words[0].end or sign_of(glyph.text).kind != "glyph":
            return Sign()
    written = written_move(words[0].text) if len(words) == 1 and types[0] == "WORD" else None
    # A descriptive move needs the whole game.
    is_plain = written and written.form is not Form.DESCRIPTIVE
    return Sign("move", words[0].end, written) if is_plain else Sign()
