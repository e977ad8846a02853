"""How a variant differs from standard chess. Each variant's module fills in its `Rules`."""

import cython
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import attacks, bitboards, boards, position as positions
from cython.cimports.rokade.engine.bitboards import NO_SQUARE, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import PositionPtr, Variant
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.engine.piece_types import BLACK, KING, NO_PIECE, PAWN, WHITE, Color
from cython.cimports.rokade.engine.variants.rules import RULES, Winner


def usual_checkers(position: PositionPtr, color: Color) -> Bitboard:
    if not position.pieces[KING] & position.colors[color]:
        return 0
    return attacks.attackers(
        position, boards.king_of(position, color), color ^ 1, boards.occupied(position)
    )


def are_pawns_locked(position: PositionPtr) -> Flag:
    """Each has a pawn in front of it, and none can take en passant."""
    pawns: Bitboard = position.pieces[PAWN]
    ahead: Bitboard = (pawns & position.colors[WHITE]) << 8 | (pawns & position.colors[BLACK]) >> 8
    return not ahead & ~pawns and position.en_passant == NO_SQUARE


def remove(position: PositionPtr, squares: Bitboard) -> Void:
    squares &= boards.occupied(position)
    position.touched |= squares
    while squares:
        square: Square = bitboards.lowest_bit(squares)
        positions.toggle(
            position, position.colors[BLACK] & bit(square) != 0, position.board[square], square
        )
        position.board[square] = NO_PIECE
        squares &= squares - 1


@cython.cfunc
@cython.nogil
def nothing_follows(position: PositionPtr, move: Move) -> Void:
    pass


@cython.cfunc
@cython.nogil
def nobody_yet(position: PositionPtr) -> Count:
    return Winner.NOBODY_YET


@cython.cfunc
@cython.nogil
def is_never_dead(position: PositionPtr) -> Flag:
    return False


def fill_rules() -> None:
    variant: Count
    for variant in range(Variant.VARIANT_COUNT):
        RULES[variant].kings = 3
        RULES[variant].checkers = usual_checkers
        RULES[variant].follow_up = nothing_follows
        RULES[variant].winner = nobody_yet
        RULES[variant].is_dead = is_never_dead


fill_rules()
