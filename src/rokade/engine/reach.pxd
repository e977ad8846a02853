from rokade.buffer cimport Count, Flag
from rokade.engine.bitboards cimport Bitboard, FILE_A, Square
from rokade.engine.boards cimport PositionPtr
from rokade.engine.piece_types cimport BISHOP, Color, KNIGHT, Piece, ROOK

# All that one piece may ever do. Each set may be too large, and is never too small.
ctypedef struct Range:
    Square home
    Piece piece
    Color color
    Bitboard squares  # where it may stand
    Bitboard promoted  # of those, where a pawn may stand as a piece
    Bitboard attacks

ctypedef Range* RangePtr

ctypedef struct Reach:
    Range pieces[32]
    Count count
    Bitboard walls  # the pieces that never move and are never captured
    Bitboard mortal  # the homes of those that may be captured
    Bitboard strays  # and of the pawns that may leave their file
    Bitboard barred[2]  # by colour, the squares that its king may never enter
    Bitboard prey[2]  # by colour, where any piece but its king may stand
    Bitboard kings[2]
    Bitboard attacks[2]  # by all but the king

ctypedef Reach* ReachPtr


cdef void find_reach(ReachPtr reach, PositionPtr position) noexcept nogil
cdef Flag can_block(ReachPtr reach, Color color, Bitboard squares, Bitboard busy) noexcept nogil
cdef Flag is_barred_for_good(PositionPtr position, Color winner) noexcept nogil


cdef inline Bitboard sideways(Bitboard squares) noexcept nogil:
    return (squares & ~FILE_A) >> 1 | squares << 1 & ~FILE_A

cdef inline Bitboard forward(Bitboard squares, Color color) noexcept nogil:
    return squares >> 8 if color else squares << 8

cdef inline Bitboard steps(Piece piece, Bitboard squares) noexcept nogil:
    """One step from any of `squares`. A longer move is so many of these."""
    cdef Bitboard beside = sideways(squares)
    cdef Bitboard diagonal = beside << 8 | beside >> 8
    cdef Bitboard straight = beside | squares << 8 | squares >> 8
    if piece == KNIGHT:
        straight = (squares & ~(3 * FILE_A)) >> 2 | squares << 2 & ~(3 * FILE_A)
        return beside << 16 | beside >> 16 | straight << 8 | straight >> 8
    return diagonal if piece == BISHOP else straight if piece == ROOK else diagonal | straight
