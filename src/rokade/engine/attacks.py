"""Fills the attack tables that `attacks.pxd` reads."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Count, Void
from cython.cimports.rokade.engine import bitboards
from cython.cimports.rokade.engine.attacks import (
    PAWN_CAPTURE,
    PAWN_PUSH,
    PLAIN_PAWN,
    TABLES,
    Direction,
    file_index,
    rank_index,
)
from cython.cimports.rokade.engine.bitboards import ALL_SQUARES, FILE_A, Bitboard, Square, bit
from cython.cimports.rokade.engine.piece_types import (
    BISHOP,
    BLACK,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Color,
)


@cython.cfunc
def ray(square: Square, right: Count, up: Count, blockers: Bitboard) -> Bitboard:
    """The squares in one direction, up to and including the first blocker."""
    squares: Bitboard = 0
    file: Count = (square & 7) + right
    rank: Count = (square >> 3) + up
    while 0 <= file < 8 and 0 <= rank < 8 and not squares & blockers:
        squares |= bit(8 * rank + file)
        file += right
        rank += up
    return squares


@cython.cfunc
def line(square: Square, right: Count, up: Count, blockers: Bitboard) -> Bitboard:
    return ray(square, right, up, blockers) | ray(square, -right, -up, blockers)


@cython.cfunc
def fill_pieces(square: Square) -> Void:
    right: Count
    up: Count
    for right in range(-2, 3):
        for up in range(-2, 3):
            if abs(right * up) == 2:
                TABLES.origins[KNIGHT][square] |= ray(square, right, up, ALL_SQUARES)
            elif max(abs(right), abs(up)) == 1:
                TABLES.origins[KING][square] |= ray(square, right, up, ALL_SQUARES)
                fill_ray(square, right, up)
    TABLES.lines[square].rank = line(square, 1, 0, 0)
    TABLES.lines[square].diagonal = line(square, 1, 1, 0)
    TABLES.lines[square].antidiagonal = line(square, 1, -1, 0)
    TABLES.origins[ROOK][square] = line(square, 1, 0, 0) | bitboards.file_of(square) & ~bit(square)
    TABLES.origins[BISHOP][square] = line(square, 1, 1, 0) | line(square, 1, -1, 0)
    TABLES.origins[QUEEN][square] = TABLES.origins[ROOK][square] | TABLES.origins[BISHOP][square]


@cython.cfunc
def fill_ray(square: Square, right: Count, up: Count) -> Void:
    direction: Count = (
        Direction.STRAIGHT * (right * up == 0)
        | Direction.REVERSED * (8 * up + right < 0)
        | Direction.CROSSWISE * (right == 0 or right * up < 0)
    )
    ends: Bitboard = ray(square, right, up, 0)
    TABLES.rays[square][direction] = ends
    while ends:
        end: Square = bitboards.lowest_bit(ends)
        TABLES.directions[square][end] = direction
        TABLES.between[square][end] = ray(square, right, up, bit(end)) ^ bit(end)
        ends &= ends - 1


@cython.cfunc
def fill_pawns(square: Square, color: Color, back: Count) -> Void:
    TABLES.origins[PAWN_CAPTURE + color][square] = ray(square, -1, back, ALL_SQUARES) | ray(
        square, 1, back, ALL_SQUARES
    )
    TABLES.origins[PAWN_PUSH + color][square] = ray(square, 0, back, ALL_SQUARES)
    if square >> 3 == 3 + color:
        TABLES.origins[PAWN_PUSH + color][square] |= bit(square + 16 * back)
        TABLES.flanks[color][square] = line(square, 1, 0, ALL_SQUARES)
    row: Count
    for row in range(PAWN_PUSH + color, PAWN_CAPTURE + 2, 2):
        TABLES.origins[PLAIN_PAWN + row][square] = TABLES.origins[row][square] * (8 <= square < 56)


@cython.cfunc
def fill_sliders(place: Count, inner: Bitboard) -> Void:
    on_rank: Bitboard = inner << 1
    on_file: Bitboard = 0
    index: Count
    for index in range(8):
        on_file |= (on_rank >> index & 1) << 8 * index
    TABLES.along_rank[place][rank_index(on_rank)] = line(place, 1, 0, on_rank) * FILE_A
    TABLES.along_file[place][file_index(on_file)] = line(8 * place, 0, 1, on_file)


@cython.cfunc
def fill_tables() -> Void:
    square: Square
    place: Count
    memset(TABLES.directions, Direction.NO_DIRECTION, 64 * 64)
    for square in range(64):
        TABLES.bits[square] = bit(square)
        fill_pieces(square)
        fill_pawns(square, WHITE, -1)
        fill_pawns(square, BLACK, 1)
        for place in range(8):
            fill_sliders(place, square)
    color: Color
    for color in range(2):
        for place in range(8):
            TABLES.rows[color][place][0] = PAWN_PUSH + color if place == PAWN else place
            TABLES.rows[color][place][1] = PAWN_CAPTURE + color if place == PAWN else place


fill_tables()
