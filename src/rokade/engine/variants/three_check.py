"""Three-check: the third check wins."""

import cython
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import boards
from cython.cimports.rokade.engine.boards import PositionPtr, Variant
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.engine.piece_types import BLACK, KING, WHITE
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr, Winner, usual_checkers


@cython.cfunc
@cython.nogil
def count_check(position: PositionPtr, move: Move) -> Void:
    position.checks[position.turn] += usual_checkers(position, position.turn ^ 1) != 0


@cython.cfunc
@cython.nogil
def winner(position: PositionPtr) -> Count:
    if position.checks[WHITE] >= 3:
        return Winner.WHITE_HAS_WON
    return Winner.BLACK_HAS_WON if position.checks[BLACK] >= 3 else Winner.NOBODY_YET


@cython.cfunc
@cython.nogil
def is_dead(position: PositionPtr) -> Flag:
    return boards.occupied(position) == position.pieces[KING]


VARIANT = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.THREE_CHECK))
VARIANT.follow_up = count_check
VARIANT.winner = winner
VARIANT.is_dead = is_dead
VARIANT.ending = Ending.THIRD_CHECK
