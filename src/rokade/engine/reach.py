"""Where each piece can ever go, and whether a mate fits in that. It is the proof for locked pawns.

Every piece starts as a wall. One that can move or be taken is none, which lets others go further,
until nothing changes. The idea is from Ambrona, "A Practical Algorithm for Chess Unwinnability".
"""

import cython
from cython import address, declare
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import bitboards, boards
from cython.cimports.rokade.engine.attacks import TABLES
from cython.cimports.rokade.engine.bitboards import BACK_RANKS, NO_SQUARE, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.piece_types import KING, KNIGHT, PAWN, QUEEN, Color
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
        placed: RangePtr = address(reach.pieces[index])
        home: Bitboard = bit(placed.home) & reach.walls
        reach.barred[placed.color ^ 1] |= (
            sideways(forward(home, placed.color))
            if placed.piece == PAWN
            else steps(placed.piece, home)
        )


@cython.cfunc
@cython.nogil
def spread_piece(reach: ReachPtr, placed: RangePtr) -> Void:
    free: Bitboard = ~(reach.walls | (reach.barred[placed.color] if placed.piece == KING else 0))
    placed.attacks = steps(placed.piece, placed.squares)
    while placed.attacks & free & ~placed.squares:
        placed.squares |= placed.attacks & free
        placed.attacks = steps(placed.piece, placed.squares)


@cython.cfunc
@cython.nogil
def spread_pawn(reach: ReachPtr, position: PositionPtr, placed: RangePtr) -> Void:
    # It never gets past a pawn of the other side while both stay on their file.
    facing: Bitboard = (
        position.pieces[PAWN] & position.colors[placed.color ^ 1] & bitboards.file_of(placed.home)
    )
    closed: Bitboard = reach.walls
    if not reach.strays & bit(placed.home):
        closed |= facing & ~(reach.mortal | reach.strays)
    squares: Bitboard = bit(placed.home)
    further: Bitboard = squares
    while further:
        squares |= further
        captures: Bitboard = sideways(forward(squares, placed.color)) & reach.prey[placed.color ^ 1]
        reach.strays |= bit(placed.home) if captures else 0
        further = (forward(squares, placed.color) & ~closed | captures) & ~squares
    placed.attacks = sideways(forward(squares, placed.color))
    further = squares & BACK_RANKS | placed.promoted
    while further:
        placed.promoted |= further
        placed.attacks |= steps(QUEEN, placed.promoted) | steps(KNIGHT, placed.promoted)
        further = steps(QUEEN, placed.promoted) | steps(KNIGHT, placed.promoted)
        further &= ~(reach.walls | placed.promoted)
    placed.squares = squares | placed.promoted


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
    placed: RangePtr
    index: Count
    for index in range(reach.count):
        placed = address(reach.pieces[index])
        if placed.piece == PAWN:
            spread_pawn(reach, position, placed)
        else:
            spread_piece(reach, placed)
        if placed.piece == KING:
            reach.kings[placed.color] = placed.squares
        else:
            reach.prey[placed.color] |= placed.squares
            reach.attacks[placed.color] |= placed.attacks
    for index in range(reach.count):
        placed = address(reach.pieces[index])
        them: Color = placed.color ^ 1
        danger: Bitboard = (
            reach.attacks[them] | steps(KING, reach.kings[them]) & ~reach.barred[them]
        )
        if placed.piece != KING and danger & placed.squares:
            reach.mortal |= bit(placed.home)
        if placed.squares != bit(placed.home) or reach.mortal & bit(placed.home):
            reach.walls &= ~bit(placed.home)
    return extent(reach) != before


def find_reach(reach: ReachPtr, position: PositionPtr) -> Void:
    pieces: Bitboard = boards.occupied(position)
    reach.walls, reach.count = pieces, 0
    reach.mortal = reach.strays = reach.attacks[0] = reach.attacks[1] = 0
    reach.prey[0] = position.colors[0] & ~position.pieces[KING]
    reach.prey[1] = position.colors[1] & ~position.pieces[KING]
    while pieces:
        home: Square = bitboards.lowest_bit(pieces)
        pieces &= pieces - 1
        color: Color = position.colors[1] >> home & 1
        reach.pieces[reach.count] = Range(home, position.board[home], color, bit(home), 0, 0)
        reach.count += 1
    while spread(reach, position):
        pass


def can_block(reach: ReachPtr, color: Color, squares: Bitboard, busy: Bitboard) -> Flag:
    """Whether `color` has a piece for each of `squares`, besides those whose homes are `busy`."""
    if not squares or squares & ~reach.prey[color]:
        return not squares
    first: Bitboard = squares & -squares
    tried: Bitboard = 0
    index: Count
    for index in range(reach.count):
        placed: RangePtr = address(reach.pieces[index])
        is_free: Flag = (
            placed.color == color and placed.piece != KING and not busy & bit(placed.home)
        )
        # If a piece that could go to fewer of them has failed here, this one would too.
        if is_free and placed.squares & first and not (tried and not tried & ~placed.squares):
            if can_block(reach, color, squares ^ first, busy | bit(placed.home)):
                return True
            tried = placed.squares & squares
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
