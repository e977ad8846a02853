# What a position holds. `position.pxd` plays moves on it.

from libc.stdint cimport uint8_t

from rokade.buffer cimport Count
from rokade.engine.bitboards cimport Bitboard, Square, lowest_bit
from rokade.engine.hashing cimport Key
from rokade.engine.piece_types cimport BLACK, Color, KING, WHITE

cdef enum Variant:
    STANDARD = 0  # with Chess960
    CRAZYHOUSE
    ATOMIC
    ANTICHESS
    HORDE
    KING_OF_THE_HILL
    THREE_CHECK
    RACING_KINGS
    VARIANT_COUNT

ctypedef struct Position:
    Bitboard pieces[8]  # pieces[NO_PIECE] is scratch, so that a move need not branch on capturing
    Bitboard colors[2]
    Bitboard castling  # the rooks that may still castle
    Bitboard guarded  # a move from or to one of these may change castling or en passant
    Bitboard touched  # the squares that a move has left or reached
    Bitboard checkers
    Key key
    uint8_t board[64]
    Color turn
    Square en_passant  # set only when the capture is legal
    Count halfmove_clock
    Count fullmove_number
    Bitboard promoted  # in Crazyhouse, these go into a pocket as pawns
    uint8_t pockets[2][6]
    uint8_t checks[2]  # that each side has given, in Three-check
    uint8_t variant
    uint8_t chess960  # castling is from a shuffled start, in any variant

ctypedef Position* PositionPtr


cdef inline Bitboard occupied(PositionPtr position) noexcept nogil:
    return position.colors[WHITE] | position.colors[BLACK]

cdef inline Square king_of(PositionPtr position, Color color) noexcept nogil:
    return lowest_bit(position.pieces[KING] & position.colors[color])
