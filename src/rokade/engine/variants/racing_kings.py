"""Racing Kings: no move may give check, and the first king on the eighth rank wins."""

import cython
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import bitboards, boards
from cython.cimports.rokade.engine.attacks import TABLES, attackers
from cython.cimports.rokade.engine.bitboards import Bitboard, rank_of
from cython.cimports.rokade.engine.boards import PositionPtr, Variant
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.piece_types import BLACK, KING, WHITE
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr, Winner


@cython.cfunc
@cython.nogil
def black_can_arrive(position: PositionPtr) -> Flag:
    squares: Bitboard = (
        TABLES.origins[KING][boards.king_of(position, BLACK)]
        & rank_of(56)
        & ~position.colors[BLACK]
    )
    while squares:
        if not attackers(position, bitboards.lowest_bit(squares), WHITE, boards.occupied(position)):
            return True
        squares &= squares - 1
    return False


@cython.cfunc
@cython.nogil
def winner(position: PositionPtr) -> Count:
    """Black may still draw by arriving one move after White."""
    home: Bitboard = position.pieces[KING] & rank_of(56)
    if home & position.colors[BLACK]:
        return Winner.NEITHER if home & position.colors[WHITE] else Winner.BLACK_HAS_WON
    if not home or (position.turn == BLACK and black_can_arrive(position)):
        return Winner.NOBODY_YET
    return Winner.WHITE_HAS_WON


VARIANT = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.RACING_KINGS))
VARIANT.forbids_check = True
VARIANT.winner = winner
VARIANT.ending = Ending.RACE_FINISHED
