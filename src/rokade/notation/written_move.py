"""A move as it is written, before any board is consulted."""

from enum import IntEnum, auto
from functools import lru_cache
from typing import NamedTuple

from rokade.notation.patterns import pattern

FILES = "abcdefgh"
_ON_FIRST_RANK = str.maketrans("2345678", "1111111")
_RANKS = {digit: rank for rank, digit in enumerate("12345678")}
_CAPITALS = frozenset("KQRBNDTLP")
_LONGEST = 20


class Form(IntEnum):
    PLAIN = auto()
    FROM_SQUARE = auto()  # no letter, so any piece: g1-f3
    RANKLESS = auto()  # ed
    SAME_FILE = auto()  # dxd4, which no pawn can play
    KINGSIDE = auto()
    QUEENSIDE = auto()
    NULL = auto()
    EITHER_SIDE = auto()  # Castles
    BY_VICTIM = auto()  # LxP
    DESCRIPTIVE = auto()  # P-K4
    DROP = auto()  # N@f3


class WrittenMove(NamedTuple):
    """Files and ranks count from 0. Letters are in upper case, and empty when absent.

    In a descriptive move `origin_file` and `file` have a bit for each file that may be meant, and
    ranks count from the mover's side, with 8 for any.
    """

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


@lru_cache(maxsize=1 << 15)
def parse_move(word: str) -> WrittenMove | None:
    """The move that the whole of `word` spells, if it does."""
    if len(word) > _LONGEST or not pattern("<move>").fullmatch(word):
        if not (len(word) <= 3 * _LONGEST and pattern("<game.DESCRIPTIVE>").match(word + " ")):
            return None
        from rokade.notation.descriptive_parser import parse_descriptive

        return parse_descriptive(word)
    from rokade.notation.move_parser import parse  # most runs know all their words

    # The grammar treats all ranks alike, and these letters too, so one parse serves many words.
    ranks = [_RANKS[character] for character in word if character in _RANKS]
    letter = word[:1] if word[:1] in _CAPITALS and ranks and word[1] not in "pр" else ""
    written = parse(("K" + word[1:] if letter else word).translate(_ON_FIRST_RANK))
    if not written or not ranks:
        return written
    if written.promotion == "N" and "=" not in word and (written.letter or 0 < ranks[-1] < 7):
        return None  # the N of "h4N" marks a novelty
    form, parsed_letter, origin_file, _, file = written[:5]
    origin_rank = ranks[0] if len(ranks) == 2 else None
    return WrittenMove(
        form, letter or parsed_letter, origin_file, origin_rank, file, ranks[-1], *written[6:]
    )
