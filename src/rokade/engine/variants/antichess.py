"""Antichess: captures are compulsory, the king is an ordinary piece, and losing all wins."""

import cython
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import boards
from cython.cimports.rokade.engine.bitboards import DARK_SQUARES, Bitboard
from cython.cimports.rokade.engine.boards import PositionPtr, Variant
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.piece_types import BISHOP, BLACK, PAWN, WHITE, Color
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr, Winner, are_pawns_locked


@cython.cfunc
@cython.nogil
def no_checkers(position: PositionPtr, color: Color) -> Bitboard:
    return 0


@cython.cfunc
@cython.nogil
def winner(position: PositionPtr) -> Count:
    if not position.colors[WHITE]:
        return Winner.WHITE_HAS_WON
    return Winner.NOBODY_YET if position.colors[BLACK] else Winner.BLACK_HAS_WON


@cython.cfunc
@cython.nogil
def is_dead(position: PositionPtr) -> Flag:
    """Only bishops and locked pawns are left, and each side keeps to squares of its own colour."""
    bishops: Bitboard = position.pieces[BISHOP]
    occupied: Bitboard = boards.occupied(position)
    return (
        occupied == bishops | position.pieces[PAWN]
        and bishops & position.colors[WHITE] != 0
        and bishops & position.colors[BLACK] != 0
        and occupied & DARK_SQUARES in (position.colors[WHITE], position.colors[BLACK])
        and are_pawns_locked(position)
    )


VARIANT = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.ANTICHESS))
VARIANT.kings = 0
VARIANT.must_capture = True
VARIANT.checkers = no_checkers
VARIANT.winner = winner
VARIANT.is_dead = is_dead
VARIANT.ending = Ending.ALL_PIECES_LOST
