"""Where each man can ever go, and whether a mate fits in that. It is the proof for locked pawns.

Every man starts as a wall. One that can move or be captured is none, which lets others go further,
until nothing changes. The idea is from Ambrona, "A Practical Algorithm for Chess Unwinnability".
"""

import cython
from cython import address, declare
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import bitboards, boards
from cython.cimports.rokade.engine.attacks import TABLES
from cython.cimports.rokade.engine.bitboards import BACK_RANKS, NO_SQUARE, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.men import KING, KNIGHT, PAWN, QUEEN, Color
from cython.cimports.rokade.engine.reach import (
    Range,
    RangePtr,
    Reach,
    ReachPtr,
    forward,
    sideways,
    steps,
)


@cython.cfunc
@cython.nogil
def bar_kings(reach: ReachPtr) -> Void:
    """Nothing can come between a wall and the squares next to it."""
    reach.barred[0] = reach.barred[1] = 0
    index: Count
    for index in range(reach.count):
        man: RangePtr = address(reach.men[index])
        home: Bitboard = bit(man.home) & reach.walls
        reach.barred[man.color ^ 1] |= (
            sideways(forward(home, man.color)) if man.piece == PAWN else steps(man.piece, home)
        )


@cython.cfunc
@cython.nogil
def spread_piece(reach: ReachPtr, man: RangePtr) -> Void:
    free: Bitboard = ~(reach.walls | (reach.barred[man.color] if man.piece == KING else 0))
    man.attacks = steps(man.piece, man.squares)
    while man.attacks & free & ~man.squares:
        man.squares |= man.attacks & free
        man.attacks = steps(man.piece, man.squares)


@cython.cfunc
@cython.nogil
def spread_pawn(reach: ReachPtr, position: PositionPtr, man: RangePtr) -> Void:
    # It never gets past a pawn of the other side while both stay on their file.
    facing: Bitboard = (
        position.pieces[PAWN] & position.colors[man.color ^ 1] & bitboards.file_of(man.home)
    )
    closed: Bitboard = reach.walls
    if not reach.strays & bit(man.home):
        closed |= facing & ~(reach.mortal | reach.strays)
    own: Bitboard = bit(man.home)
    further: Bitboard = own
    while further:
        own |= further
        captures: Bitboard = sideways(forward(own, man.color)) & reach.prey[man.color ^ 1]
        reach.strays |= bit(man.home) if captures else 0
        further = (forward(own, man.color) & ~closed | captures) & ~own
    man.attacks = sideways(forward(own, man.color))
    further = own & BACK_RANKS | man.promoted
    while further:
        man.promoted |= further
        man.attacks |= steps(QUEEN, man.promoted) | steps(KNIGHT, man.promoted)
        further = steps(QUEEN, man.promoted) | steps(KNIGHT, man.promoted)
        further &= ~(reach.walls | man.promoted)
    man.squares = own | man.promoted


@cython.cfunc
@cython.nogil
def extent(reach: ReachPtr) -> Count:
    """It grows with every change that could lead to another."""
    freed: Count = bitboards.count_squares(~reach.walls) + bitboards.count_squares(reach.mortal)
    prey: Count = bitboards.count_squares(reach.prey[0]) + bitboards.count_squares(reach.prey[1])
    return freed + prey + bitboards.count_squares(reach.strays)


@cython.cfunc
@cython.nogil
def spread(reach: ReachPtr, position: PositionPtr) -> Flag:
    """Whether anything has changed."""
    before: Count = extent(reach)
    bar_kings(reach)
    man: RangePtr
    index: Count
    for index in range(reach.count):
        man = address(reach.men[index])
        if man.piece == PAWN:
            spread_pawn(reach, position, man)
        else:
            spread_piece(reach, man)
        if man.piece == KING:
            reach.kings[man.color] = man.squares
        else:
            reach.prey[man.color] |= man.squares
            reach.attacks[man.color] |= man.attacks
    for index in range(reach.count):
        man = address(reach.men[index])
        them: Color = man.color ^ 1
        danger: Bitboard = (
            reach.attacks[them] | steps(KING, reach.kings[them]) & ~reach.barred[them]
        )
        if man.piece != KING and danger & man.squares:
            reach.mortal |= bit(man.home)
        if man.squares != bit(man.home) or reach.mortal & bit(man.home):
            reach.walls &= ~bit(man.home)
    return extent(reach) != before


def find_reach(reach: ReachPtr, position: PositionPtr) -> Void:
    men: Bitboard = boards.occupied(position)
    reach.walls, reach.count = men, 0
    reach.mortal = reach.strays = reach.attacks[0] = reach.attacks[1] = 0
    reach.prey[0] = position.colors[0] & ~position.pieces[KING]
    reach.prey[1] = position.colors[1] & ~position.pieces[KING]
    while men:
        home: Square = bitboards.lowest_bit(men)
        men &= men - 1
        color: Color = position.colors[1] >> home & 1
        reach.men[reach.count] = Range(home, position.board[home], color, bit(home), 0, 0)
        reach.count += 1
    while spread(reach, position):
        pass


def can_block(reach: ReachPtr, color: Color, squares: Bitboard, busy: Bitboard) -> Flag:
    """Whether `color` has a man for each of `squares`, other than those whose homes are `busy`."""
    if not squares or squares & ~reach.prey[color]:
        return not squares
    first: Bitboard = squares & -squares
    tried: Bitboard = 0
    index: Count
    for index in range(reach.count):
        man: RangePtr = address(reach.men[index])
        is_free: Flag = man.color == color and man.piece != KING and not busy & bit(man.home)
        # If a man that could go to fewer of them has failed here, this one would too.
        if is_free and man.squares & first and not (tried and not tried & ~man.squares):
            if can_block(reach, color, squares ^ first, busy | bit(man.home)):
                return True
            tried = man.squares & squares
    return False


@cython.cfunc
@cython.nogil
def mate_fits(reach: ReachPtr, winner: Color, square: Square) -> Flag:
    around: Bitboard = TABLES.origins[KING][square]
    flights: Bitboard = around & ~reach.attacks[winner]
    helpers: Bitboard = reach.kings[winner] & steps(KING, around) & ~around & ~bit(square)
    if can_block(reach, winner ^ 1, flights, 0):
        return True
    while helpers:
        guarded: Bitboard = TABLES.origins[KING][bitboards.lowest_bit(helpers)]
        if guarded & flights and can_block(reach, winner ^ 1, flights & ~guarded, 0):
            return True
        helpers &= helpers - 1
    return False


def is_barred_for_good(position: PositionPtr, winner: Color) -> Flag:
    """True is a proof that `winner` can never mate."""
    # These moves are no series of steps: in Chess960 a king and a rook may change places.
    if position.en_passant != NO_SQUARE or (position.chess960 and position.castling):
        return False
    reach = declare(Reach)
    find_reach(address(reach), position)
    checks: Bitboard = reach.kings[winner ^ 1] & reach.attacks[winner]
    while checks:
        if mate_fits(address(reach), winner, bitboards.lowest_bit(checks)):
            return False
        checks &= checks - 1
    return True
