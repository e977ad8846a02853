from libc.string cimport memcpy

from rokade.buffer cimport BufferPtr, Byte, Count, Object, Out, Size, put_number, reserve, unlikely
from rokade.engine.piece_types cimport PAWN
from rokade.engine.move_bits cimport (
    Move, MoveBits, captured_by, destination_of, origin_of, piece_of, promotion_of, target_of,
    uci_target
)

cdef enum Notation:
    SHORT = 0
    LONG
    UCI
    NUMERIC
    DESCRIPTIVE  # needs the board, so `descriptive.py` writes it

cdef enum MoveTextSize:
    MAX_MOVE_SIZE = 24  # with room for the whole of a `Sign` at any point

ctypedef struct Sign:
    Byte text[4]
    Size size

ctypedef struct Style:
    Sign letters[8]
    Sign promotion
    Sign checks[4]  # by the move's MoveBits.GIVES_CHECK and MoveBits.GIVES_MATE bits
    Byte castling
    Byte capture
    Count notation

ctypedef Style* StylePtr

cdef Style ENGLISH_SAN


cdef void set_style(StylePtr style, Object language, str notation) except *
cdef str san_name(Move move)
cdef str uci_name(Move move)
cdef Size write_uci(Out out, Move move) noexcept nogil
cdef Size write_move(Out out, Move move, StylePtr style) noexcept nogil


cdef inline Size uci_key(Move move) noexcept nogil:
    """A small number, the same for moves that UCI writes alike."""
    if unlikely(move & MoveBits.CASTLING):
        return origin_of(move) | uci_target(move) << 6
    return move & MoveBits.SQUARES_AND_PROMOTION

cdef inline Size san_key(Move move) noexcept nogil:
    """The same for SAN. What is seldom written has the high bits."""
    cdef Move checks = (move // MoveBits.GIVES_CHECK & 3) << 11
    cdef Move captures = captured_by(move) != 0
    cdef Move has_file = (move & MoveBits.NEEDS_FILE != 0) | captures & (piece_of(move) == PAWN)
    cdef Move origin = -has_file & 1 + (move & 7)
    cdef Move piece = piece_of(move)
    cdef Move rare = MoveBits.CASTLING | MoveBits.NULL_MOVE | MoveBits.NEEDS_RANK | MoveBits.PROMOTION_BITS
    if unlikely(move & rare):
        if move & (MoveBits.CASTLING | MoveBits.NULL_MOVE):
            return checks | destination_of(move) & 7 if move & MoveBits.CASTLING else 0
        if move & MoveBits.NEEDS_RANK:
            origin = 17 + origin_of(move) if has_file else 9 + (origin_of(move) >> 3)
        if promotion_of(move):
            piece = 8 + promotion_of(move)
        if origin_of(move) == target_of(move):  # a drop, which has its piece as its promotion
            origin = 81
    return origin << 13 | checks | piece << 7 | captures << 6 | target_of(move)

cdef inline void put_move_number(BufferPtr out, Count numbered_ply) noexcept nogil:
    put_number(out, numbered_ply >> 1)
    memcpy(reserve(out, 3), b"...", 3)
    out.size += 1 + 2 * (numbered_ply & 1)
