"""A position as an immutable Python object, for code that need not be fast."""

from __future__ import annotations

import cython
from cython.cimports.rokade.buffer import Count, Object
from cython.cimports.rokade.engine.attacks import TABLES, between, threats_after
from cython.cimports.rokade.engine.bitboards import NO_SQUARE, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import Position, PositionPtr, occupied
from cython.cimports.rokade.engine.endings import ending_of
from cython.cimports.rokade.engine.fen import fen_of, read_fen
from cython.cimports.rokade.engine.material import exchange, material_of
from cython.cimports.rokade.engine.men import BLACK
from cython.cimports.rokade.engine.moves import (
    CASTLE_BLOCKED,
    CASTLE_IN_CHECK,
    CASTLE_INTO_CHECK,
    CASTLE_NO_RIGHT,
    CASTLE_THROUGH_CHECK,
    bar_to_castling,
    castling_move,
    fully_described,
    legal_moves,
)
from cython.cimports.rokade.engine.played import (
    CASTLING,
    MAX_MOVES,
    Move,
    captured_by,
    destination_of,
    origin_of,
    piece_of,
    promotion_of,
)
from cython.cimports.rokade.engine.position import play

from rokade.engine.endings import NAMES
from rokade.engine.fen import PROBLEMS, STARTING_FEN
from rokade.engine.pieces import Color, Man, Piece

CASTLING_BARS = {
    CASTLE_NO_RIGHT: "castle-no-right",
    CASTLE_IN_CHECK: "castle-in-check",
    CASTLE_BLOCKED: "castle-blocked",
    CASTLE_THROUGH_CHECK: "castle-through-check",
    CASTLE_INTO_CHECK: "castle-into-check",
}


class FenError(ValueError):
    """Its argument is the reason, one of `fen.PROBLEMS`."""


class Played(int):
    """A legal move, with every flag that SAN needs."""

    @property
    def origin(self) -> int:
        return int(origin_of(self))

    @property
    def destination(self) -> int:
        return int(destination_of(self))

    @property
    def piece(self) -> Piece:
        return Piece(piece_of(self))

    @property
    def promotion(self) -> int:
        return int(promotion_of(self))

    @property
    def captured(self) -> int:
        return int(captured_by(self))

    @property
    def is_castling(self) -> bool:
        return bool(self & CASTLING)


@cython.final
@cython.cclass
class Snapshot:
    position: Position

    def __init__(self, fen: str = STARTING_FEN, chess960: bool = False) -> None:
        text = fen.encode(errors="replace")
        problem = read_fen(position_in(self), text, len(text), chess960)
        if problem:
            raise FenError(PROBLEMS[problem])

    @property
    def turn(self) -> Color:
        return Color(self.position.turn)

    @property
    def fullmove_number(self) -> int:
        return int(self.position.fullmove_number)

    @property
    def key(self) -> int:
        """Equal for positions that count as the same in a repetition."""
        return int(self.position.key)

    @property
    def en_passant(self) -> int | None:
        return None if self.position.en_passant == NO_SQUARE else int(self.position.en_passant)

    @property
    def chess960(self) -> bool:
        return bool(self.position.chess960)

    def __reduce__(self) -> tuple[type, tuple[str, bool]]:
        return Snapshot, (self.fen(), self.chess960)

    def fen(self) -> str:
        return str(fen_of(position_in(self)))

    def men(self) -> list[Man]:
        return self.men_on(occupied(position_in(self)))

    def men_on(self, squares: Bitboard) -> list[Man]:
        black: Bitboard = self.position.colors[BLACK]
        squares &= occupied(position_in(self))
        return [
            Man(Color(black & bit(square) != 0), Piece(self.position.board[square]), square)
            for square in range(64)
            if squares & bit(square)
        ]

    def man_at(self, square: int) -> Man | None:
        return next(iter(self.men_on(bit(square))), None)

    def men_between(self, origin: Square, target: Square) -> list[Man]:
        return self.men_on(between(origin, target))

    def checkers(self) -> list[Man]:
        return self.men_on(self.position.checkers)

    def threats_after(self, origin: int, target: int, victim: int) -> list[Man]:
        return self.men_on(threats_after(position_in(self), origin, target, victim))

    def has_moved(self, square: int) -> bool:
        """Whether a move since the start position has left or reached `square`."""
        return bool(self.position.touched & bit(square))

    def bar_to_castling(self, kingside: bool) -> tuple[str | None, list[Man]]:
        culprits: Bitboard = 0
        move: Move = castling_move(position_in(self), kingside)
        bar: Count = bar_to_castling(position_in(self), move, cython.address(culprits))
        return CASTLING_BARS.get(bar), self.men_on(culprits)

    def legal_moves(self) -> list[Played]:
        moves = cython.declare(Move[MAX_MOVES])
        count: Count = legal_moves(position_in(self), moves, MAX_MOVES)
        return [Played(fully_described(position_in(self), moves[index])) for index in range(count)]

    def after(self, move: int) -> Snapshot:
        """`move` must be legal here."""
        following: Snapshot = snapshot_of(position_in(self))
        play(position_in(following), move)
        return following

    def ending(self, repetitions: int = 1) -> str | None:
        return NAMES.get(ending_of(position_in(self), repetitions))

    def material(self, color: Color) -> int:
        return int(material_of(position_in(self), color))

    def exchange(self, move: int) -> int:
        return int(exchange(position_in(self), move))

    def perft(self, depth: int) -> int:
        """The number of move sequences of that length, by which engines are compared."""
        return int(count_paths(position_in(self), depth))


def reaches(man: Man, target: Square, capturing: bool) -> bool:
    """Whether `man` could go to `target` on an empty board."""
    row: Count = TABLES.rows[man.color][man.piece][1 if capturing else 0]
    return bool(TABLES.origins[row][target] & bit(man.square))


@cython.cfunc
def count_paths(position: PositionPtr, depth: Count) -> Bitboard:
    moves = cython.declare(Move[MAX_MOVES])
    count: Count = legal_moves(position, moves, MAX_MOVES)
    if depth <= 1:
        return count
    paths: Bitboard = 0
    index: Count
    for index in range(count):
        after: Position = position[0]
        play(cython.address(after), moves[index])
        paths += count_paths(cython.address(after), depth - 1)
    return paths


def position_in(snapshot: Object) -> PositionPtr:
    checked: Snapshot = snapshot
    return cython.address(checked.position)


def snapshot_of(position: PositionPtr) -> Object:
    snapshot: Snapshot = Snapshot.__new__(Snapshot)
    snapshot.position = position[0]
    return snapshot
