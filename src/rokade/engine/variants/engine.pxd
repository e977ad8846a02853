from rokade.engine.bitboards cimport Square
from rokade.engine.boards cimport PositionPtr
from rokade.engine.move_bits cimport Move
from rokade.engine.piece_types cimport Piece

cdef Move find_drop(PositionPtr position, Piece piece, Square target) noexcept nogil
