"""Atomic: a capture blows up the taker, and all pieces but pawns around it."""

import cython
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import bitboards, boards, move_bits
from cython.cimports.rokade.engine.attacks import TABLES
from cython.cimports.rokade.engine.bitboards import (
    DARK_SQUARES,
    Bitboard,
    Square,
    bit,
    count_squares,
)
from cython.cimports.rokade.engine.boards import PositionPtr, Variant
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.engine.piece_types import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    WHITE,
    Color,
)
from cython.cimports.rokade.engine.variants.rules import (
    RULES,
    RulesPtr,
    Winner,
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
def is_dead(position: PositionPtr) -> Flag:
    others: Bitboard = boards.occupied(position) & ~position.pieces[KING]
    white: Bitboard = others & position.colors[WHITE]
    if white and white != others:  # only bishops that can never meet
        return others == position.pieces[BISHOP] and others & DARK_SQUARES in (
            white,
            others ^ white,
        )
    if position.pieces[QUEEN] | position.pieces[PAWN]:
        return False
    return count_squares(others) <= 1 + (others == position.pieces[KNIGHT])


OWN = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.ATOMIC))
OWN.follow_up = explode
OWN.checkers = checkers
OWN.winner = winner
OWN.is_dead = is_dead
OWN.ending = Ending.KING_EXPLODED
