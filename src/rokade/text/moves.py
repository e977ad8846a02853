"""Puts a move together from the tokens that it is written in. All readers of text use this."""

import re
from collections.abc import Sequence

from cython.cimports.rokade.buffer import Flag, Size
from cython.cimports.rokade.text.tokens import Token

from rokade.notation.glyphs import LETTER_NAGS, NAGS
from rokade.notation.languages import PIECE_LETTERS
from rokade.notation.numeric import possible_move
from rokade.notation.patterns import pattern
from rokade.notation.written_move import WrittenMove
from rokade.text.boundaries import FIRST_MOVE
from rokade.text.spellings import DASHES, halves_of, is_miswritten_move, is_unknown, written_move
from rokade.text.tokens import NO_TOKEN, NUMBERING, byte_size

_PLAIN_DASHES = str.maketrans(DASHES, "-" * len(DASHES))
_NO_FIGURES = re.compile(r"@|\A--|[18]=?[Kk]")
_PARTS = frozenset({"CAPTURE", "DASH", "PROMOTION", "EN_PASSANT", "CHECK"})


def nag_of(glyph: Token) -> int:
    if glyph.kind == "NAG":
        return int(glyph.text[1:])
    return LETTER_NAGS.get(glyph.text) or NAGS[glyph.text.translate(_PLAIN_DASHES)]


def with_mark(written: WrittenMove, mark: str) -> WrittenMove:
    return written._replace(marks=written.marks | {mark})


def _spelling(part: Token) -> str:
    """As `move.lark` has it."""
    if part.kind == "EN_PASSANT":
        return "ep"
    return str(part.text.strip("()") if part.kind == "CAPTURE" else part.text)


def _joined(*parts: Token) -> Token:
    """Each part keeps its place, so that the word can still be trimmed or cut in two."""
    text = ""
    for part in parts:
        text += " " * (part.start - parts[0].start - byte_size(text)) + _spelling(part)
    return Token("WORD", text, parts[0].start, parts[-1].end)


def is_spaced_move(letter: Token, square: Token) -> bool:
    """Whether they are as in "P f3"."""
    is_near = letter.text in PIECE_LETTERS and square.start - letter.end <= 2
    return is_near and square.kind == "WORD" and bool(written_move(letter.text + square.text))


def _spaces_pieces(tokens: Sequence[Token]) -> bool:
    """Once a piece stands apart from its square, "N e6" is a move and no novelty."""
    return any(
        (before.kind in NUMBERING or letter.text not in LETTER_NAGS)
        and is_spaced_move(letter, square)
        for before, letter, square in zip([NO_TOKEN, *tokens], tokens, tokens[1:], strict=False)
    )


def _is_linked(first: Token, link: Token, second: Token) -> bool:
    """Whether they are as in "e5 x d4" or "e2 - e4", and not as in "Pf3 - e5"."""
    if second.kind != "WORD" or link.kind not in ("CAPTURE", "DASH"):
        return False
    word = "".join(map(_spelling, (first, link, second)))
    if not (whole := written_move(word)):
        return is_miswritten_move(word) and (link.kind == "CAPTURE" or first.end == link.start)
    return link.kind == "CAPTURE" or whole.origin_rank is not None or not written_move(first.text)


def _takes_suffix(move: Token, suffix: Token) -> bool:
    is_heading_mark = suffix.text == "#" and suffix.start - move.end > 1
    is_part = suffix.kind in _PARTS and suffix.kind != "DASH" and not is_heading_mark
    return is_part and bool(written_move(move.text + _spelling(suffix)))


def _read_word(tokens: list[Token], place: int, done: list[Token], spaces_pieces: bool) -> int:
    """Adds to `done` the word at `place` with its parts, and returns the place after them."""
    before, word, place = done[-1], tokens[place], place + 1
    is_glyph = word.text in LETTER_NAGS and before.kind not in ("", "OPEN", *NUMBERING)
    is_among_moves = not is_unknown(before)
    if is_among_moves and (spaces_pieces or not is_glyph) and is_spaced_move(word, tokens[place]):
        word, place = _joined(word, tokens[place]), place + 1
    elif is_among_moves and is_glyph and tokens[place].kind not in ("CAPTURE", "DASH"):
        done.append(word.changed("GLYPH"))
        return place
    if _is_linked(word, tokens[place], tokens[place + 1]):
        word, place = _joined(word, *tokens[place : place + 2]), place + 2
    while _takes_suffix(word, tokens[place]):
        word, place = _joined(word, tokens[place]), place + 1
    if word.text[-1] == "N" and not written_move(word.text) and written_move(word.text[:-1]):
        done.append(Token("WORD", word.text[:-1], word.start, word.end - 1))
        word = Token("GLYPH", "N", word.end - 1, word.end)
    done.append(word)
    return place


def put_together(tokens: list[Token]) -> list[Token]:
    """Makes one word of each move, and a glyph of the N in "h4N" and "h4 N"."""
    count: Size = len(tokens)
    place: Size = 0
    tokens = [*tokens, NO_TOKEN, NO_TOKEN]
    done: list[Token] = [NO_TOKEN]
    spaces_pieces = None
    while place < count:
        token, following = tokens[place], tokens[place + 1]
        has_letter: Flag = token.text in PIECE_LETTERS or token.text.endswith("N")
        if token.kind == "WORD" and (has_letter or following.kind in _PARTS):
            if spaces_pieces is None and token.text in LETTER_NAGS:
                spaces_pieces = _spaces_pieces(tokens)
            place = _read_word(tokens, place, done, bool(spaces_pieces))
            continue
        is_second: Flag = token.kind == done[-1].kind == "NUMBER" and token.text != done[-1].text
        if is_second and following.kind == "WORD" and token.end == following.start:
            token, place = _joined(token, following), place + 1  # the 1 of "3. 1b5" is a letter
        done.append(token)
        place += 1
    return done[1:]


def two_moves_in(word: Token) -> tuple[Token, Token] | None:
    """For "e4-e5" or "e4 - e5", which may be one move as well."""
    if not (halves := halves_of(word.text)):
        return None
    first, second = halves[0].rstrip(), halves[1].lstrip()
    middle = word.start + byte_size(word.text) - byte_size(second)
    first_end = word.start + byte_size(first)
    return Token("WORD", first, word.start, first_end), Token("WORD", second, middle, word.end)


def _keep_numbered(moves: dict[Token, str], tokens: list[Token]) -> None:
    """In prose, figures are a move only in a numbered pair or after Black's dots."""
    padded = [NO_TOKEN, *tokens, NO_TOKEN]
    for before, token, after in zip(padded, tokens, padded[2:], strict=False):
        is_pair = before.kind == "NUMBER" and after in moves
        if not (is_pair or before.kind == "DOTS" or before in moves):
            moves.pop(token, None)


def with_numeric_moves(line: list[Token], is_among_moves: bool) -> list[Token]:
    """Spells 5254 as e2e4 where it stands as a move does, and so where no year or rating does."""
    tokens = [token for token in line if token.kind not in ("GLYPH", "NAG", "DASH")]
    words = [token for token in tokens if token.kind == "WORD"]
    moves = {word: move for word in words if (move := possible_move(word.text))}
    has_marks = any(token.kind in ("NUMBER", "RESULT") for token in tokens)
    is_first = pattern(FIRST_MOVE).fullmatch(". ".join(token.text for token in tokens))
    is_numbered = len(moves) > (1 if has_marks else 3) or is_first
    # Figures have no way to write a drop, a null move or a promotion to a king.
    others = [word.text for word in words if word not in moves]
    is_prose = not (is_among_moves or is_numbered) or not all(map(_NO_FIGURES.search, others))
    if is_prose:
        _keep_numbered(moves, tokens)
    return [token.changed(text=moves[token]) if token in moves else token for token in line]
