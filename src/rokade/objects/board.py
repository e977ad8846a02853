"""A board to play moves on, one at a time."""

from collections import Counter
from functools import cache
from typing import Literal, NamedTuple

from rokade.diagnostics.explain import read_or_refuse
from rokade.diagnostics.messages import Messages
from rokade.engine.pieces import Color, square_name
from rokade.engine.snapshot import FenError, LegalMove, Snapshot
from rokade.notation.languages import LANGUAGES, language_coded
from rokade.notation.reader import thread_reader
from rokade.notation.san import NOTATIONS, MoveWriter, legal_uci_names, uci_names
from rokade.reports.diagram import diagram

_SQUARES = {square_name(square): square for square in range(64)}


@cache
def _writer_for(language: str, notation: str = "san") -> MoveWriter:
    if notation not in NOTATIONS:
        raise ValueError(f"unknown notation {notation!r}; choose from {', '.join(NOTATIONS)}")
    return MoveWriter(language_coded("en" if language == "auto" else language), notation)


class MateVerdict(NamedTuple):
    answer: str  # yes, no or unknown
    moves: list[str]  # with yes: in UCI, up to and including the mate


class Board:
    """Moves are read and written in the letters of `language`.

    >>> board = Board(language="nl")
    >>> for move in ["f3", "e5", "g4"]:
    ...     _ = board.push(move)
    >>> board.push("Dh4"), board.ending
    ('Dh4++', 'checkmate')
    """

    def __init__(
        self,
        fen: str | None = None,
        *,
        language: str = "auto",
        chess960: bool = False,
        variant: str = "Standard",
    ) -> None:
        try:
            self._positions = [Snapshot(fen, chess960, variant)]
        except FenError as error:
            raise ValueError(Messages()(error.args[0])) from None
        self._moves: list[int] = []
        self._seen = Counter([self._positions[0].key])
        self._language = language
        self._write = _writer_for(language)

    def fen(self) -> str:
        return self._positions[-1].fen()

    def legal_moves(self, notation: Literal["san", "long", "uci"] = "san") -> list[str]:
        if notation == "uci":
            return legal_uci_names(self._positions[-1])
        return list(map(_writer_for(self._language, notation), self._positions[-1].legal_moves()))

    def push(self, move: str) -> str:
        """Plays `move` and returns its standard spelling, or raises `ValueError` saying why not."""
        return self._write(self._play(self._read_move(move)))

    def _read_move(self, move: str, allow_null: bool = False) -> int:
        reader = thread_reader(None if self._language == "auto" else self._language, allow_null)
        return read_or_refuse(reader, self._positions[-1], move)

    def _play(self, move: int) -> int:
        self._positions.append(self._positions[-1].after(move))
        self._moves.append(move)
        self._seen[self._positions[-1].key] += 1
        return move

    def pop(self) -> str:
        """Takes back the last move, and returns it."""
        if not self._moves:
            raise IndexError("there is no move to take back")
        self._seen[self._positions.pop().key] -= 1
        return self._write(self._moves.pop())

    def copy(self) -> "Board":
        """With its history, and sharing nothing that can change."""
        other = Board.__new__(Board)
        other.__setstate__(self.__getstate__())
        return other

    def __getstate__(self) -> tuple[list[Snapshot], list[int], str]:
        return self._positions, self._moves, self._language

    def __setstate__(self, state: tuple[list[Snapshot], list[int], str]) -> None:
        positions, moves, self._language = state
        self._seen = Counter(position.key for position in positions)
        self._positions, self._moves = list(positions), list(moves)
        self._write = _writer_for(self._language)

    @property
    def turn(self) -> Literal["white", "black"]:
        return "black" if self._positions[-1].turn else "white"

    @property
    def is_check(self) -> bool:
        return bool(self._positions[-1].checkers())

    @property
    def position_hash(self) -> int:
        """As in the moves table, so with a sign."""
        return (self._positions[-1].key + 2**63) % 2**64 - 2**63

    def piece_at(self, square: str) -> str | None:
        """Its letter in a FEN: "N" for a white knight, "p" for a black pawn."""
        if square not in _SQUARES:
            raise ValueError(f"{square!r} is not a square")
        placed = self._positions[-1].piece_at(_SQUARES[square])
        if placed is None:
            return None
        letter = LANGUAGES["en"].letter(placed.piece) or "P"
        return letter.lower() if placed.color else letter

    @property
    def ending(self) -> str | None:
        """As in the report: the first ending that holds in this position."""
        position = self._positions[-1]
        return position.ending(self._seen[position.key])

    def can_mate(
        self, side: Literal["white", "black"], effort: Literal["quick", "full"] = "quick"
    ) -> MateVerdict:
        """By any series of legal moves, with repetition and the move counts left aside.

        >>> Board("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1").can_mate("white").answer
        'no'
        """
        if side not in ("white", "black") or effort not in ("quick", "full"):
            raise ValueError('side is "white" or "black", and effort "quick" or "full"')
        answer, moves = self._positions[-1].can_mate(Color[side.upper()], effort)
        return MateVerdict(answer, uci_names(moves))

    def __repr__(self) -> str:
        return f"Board({self.fen()!r})"

    def _repr_svg_(self) -> str:
        last = [LegalMove(move) for move in self._moves[-1:]]
        squares = [
            square
            for move in last
            if not move.is_null
            for square in (move.origin, move.destination)
        ]
        return diagram(self._positions[-1], last_move=squares)
