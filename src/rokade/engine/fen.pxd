from rokade.buffer cimport Count, Flag, Out, Size, Text
from rokade.engine.bitboards cimport Square
from rokade.engine.boards cimport PositionPtr

cdef enum FenProblem:
    OK = 0
    BOARD
    TURN
    COUNTERS
    KINGS
    PAWN_RANK
    TOO_MANY
    CASTLING
    EN_PASSANT
    WAITING_IN_CHECK
    IMPOSSIBLE_CHECK
    MISSING
    STALE_CASTLING  # the position is set up all the same, without that right

cdef enum FenSize:
    MAX_FEN_SIZE = 208  # with full pockets, and every piece marked as promoted

ctypedef struct Field:
    Text text
    Size size

cdef void set_start_position(PositionPtr position, Count variant) noexcept nogil
cdef FenProblem read_fen(
    PositionPtr position, Text text, Size size, bint chess960, Count variant
) noexcept nogil
cdef Size write_fen(Out out, PositionPtr position) noexcept nogil
cdef str fen_of(PositionPtr position)


cdef inline Size write_square(Out out, Square square) noexcept nogil:
    out[0] = c'a' + (square & 7)
    out[1] = c'1' + (square >> 3)
    return 2
