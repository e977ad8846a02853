"""A move as it is written, before any board is consulted."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import cache, lru_cache
from typing import Any, NamedTuple

import lark
from lark import Token

from rokade.notation.grammar import load_grammar
from rokade.notation.languages import FIGURINES, PIECE_LETTERS

FILES = "abcdefgh"
_UNACCENTED = str.maketrans("çé", "ce")
_AS_WHITE = str.maketrans("♚♛♜♝♞♟", FIGURINES)
_ON_FIRST_RANK = str.maketrans("2345678", "1111111")
_RANKS = {digit: rank for rank, digit in enumerate("12345678")}
_CAPITALS = frozenset("KQRBNDTLP")
_LONGEST = 20


class Form(Enum):
    PLAIN = auto()
    FROM_SQUARE = auto()  # no letter, so any piece: g1-f3
    RANKLESS = auto()  # ed
    SAME_FILE = auto()  # dxd4, which no pawn can play
    KINGSIDE = auto()
    QUEENSIDE = auto()
    NULL = auto()
    EITHER_SIDE = auto()  # Castles
    BY_VICTIM = auto()  # LxP


class Spelling(NamedTuple):
    """Files and ranks count from 0. Letters are in upper case, and empty when absent."""

    form: Form
    letter: str = ""
    origin_file: int | None = None
    origin_rank: int | None = None
    file: int = 0
    rank: int = 0
    captured: str = ""
    promotion: str = ""
    marks: frozenset[str] = frozenset()

    @property
    def target(self) -> int:
        return 8 * self.rank + self.file

    @property
    def letters(self) -> set[str]:
        return {self.letter, self.captured, self.promotion} - {""}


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


@cache
def terminal(name: str) -> re.Pattern[str]:
    """Of `move.lark`, for code that looks at a part of a move."""
    return re.compile(_parser().get_terminal(name).pattern.to_regexp())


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
def _parser() -> lark.Lark:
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
def _parse(word: str) -> Spelling | None:
    try:
        spelling: Spelling = _parser().parse(word)  # type: ignore[assignment]
    except lark.UnexpectedInput:
        return None
    return spelling if _makes_sense(spelling, word) else None


@lru_cache(maxsize=1 << 15)
def read_spelling(word: str) -> Spelling | None:
    """The move that the whole of `word` spells, if it does."""
    if len(word) > _LONGEST:
        return None
    # The grammar treats all ranks alike, and these letters too, so one parse serves many words.
    ranks = [_RANKS[character] for character in word if character in _RANKS]
    letter = word[:1] if word[:1] in _CAPITALS and ranks else ""
    spelling = _parse(("K" + word[1:] if letter else word).translate(_ON_FIRST_RANK))
    if not spelling or not ranks:
        return spelling
    if spelling.promotion == "N" and "=" not in word and (spelling.letter or 0 < ranks[-1] < 7):
        return None  # the N of "h4N" marks a novelty
    form, parsed_letter, origin_file, _, file = spelling[:5]
    origin_rank = ranks[0] if len(ranks) == 2 else None
    return Spelling(
        form, letter or parsed_letter, origin_file, origin_rank, file, ranks[-1], *spelling[6:]
    )
