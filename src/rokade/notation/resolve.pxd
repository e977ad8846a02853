from rokade.engine.types cimport *
from rokade.notation.written cimport *

cdef Bitboard ORIGINS[9][9]  # by the file and rank that are given

cdef Move resolve(PositionPtr position, WrittenPtr written, LetteringPtr lettering) noexcept nogil
cdef Move resolve_as_castling(
    PositionPtr position, WrittenPtr written, LetteringPtr lettering
) noexcept nogil
