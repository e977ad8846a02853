"""Horde: White has 36 pawns and no king, and loses when all are taken."""

import cython
from cython import address, declare
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import attacks, bitboards, boards
from cython.cimports.rokade.engine.bitboards import Bitboard, count_squares
from cython.cimports.rokade.engine.boards import Position, PositionPtr, Variant
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, Move
from cython.cimports.rokade.engine.piece_types import BLACK, PAWN, WHITE
from cython.cimports.rokade.engine.position import IN_VARIANT
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr, Winner


@cython.cfunc
@cython.nogil
def winner(position: PositionPtr) -> Count:
    return Winner.NOBODY_YET if position.colors[WHITE] else Winner.BLACK_HAS_WON


@cython.cfunc
@cython.nogil
def always_stalemates(position: PositionPtr) -> Flag:
    """Whether each move leaves the other side without one."""
    moves = declare(Move[MAX_MOVES])
    replies = declare(Move[1])
    index: Count
    for index in range(IN_VARIANT.legal_moves(position, moves, MAX_MOVES)):
        after: Position = position[0]
        IN_VARIANT.play(address(after), moves[index])
        if IN_VARIANT.legal_moves(address(after), replies, 1):
            return False
    return True


@cython.cfunc
@cython.nogil
def is_dead(position: PositionPtr) -> Flag:
    """A fortress: whatever Black plays, the horde is stalemated."""
    horde: Bitboard = position.colors[WHITE]
    occupied: Bitboard = boards.occupied(position)
    # One move stops two pawns at most: it takes one and blocks another.
    if (
        position.turn == WHITE
        or count_squares((horde & position.pieces[PAWN]) << 8 & ~occupied) > 2
    ):
        return False
    if count_squares(horde) == 1 and attacks.attackers(
        position, bitboards.lowest_bit(horde), BLACK, occupied
    ):
        return False  # taking the last piece wins
    return always_stalemates(position)


VARIANT = cython.declare(RulesPtr, RULES + cython.cast(Count, Variant.HORDE))
VARIANT.kings = 1 << BLACK
VARIANT.winner = winner
VARIANT.is_dead = is_dead
VARIANT.ending = Ending.HORDE_DESTROYED
