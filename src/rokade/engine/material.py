"""What the pieces are worth, and whether they can still mate."""

import cython
from cython import declare
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import attacks, bitboards, boards, move_bits
from cython.cimports.rokade.engine.bitboards import BACK_RANKS, DARK_SQUARES, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.material import Census, one
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.engine.piece_types import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    NO_PIECE,
    PAWN,
    QUEEN,
    WHITE,
    Color,
    Piece,
)

VALUES = declare(Count[8], [0, 1, 3, 3, 5, 9, 0, 0])


def material_of(position: PositionPtr, color: Color) -> Count:
    points: Count = 0
    piece: Piece
    for piece in range(PAWN, KING):
        points += VALUES[piece] * bitboards.count_squares(
            position.pieces[piece] & position.colors[color]
        )
    return points


def census_of(position: PositionPtr) -> Census:
    census: Census = 0
    color: Color
    piece: Piece
    for color in range(2):
        for piece in range(PAWN, KING):
            pieces: Bitboard = position.pieces[piece] & position.colors[color]
            census += one(color, piece) * bitboards.count_squares(pieces)
    return census


def material_balance(position: PositionPtr) -> Count:
    return material_of(position, WHITE) - material_of(position, BLACK)


def points_won(move: Move) -> Count:
    """By capturing and promoting, in standard chess."""
    promotion: Piece = move_bits.promotion_of(move)
    return VALUES[move_bits.captured_by(move)] + (
        VALUES[promotion] - VALUES[PAWN] if promotion else 0
    )


def has_mating_material(position: PositionPtr, color: Color) -> Flag:
    """Whether `color` could mate with any help from the opponent (FIDE Laws 6.9)."""
    ours: Bitboard = position.colors[color] & ~position.pieces[KING]
    theirs: Bitboard = position.colors[color ^ 1] & ~position.pieces[KING]
    bishops: Bitboard = position.pieces[BISHOP]
    if not ours or ours & ~(bishops | position.pieces[KNIGHT]):
        return ours != 0
    if ours & position.pieces[KNIGHT]:
        # A lone knight needs the king hemmed in, and a queen beside it could always take.
        return bitboards.count_squares(ours) > 1 or theirs & ~position.pieces[QUEEN] != 0
    on_both_colors: Flag = bishops & DARK_SQUARES != 0 and bishops & ~DARK_SQUARES != 0
    return on_both_colors or theirs & (position.pieces[PAWN] | position.pieces[KNIGHT]) != 0


@cython.cfunc
@cython.inline
@cython.nogil
def may_take(
    position: PositionPtr, side: Color, origin: Square, target: Square, left: Bitboard
) -> Flag:
    """Whether its king is safe afterwards. Of the pieces in `position`, only `left` still stand."""
    king: Square = boards.king_of(position, side)
    blockers: Bitboard = left ^ bit(origin) | bit(target)
    king = target if king == origin else king
    return not attacks.attackers(position, king, side ^ 1, blockers) & left


@cython.cfunc
@cython.nogil
def gain_by_taking(
    position: PositionPtr, side: Color, target: Square, left: Bitboard, victim: Piece
) -> Count:
    """With its cheapest piece that may, unless that would lose."""
    takers: Bitboard = attacks.attackers(position, target, side, left) & left
    piece: Piece = NO_PIECE
    while takers:
        piece += 1
        origins: Bitboard = takers & position.pieces[piece]
        takers ^= origins
        while origins:
            origin: Square = bitboards.lowest_bit(origins)
            origins &= origins - 1
            if may_take(position, side, origin, target, left):
                lands: Piece = QUEEN if piece == PAWN and bit(target) & BACK_RANKS else piece
                reply: Count = gain_by_taking(position, side ^ 1, target, left ^ bit(origin), lands)
                return max(0, VALUES[victim] + VALUES[lands] - VALUES[piece] - reply)
    return 0


def exchange(position: PositionPtr, move: Move) -> Count:
    """The points that `move` nets once captures on its target square run out.

    Each side takes with its cheapest piece that legally can, and stops when taking would lose.
    """
    if move & (MoveBits.CASTLING | MoveBits.NULL_MOVE) or position.variant:
        return 0
    target: Square = move_bits.target_of(move)
    left: Bitboard = boards.occupied(position) & ~bit(move_bits.origin_of(move)) & ~bit(target)
    if move & MoveBits.EN_PASSANT:
        left ^= bit(target ^ 8)
    lands: Piece = move_bits.promotion_of(move) or move_bits.piece_of(move)
    return points_won(move) - gain_by_taking(position, position.turn ^ 1, target, left, lands)
