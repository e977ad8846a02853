from rokade.buffer cimport Count, Flag, Out, Size, Text
from rokade.engine.bitboards cimport Square
from rokade.engine.boards cimport PositionPtr

cdef enum:
    FEN_OK = 0
    FEN_BOARD
    FEN_TURN
    FEN_COUNTERS
    FEN_KINGS
    FEN_PAWN_RANK
    FEN_TOO_MANY
    FEN_CASTLING
    FEN_EN_PASSANT
    FEN_WAITING_IN_CHECK
    FEN_IMPOSSIBLE_CHECK
    FEN_MISSING
    FEN_STALE_CASTLING  # the position is set up all the same, without that right

cdef enum:
    MAX_FEN_SIZE = 128

ctypedef struct Field:
    Text text
    Size size

cdef void set_start_position(PositionPtr position) noexcept nogil
cdef Count read_fen(PositionPtr position, Text text, Size size, bint chess960) noexcept nogil
cdef Flag has_six_fields(Text text, Size size) noexcept nogil
cdef Size write_fen(Out out, PositionPtr position) noexcept nogil
cdef str fen_of(PositionPtr position)


cdef inline Size write_square(Out out, Square square) noexcept nogil:
    out[0] = c'a' + (square & 7)
    out[1] = c'1' + (square >> 3)
    return 2
