"""King of the Hill: a king that reaches one of the four centre squares wins."""

import cython
from cython.cimports.rokade.buffer import Count
from cython.cimports.rokade.engine.bitboards import Bitboard, bit
from cython.cimports.rokade.engine.boards import PositionPtr, Variant
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.piece_types import KING, WHITE
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr, Winner


@cython.cfunc
@cython.nogil
def winner(position: PositionPtr) -> Count:
    king: Bitboard = position.pieces[KING] & (bit(27) | bit(28) | bit(35) | bit(36))
    if not king:
        return Winner.NOBODY_YET
    return Winner.WHITE_HAS_WON if king & position.colors[WHITE] else Winner.BLACK_HAS_WON


VARIANT = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.KING_OF_THE_HILL))
VARIANT.winner = winner
VARIANT.ending = Ending.KING_ON_THE_HILL
