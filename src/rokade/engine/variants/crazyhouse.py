"""Crazyhouse: a captured piece goes into the taker's pocket, and may be dropped as a move."""

import cython
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import move_bits
from cython.cimports.rokade.engine.bitboards import Bitboard, bit
from cython.cimports.rokade.engine.boards import PositionPtr, Variant
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.engine.piece_types import PAWN, Piece
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr


@cython.cfunc
@cython.nogil
def fill_pocket(position: PositionPtr, move: Move) -> Void:
    origin: Bitboard = bit(move_bits.origin_of(move))
    target: Bitboard = bit(move_bits.target_of(move))
    if move_bits.is_drop(move):
        position.pockets[position.turn][move_bits.piece_of(move)] -= 1
        return
    if move_bits.captured_by(move):
        taken: Piece = PAWN if position.promoted & target else move_bits.captured_by(move)
        position.pockets[position.turn][taken] += 1
    is_promoted: Flag = position.promoted & origin != 0 or move_bits.promotion_of(move) != 0
    position.promoted = position.promoted & ~(origin | target) | target * is_promoted


VARIANT = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.CRAZYHOUSE))
VARIANT.follow_up = fill_pocket
