"""Horde: White has 36 pawns and no king, and loses when all are taken."""

import cython
from cython.cimports.rokade.buffer import Count
from cython.cimports.rokade.engine.boards import PositionPtr, Variant
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.piece_types import BLACK, WHITE
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr, Winner


@cython.cfunc
@cython.nogil
def winner(position: PositionPtr) -> Count:
    return Winner.NOBODY_YET if position.colors[WHITE] else Winner.BLACK_HAS_WON


OWN = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.HORDE))
OWN.kings = 1 << BLACK
OWN.winner = winner
OWN.ending = Ending.HORDE_DESTROYED
