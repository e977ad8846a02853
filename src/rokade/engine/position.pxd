from rokade.engine.types cimport *

ctypedef struct Zobrist:
    Key pieces[2][8][64]
    Key castling[64]
    Key en_passant[65]
    Key black_to_move

cdef void place(PositionPtr position, Color color, Piece piece, Square square) noexcept nogil
cdef void finish_setup(PositionPtr position, Square en_passant) noexcept nogil
cdef void play(PositionPtr position, Move move) noexcept nogil
