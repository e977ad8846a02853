# Squares and sets of them. Square 0 is a1 and square 63 is h8.

from libc.stdint cimport uint64_t

from rokade.buffer cimport Count
from rokade.engine.piece_types cimport Color

ctypedef uint64_t Bitboard
ctypedef Bitboard* BitboardPtr
ctypedef Py_ssize_t Square

cdef extern from "rokade/engine/bits.h" nogil:
    Square lowest_bit(Bitboard bits)
    Square highest_bit(Bitboard bits)
    bint rarely(Bitboard condition)
    const Bitboard ALL_SQUARES, FILE_A, FILE_B, RANK_1, BACK_RANKS, DARK_SQUARES, DIAGONAL_C2_H7

cdef enum OffTheBoard:
    NO_SQUARE = 64


cdef inline Bitboard bit(Square square) noexcept nogil:
    return <Bitboard>1 << square

cdef inline Count count_squares(Bitboard squares) noexcept nogil:
    squares -= squares >> 1 & 0x5555555555555555ULL
    squares = (squares & 0x3333333333333333ULL) + (squares >> 2 & 0x3333333333333333ULL)
    return (squares + (squares >> 4) & 0x0F0F0F0F0F0F0F0FULL) * FILE_A >> 56

cdef inline Bitboard file_of(Square square) noexcept nogil:
    return FILE_A << (square & 7)

cdef inline Bitboard rank_of(Square square) noexcept nogil:
    return RANK_1 << (square & 56)

cdef inline Bitboard home_rank(Color color) noexcept nogil:
    return RANK_1 << (56 * color)

cdef inline Bitboard mirrored(Bitboard squares) noexcept nogil:
    """With the ranks in reverse order."""
    squares = squares >> 8 & 0x00FF00FF00FF00FFULL | (squares & 0x00FF00FF00FF00FFULL) << 8
    squares = squares >> 16 & 0x0000FFFF0000FFFFULL | (squares & 0x0000FFFF0000FFFFULL) << 16
    return squares >> 32 | squares << 32
