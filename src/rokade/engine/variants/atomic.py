"""Atomic: a capture blows up the taker, and all pieces but pawns around it."""

import cython
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import bitboards, boards, move_bits
from cython.cimports.rokade.engine.attacks import TABLES
from cython.cimports.rokade.engine.bitboards import (
    ALL_SQUARES,
    DARK_SQUARES,
    Bitboard,
    Square,
    bit,
    count_squares,
)
from cython.cimports.rokade.engine.boards import Position, PositionPtr, Variant
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.engine.piece_types import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    NO_PIECE,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Color,
)
from cython.cimports.rokade.engine.position import IN_VARIANT
from cython.cimports.rokade.engine.variants.rules import (
    RULES,
    RulesPtr,
    Winner,
    are_pawns_locked,
    remove,
    usual_checkers,
)


@cython.cfunc
@cython.nogil
def explode(position: PositionPtr, move: Move) -> Void:
    target: Square = move_bits.target_of(move)
    if move_bits.captured_by(move):
        remove(position, bit(target) | TABLES.origins[KING][target] & ~position.pieces[PAWN])


@cython.cfunc
@cython.nogil
def checkers(position: PositionPtr, color: Color) -> Bitboard:
    """Kings that touch are safe, since taking one would blow up both."""
    kings: Bitboard = position.pieces[KING]
    if count_squares(kings) < 2 or TABLES.origins[KING][bitboards.lowest_bit(kings)] & kings:
        return 0
    return usual_checkers(position, color)


@cython.cfunc
@cython.nogil
def winner(position: PositionPtr) -> Count:
    if not position.pieces[KING] & position.colors[BLACK]:
        return Winner.WHITE_HAS_WON
    return (
        Winner.NOBODY_YET
        if position.pieces[KING] & position.colors[WHITE]
        else Winner.BLACK_HAS_WON
    )


@cython.cfunc
@cython.nogil
def has_too_few_pieces(position: PositionPtr) -> Flag:
    others: Bitboard = boards.occupied(position) & ~position.pieces[KING]
    if others & position.colors[WHITE] and others & position.colors[BLACK]:
        return (  # two bishops that can never meet
            others == position.pieces[BISHOP]
            and count_squares(others) == 2
            and count_squares(others & DARK_SQUARES) == 1
        )
    if position.pieces[QUEEN] | position.pieces[PAWN]:
        return False
    return count_squares(others) <= 1 + (others == position.pieces[KNIGHT])


@cython.cfunc
@cython.nogil
def are_bishops_harmless(position: PositionPtr) -> Flag:
    """They are of one side and on one colour, where the other side has nothing but its king."""
    bishops: Bitboard = position.pieces[BISHOP]
    if not bishops:
        return True
    squares: Bitboard = DARK_SQUARES if bishops & DARK_SQUARES else ~DARK_SQUARES
    theirs: Bitboard = position.colors[BLACK if bishops & position.colors[WHITE] else WHITE]
    return not (bishops & ~squares or theirs & squares & ~position.pieces[KING])


@cython.cfunc
@cython.nogil
def may_pawn_capture(position: PositionPtr, color: Color) -> Flag:
    """Were it that side's turn. As on Lichess, only a capture that is legal now counts."""
    turned: Position = position[0]
    turned.turn = color
    targets: Bitboard = position.colors[color ^ 1]
    while targets:
        target: Square = bitboards.lowest_bit(targets)
        if IN_VARIANT.find_move(cython.address(turned), PAWN, ALL_SQUARES, target, NO_PIECE):
            return True
        targets &= targets - 1
    return False


@cython.cfunc
@cython.nogil
def is_closed(position: PositionPtr) -> Flag:
    """A king cannot capture, so it never frees a pawn."""
    return (
        not position.pieces[KNIGHT] | position.pieces[ROOK] | position.pieces[QUEEN]
        and are_pawns_locked(position)
        and are_bishops_harmless(position)
        and not (may_pawn_capture(position, WHITE) or may_pawn_capture(position, BLACK))
    )


@cython.cfunc
@cython.nogil
def is_dead(position: PositionPtr) -> Flag:
    return has_too_few_pieces(position) or is_closed(position)


VARIANT = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.ATOMIC))
VARIANT.follow_up = explode
VARIANT.checkers = checkers
VARIANT.winner = winner
VARIANT.is_dead = is_dead
VARIANT.ending = Ending.KING_EXPLODED
