from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from rokade.buffer cimport BufferPtr, Byte, Cursor, Flag, Object, Size, put_number, reserve
from rokade.engine.types cimport *

cdef enum:
    SHORT_NOTATION = 0
    LONG_NOTATION
    UCI_NOTATION

cdef enum:
    MAX_MOVE_SIZE = 24  # with room for the whole of a `Sign` at any point

ctypedef struct Sign:
    Byte text[4]
    Size size

ctypedef struct Style:
    Sign letters[8]
    Sign promotion
    Sign checks[4]  # by the move's GIVES_CHECK and GIVES_MATE bits
    Byte castling
    Count notation

ctypedef Style* StylePtr

cdef Style ENGLISH_SAN


cdef void set_style(StylePtr style, Object language, str notation) except *
cdef Size write_uci(Cursor out, Move move) noexcept nogil
cdef Size write_move(Cursor out, Move move, StylePtr style) noexcept nogil


cdef inline void put_move_number(BufferPtr out, Count half_moves) noexcept nogil:
    put_number(out, half_moves >> 1)
    memcpy(reserve(out, 3), b"...", 3)
    out.size += 1 + 2 * (half_moves & 1)
