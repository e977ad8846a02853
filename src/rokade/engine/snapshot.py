"""A position as an immutable Python object, for code that need not be fast."""

from __future__ import annotations

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, Count, Object
from cython.cimports.rokade.engine import (
    attacks,
    boards,
    endings,
    fen as fens,
    material as materials,
    mating,
    move_bits,
    moves as engine_moves,
    position as positions,
)
from cython.cimports.rokade.engine.attacks import TABLES
from cython.cimports.rokade.engine.bitboards import NO_SQUARE, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.mating import Answer, Effort
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, Move, MoveBits, MovePtr
from cython.cimports.rokade.engine.moves import CastlingBar
from cython.cimports.rokade.engine.piece_types import BLACK

from rokade.engine.endings import NAMES
from rokade.engine.fen import PROBLEMS
from rokade.engine.mating import ANSWERS, EFFORTS
from rokade.engine.pieces import Color, Piece, PlacedPiece
from rokade.engine.variants.names import STARTS, VARIANT_NAMES, variant_named

CASTLING_BARS = {
    CastlingBar.NO_RIGHT: "castle-no-right",
    CastlingBar.IN_CHECK: "castle-in-check",
    CastlingBar.BLOCKED: "castle-blocked",
    CastlingBar.THROUGH_CHECK: "castle-through-check",
    CastlingBar.INTO_CHECK: "castle-into-check",
}


class FenError(ValueError):
    """Its argument is the reason, one of `fen.PROBLEMS`."""


class LegalMove(int):
    """A legal move, with every flag that SAN needs."""

    @property
    def origin(self) -> int:
        return int(move_bits.origin_of(self))

    @property
    def destination(self) -> int:
        return int(move_bits.destination_of(self))

    @property
    def piece(self) -> Piece:
        return Piece(move_bits.piece_of(self))

    @property
    def promotion(self) -> int:
        return 0 if move_bits.is_drop(self) else int(move_bits.promotion_of(self))

    @property
    def is_drop(self) -> bool:
        return bool(move_bits.is_drop(self))

    @property
    def is_null(self) -> bool:
        return bool(self & MoveBits.NULL_MOVE)

    @property
    def is_kingside(self) -> bool:
        return bool(move_bits.target_of(self) > move_bits.origin_of(self))

    @property
    def captured(self) -> int:
        return int(move_bits.captured_by(self))

    @property
    def gives_check(self) -> bool:
        return bool(self & MoveBits.GIVES_CHECK)

    @property
    def needs_origin(self) -> bool:
        return bool(self & (MoveBits.NEEDS_FILE | MoveBits.NEEDS_RANK))

    @property
    def is_castling(self) -> bool:
        return bool(self & MoveBits.CASTLING)


@cython.final
@cython.cclass
class Snapshot:
    position: Position

    def __init__(
        self, fen: str | None = None, chess960: bool = False, variant: str = "Standard"
    ) -> None:
        number = 0 if variant == "Standard" else variant_named(variant)
        text = (STARTS[VARIANT_NAMES[number]] if fen is None else fen).encode(errors="replace")
        problem = fens.read_fen(position_in(self), text, len(text), chess960, number)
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

    @property
    def variant(self) -> str:
        return str(VARIANT_NAMES[self.position.variant])

    def in_pocket(self, piece: Count) -> int:
        return int(self.position.pockets[self.position.turn][piece]) if 0 < piece < 6 else 0

    def __reduce__(self) -> tuple[type, tuple[str, bool, str]]:
        return Snapshot, (self.fen(), self.chess960, self.variant)

    def fen(self) -> str:
        return str(fens.fen_of(position_in(self)))

    def pieces(self) -> list[PlacedPiece]:
        return self.pieces_on(boards.occupied(position_in(self)))

    def pieces_on(self, squares: Bitboard) -> list[PlacedPiece]:
        black: Bitboard = self.position.colors[BLACK]
        squares &= boards.occupied(position_in(self))
        return [
            PlacedPiece(Color(black & bit(square) != 0), Piece(self.position.board[square]), square)
            for square in range(64)
            if squares & bit(square)
        ]

    def piece_at(self, square: int) -> PlacedPiece | None:
        return next(iter(self.pieces_on(bit(square))), None)

    def pieces_between(self, origin: Square, target: Square) -> list[PlacedPiece]:
        return self.pieces_on(attacks.between(origin, target))

    def checkers(self) -> list[PlacedPiece]:
        return self.pieces_on(self.position.checkers)

    def threats_after(self, origin: int, target: int, victim: int) -> list[PlacedPiece]:
        if not self.position.pieces[Piece.KING] & self.position.colors[self.position.turn]:
            return []
        return self.pieces_on(attacks.threats_after(position_in(self), origin, target, victim))

    def has_moved(self, square: int) -> bool:
        """Whether a move since the start position has left or reached `square`."""
        return bool(self.position.touched & bit(square))

    def bar_to_castling(self, kingside: bool) -> tuple[str | None, list[PlacedPiece]]:
        culprits: Bitboard = 0
        move: Move = engine_moves.castling_move(position_in(self), kingside)
        bar: Count = engine_moves.bar_to_castling(position_in(self), move, address(culprits))
        return CASTLING_BARS.get(bar), self.pieces_on(culprits)

    def legal_moves(self) -> list[LegalMove]:
        moves = declare(Move[MAX_MOVES])
        count: Count = engine_moves.legal_moves(position_in(self), moves, MAX_MOVES)
        return [
            LegalMove(engine_moves.fully_described(position_in(self), moves[index]))
            for index in range(count)
        ]

    @property
    def halfmove_clock(self) -> int:
        return int(self.position.halfmove_clock)

    def after(self, move: int) -> Snapshot:
        """`move` must be legal here."""
        following: Snapshot = snapshot_of(position_in(self))
        positions.play(position_in(following), move)
        return following

    def ending(self, repetitions: int = 1, effort: str = "quick") -> str | None:
        return NAMES.get(endings.ending_of(position_in(self), repetitions, EFFORTS[effort]))

    def can_mate(self, color: Color, effort: str) -> tuple[str, list[int]]:
        """The answer, and with "yes" the moves."""
        line: Buffer = Buffer(NULL, 0, 0)
        winner: Count = color
        how: Effort = EFFORTS[effort]
        position: PositionPtr = position_in(self)
        with cython.nogil:
            answer: Answer = mating.can_mate(position, winner, how, address(line))
        moves = [cast(MovePtr, line.data)[index] for index in range(line.size // sizeof(Move))]
        buffer.release(address(line))
        return ANSWERS[answer], moves

    def described(self, moves: list[int]) -> list[LegalMove]:
        """A series of legal moves from here, with all that SAN needs."""
        position: Position = self.position
        described = []
        for move in moves:
            described.append(LegalMove(engine_moves.fully_described(address(position), move)))
            positions.play(address(position), move)
        return described

    def material(self, color: Color) -> int:
        return int(materials.material_of(position_in(self), color))

    def exchange(self, move: int) -> int:
        return int(materials.exchange(position_in(self), move))

    def perft(self, depth: int) -> int:
        """The number of move sequences of that length, by which engines are compared."""
        return int(count_paths(position_in(self), depth))


def reaches(placed: PlacedPiece, target: Square, capturing: bool) -> bool:
    """Whether `placed` could go to `target` on an empty board."""
    row: Count = TABLES.rows[placed.color][placed.piece][1 if capturing else 0]
    return bool(TABLES.origins[row][target] & bit(placed.square))


@cython.cfunc
def count_paths(position: PositionPtr, depth: Count) -> Bitboard:
    moves = declare(Move[MAX_MOVES])
    count: Count = engine_moves.legal_moves(position, moves, MAX_MOVES)
    if depth <= 1:
        return count
    paths: Bitboard = 0
    index: Count
    for index in range(count):
        after: Position = position[0]
        positions.play(address(after), moves[index])
        paths += count_paths(address(after), depth - 1)
    return paths


def position_in(snapshot: Object) -> PositionPtr:
    checked: Snapshot = snapshot
    return address(checked.position)


def snapshot_of(position: PositionPtr) -> Object:
    snapshot: Snapshot = Snapshot.__new__(Snapshot)
    snapshot.position = position[0]
    return snapshot
