"""Parses a word with `move.lark`."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import lark
from lark import Token

from rokade.notation.grammar import load_grammar
from rokade.notation.languages import FIGURINES, PIECE_LETTERS
from rokade.notation.written_move import FILES, Form, WrittenMove

_UNACCENTED = str.maketrans("çéасеαβγδεζηθ", "ceaceabcdefgh")
_AS_WHITE = str.maketrans("♚♛♜♝♞♟", FIGURINES)


def _file(file: str | None) -> int | None:
    return None if file is None else FILES.index(file.translate(_UNACCENTED))


def _rank(rank: str | None) -> int | None:
    return None if rank is None else int(rank) - 1


def _letter(letter: str | None) -> str:
    return "Ќ" if letter and len(letter) > 1 else (letter or "").upper().translate(_AS_WHITE)


def _spell(
    form: Form,
    origin: Sequence[Token | None],
    target: Sequence[Token | None],
    signs: Sequence[Token | None],
    promotion: Token | None,
    captured: Token | None = None,
) -> WrittenMove:
    letter, origin_file, origin_rank = origin
    marks = {sign.type for sign in signs if sign} - {"DASH"}
    if letter and letter.islower():
        marks.add("LOWER_CASE")
    return WrittenMove(
        form,
        _letter(letter),
        _file(origin_file),
        _rank(origin_rank),
        _file(target[0]) or 0,
        _rank(target[1]) or 0,
        _letter(captured),
        _letter(promotion),
        frozenset(marks),
    )


class _MoveBuilder(lark.Transformer[Token, WrittenMove]):
    """One method for each rule of `move.lark`."""

    def start(self, parts: list[Any]) -> WrittenMove:
        written: WrittenMove = parts[0]
        return written._replace(marks=written.marks | parts[1]) if parts[1] else written

    def marks(self, signs: list[Token | None]) -> set[str]:
        return {sign.type for sign in signs if sign}

    def castling(self, parts: list[Token]) -> WrittenMove:
        return WrittenMove(Form[parts[0].type])

    def null(self, _: list[Token]) -> WrittenMove:
        return WrittenMove(Form.NULL)

    def piece_move(self, parts: list[Token]) -> WrittenMove:
        *origin, link, file, rank, capture, promotion = parts
        return _spell(Form.PLAIN, origin, (file, rank), (link, capture), promotion)

    def piece_takes_piece(self, parts: list[Token]) -> WrittenMove:
        *origin, link, captured, file, rank, promotion = parts
        return _spell(Form.PLAIN, origin, (file, rank), (link,), promotion, captured)

    def drop(self, parts: list[Token]) -> WrittenMove:
        letter, file, rank = parts
        return _spell(Form.DROP, (letter, None, None), (file, rank), (), None)

    def pawn_push(self, parts: list[Token]) -> WrittenMove:
        file, rank, promotion = parts
        return _spell(Form.PLAIN, (None, file, None), (file, rank), (), promotion)

    def marked_push(self, parts: list[Token]) -> WrittenMove:
        file, rank, capture = parts
        return _spell(Form.PLAIN, (None, file, None), (file, rank), (capture,), None)

    def by_victim(self, parts: list[Token]) -> WrittenMove:
        letter, link, victim = parts
        # A small p is a pawn, also where the capital is a knight.
        captured = FIGURINES[-1] if victim == "p" else _letter(victim)
        return WrittenMove(
            Form.BY_VICTIM, _letter(letter), captured=captured, marks=frozenset({link.type})
        )

    def pawn_capture(self, parts: list[Token]) -> WrittenMove:
        origin, link, file, rank, capture, promotion = parts
        form = Form.SAME_FILE if origin == file else Form.PLAIN
        written = _spell(form, (None, origin, None), (file, rank), (link, capture), promotion)
        if origin in "bd" and not promotion:
            return written._replace(marks=written.marks | {"MAYBE_PIECE"})
        return written

    def pawn_takes_piece(self, parts: list[Token]) -> WrittenMove:
        origin, link, captured, file, rank, promotion = parts
        form = Form.SAME_FILE if origin == file else Form.PLAIN
        return _spell(form, (None, origin, None), (file, rank), (link,), promotion, captured)

    def file_capture(self, parts: list[Token]) -> WrittenMove:
        origin, link, file, capture, promotion = parts
        return _spell(Form.RANKLESS, (None, origin, None), (file, None), (link, capture), promotion)

    def from_square(self, parts: list[Token]) -> WrittenMove:
        *origin, link, file, rank, capture, promotion = parts
        return _spell(Form.FROM_SQUARE, (None, *origin), (file, rank), (link, capture), promotion)

    def square_takes_piece(self, parts: list[Token]) -> WrittenMove:
        *origin, link, captured, file, rank, promotion = parts
        return _spell(Form.FROM_SQUARE, (None, *origin), (file, rank), (link,), promotion, captured)


@cache
def parser() -> lark.Lark:
    return load_grammar("move", transformer=_MoveBuilder())


def _makes_sense(written: WrittenMove, word: str) -> bool:
    if written.form is Form.RANKLESS:
        # Without a rank to go by, only this tells a move from a word such as "den" or "af".
        neighbours = abs((written.origin_file or 0) - written.file) == 1
        if (
            not neighbours
            or (not word.isascii() and "×" not in word)
            or (written.promotion and written.promotion not in word)
        ):
            return False
    if written.form is Form.BY_VICTIM and (word[0].islower() or word[2] in "ijklmnoqrstuvwyz"):
        return False  # "txt"
    return written.letters <= PIECE_LETTERS


@lru_cache(maxsize=1 << 15)
def parse(word: str) -> WrittenMove | None:
    try:
        written: WrittenMove = parser().parse(word)  # type: ignore[assignment]
    except lark.UnexpectedInput:
        return None
    return written if _makes_sense(written, word) else None
