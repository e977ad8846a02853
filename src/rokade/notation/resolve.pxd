from rokade.buffer cimport Count
from rokade.engine.bitboards cimport Bitboard
from rokade.engine.boards cimport PositionPtr
from rokade.engine.move_bits cimport Move, MovePtr
from rokade.notation.letterings cimport LetteringPtr
from rokade.notation.packed_move cimport PackedMovePtr

cdef Bitboard ORIGINS[9][9]  # by the file and rank that are given

cdef Move resolve(PositionPtr position, PackedMovePtr written, LetteringPtr lettering) noexcept nogil
cdef Move resolve_as_castling(
    PositionPtr position, PackedMovePtr written, LetteringPtr lettering
) noexcept nogil
cdef Count described_moves(
    PositionPtr position, PackedMovePtr written, LetteringPtr lettering, MovePtr moves
) noexcept nogil
