from rokade.engine.types cimport *

cdef enum:
    MAY_CASTLE = 0
    CASTLE_NO_RIGHT
    CASTLE_IN_CHECK
    CASTLE_BLOCKED
    CASTLE_THROUGH_CHECK
    CASTLE_INTO_CHECK

cdef Move find_move(
    PositionPtr position, Piece piece, Bitboard origins, Square target, Piece promotion
) noexcept nogil
cdef Move castling_move(PositionPtr position, bint kingside) noexcept nogil
cdef Count bar_to_castling(PositionPtr position, Move move, BitboardPtr culprits) noexcept nogil
cdef Move find_castling(PositionPtr position, bint kingside) noexcept nogil
cdef Move disambiguate(PositionPtr position, Move move) noexcept nogil
cdef Count legal_moves(PositionPtr position, MovePtr moves, Count enough) noexcept nogil
cdef bint has_legal_move(PositionPtr position) noexcept nogil
cdef Move fully_described(PositionPtr position, Move move) noexcept nogil
