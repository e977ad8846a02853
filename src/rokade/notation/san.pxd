from libc.string cimport memcpy

from rokade.buffer cimport BufferPtr, Byte, Count, Object, Out, Size, put_number, reserve
from rokade.engine.played cimport Move

cdef enum Notation:
    SHORT = 0
    LONG
    UCI

cdef enum MoveTextSize:
    MAX_MOVE_SIZE = 24  # with room for the whole of a `Sign` at any point

ctypedef struct Sign:
    Byte text[4]
    Size size

ctypedef struct Style:
    Sign letters[8]
    Sign promotion
    Sign checks[4]  # by the move's MoveBits.GIVES_CHECK and MoveBits.GIVES_MATE bits
    Byte castling
    Count notation

ctypedef Style* StylePtr

cdef Style ENGLISH_SAN


cdef void set_style(StylePtr style, Object language, str notation) except *
cdef str san_name(Move move)
cdef str uci_name(Move move)
cdef Size write_uci(Out out, Move move) noexcept nogil
cdef Size write_move(Out out, Move move, StylePtr style) noexcept nogil


cdef inline void put_move_number(BufferPtr out, Count numbered_ply) noexcept nogil:
    put_number(out, numbered_ply >> 1)
    memcpy(reserve(out, 3), b"...", 3)
    out.size += 1 + 2 * (numbered_ply & 1)
