from rokade.buffer cimport Cursor, Size, Text
from rokade.engine.types cimport *

ctypedef struct Field:
    Text text
    Size size

cdef void set_start_position(PositionPtr position) noexcept nogil
cdef Count read_fen(PositionPtr position, Text text, Size size, bint chess960) noexcept nogil
cdef Size write_fen(Cursor out, PositionPtr position) noexcept nogil
cdef str fen_of(PositionPtr position)


cdef inline Size write_square(Cursor out, Square square) noexcept nogil:
    out[0] = c'a' + (square & 7)
    out[1] = c'1' + (square >> 3)
    return 2
