"""Antichess: captures are compulsory, the king is an ordinary piece, and losing all wins."""

import cython
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import boards
from cython.cimports.rokade.engine.bitboards import DARK_SQUARES, Bitboard
from cython.cimports.rokade.engine.boards import PositionPtr, Variant
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.piece_types import BISHOP, BLACK, WHITE, Color
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr, Winner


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
    """Only bishops are left, and those of the two sides can never meet."""
    bishops: Bitboard = position.pieces[BISHOP]
    return bishops == boards.occupied(position) and bishops & DARK_SQUARES in (
        position.colors[WHITE],
        position.colors[BLACK],
    )


OWN = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.ANTICHESS))
OWN.kings = 0
OWN.must_capture = True
OWN.checkers = no_checkers
OWN.winner = winner
OWN.is_dead = is_dead
OWN.ending = Ending.ALL_PIECES_LOST
