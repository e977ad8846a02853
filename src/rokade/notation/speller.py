"""Parses a word with `move.lark`."""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import lark
from lark import Token

from rokade.notation.grammar import load_grammar
from rokade.notation.languages import FIGURINES, PIECE_LETTERS
from rokade.notation.spelling import FILES, Form, Spelling

_UNACCENTED = str.maketrans("çé", "ce")
_AS_WHITE = str.maketrans("♚♛♜♝♞♟", FIGURINES)


def _file(file: str | None) -> int | None:
    return None if file is None else FILES.index(file.translate(_UNACCENTED))


def _rank(rank: str | None) -> int | None:
    return None if rank is None else int(rank) - 1


def _letter(letter: str | None) -> str:
    return (letter or "").upper().translate(_AS_WHITE)


def _spell(
    form: Form,
    origin: Sequence[Token | None],
    target: Sequence[Token | None],
    signs: Sequence[Token | None],
    promotion: Token | None,
    captured: Token | None = None,
) -> Spelling:
    letter, origin_file, origin_rank = origin
    marks = {sign.type for sign in signs if sign} - {"DASH"}
    if letter and letter.islower():
        marks.add("LOWER_CASE")
    return Spelling(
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


class _Speller(lark.Transformer[Token, Spelling]):
    """One method for each rule of `move.lark`."""

    def start(self, parts: list[Any]) -> Spelling:
        spelling: Spelling = parts[0]
        return spelling._replace(marks=spelling.marks | parts[1]) if parts[1] else spelling

    def marks(self, signs: list[Token | None]) -> set[str]:
        return {sign.type for sign in signs if sign}

    def castling(self, parts: list[Token]) -> Spelling:
        return Spelling(Form[parts[0].type])

    def null(self, _: list[Token]) -> Spelling:
        return Spelling(Form.NULL)

    def piece_move(self, parts: list[Token]) -> Spelling:
        *origin, link, file, rank, capture, promotion = parts
        return _spell(Form.PLAIN, origin, (file, rank), (link, capture), promotion)

    def piece_takes_piece(self, parts: list[Token]) -> Spelling:
        *origin, link, captured, file, rank, promotion = parts
        return _spell(Form.PLAIN, origin, (file, rank), (link,), promotion, captured)

    def pawn_push(self, parts: list[Token]) -> Spelling:
        file, rank, promotion = parts
        return _spell(Form.PLAIN, (None, file, None), (file, rank), (), promotion)

    def marked_push(self, parts: list[Token]) -> Spelling:
        file, rank, capture = parts
        return _spell(Form.PLAIN, (None, file, None), (file, rank), (capture,), None)

    def by_victim(self, parts: list[Token]) -> Spelling:
        letter, link, victim = parts
        # A small p is a pawn, also where the capital is a knight.
        captured = FIGURINES[-1] if victim == "p" else _letter(victim)
        return Spelling(
            Form.BY_VICTIM, _letter(letter), captured=captured, marks=frozenset({link.type})
        )

    def pawn_capture(self, parts: list[Token]) -> Spelling:
        origin, link, file, rank, capture, promotion = parts
        form = Form.SAME_FILE if origin == file else Form.PLAIN
        spelling = _spell(form, (None, origin, None), (file, rank), (link, capture), promotion)
        if origin in "bd" and not promotion:
            return spelling._replace(marks=spelling.marks | {"MAYBE_PIECE"})
        return spelling

    def pawn_takes_piece(self, parts: list[Token]) -> Spelling:
        origin, link, captured, file, rank, promotion = parts
        form = Form.SAME_FILE if origin == file else Form.PLAIN
        return _spell(form, (None, origin, None), (file, rank), (link,), promotion, captured)

    def file_capture(self, parts: list[Token]) -> Spelling:
        origin, link, file, capture, promotion = parts
        return _spell(Form.RANKLESS, (None, origin, None), (file, None), (link, capture), promotion)

    def from_square(self, parts: list[Token]) -> Spelling:
        *origin, link, file, rank, capture, promotion = parts
        return _spell(Form.FROM_SQUARE, (None, *origin), (file, rank), (link, capture), promotion)

    def square_takes_piece(self, parts: list[Token]) -> Spelling:
        *origin, link, captured, file, rank, promotion = parts
        return _spell(Form.FROM_SQUARE, (None, *origin), (file, rank), (link,), promotion, captured)


@cache
def parser() -> lark.Lark:
    return load_grammar("move", transformer=_Speller())


def _makes_sense(spelling: Spelling, word: str) -> bool:
    if spelling.form is Form.RANKLESS:
        # Without a rank to go by, only this tells a move from a word such as "den" or "af".
        neighbours = abs((spelling.origin_file or 0) - spelling.file) == 1
        if (
            not neighbours
            or (not word.isascii() and "×" not in word)
            or (spelling.promotion and spelling.promotion not in word)
        ):
            return False
    if spelling.form is Form.BY_VICTIM and (word[0].islower() or word[2] in "ijklmnoqrstuvwyz"):
        return False  # "txt"
    return spelling.letters <= PIECE_LETTERS


@lru_cache(maxsize=1 << 15)
def parse(word: str) -> Spelling | None:
    try:
        spelling: Spelling = parser().parse(word)  # type: ignore[assignment]
    except lark.UnexpectedInput:
        return None
    return spelling if _makes_sense(spelling, word) else None
