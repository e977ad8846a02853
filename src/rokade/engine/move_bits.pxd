# A move as played, packed into 32 bits.

from libc.stdint cimport uint32_t

from rokade.engine.bitboards cimport Square
from rokade.engine.boards cimport PositionPtr
from rokade.engine.piece_types cimport Color, Piece

ctypedef uint32_t Move
ctypedef Move* MovePtr

cdef enum MoveListSize:
    MAX_MOVES = 512  # sixteen pieces cannot have this many

# A move holds its origin, target, promotion, piece and captured piece, and then these flags.
# Castling has the rook's square as its target. A drop has its target as its origin, and its piece
# as its promotion.
cdef enum MoveBits:
    NO_MOVE = 0
    CASTLING = 1 << 21
    EN_PASSANT = 1 << 22
    NULL_MOVE = 1 << 23
    BY_BLACK = 1 << 24
    IN_CHESS960 = 1 << 25
    NEEDS_FILE = 1 << 26
    NEEDS_RANK = 1 << 27
    GIVES_CHECK = 1 << 28
    GIVES_MATE = 1 << 29
    AMBIGUOUS = 1 << 30
    PROMOTION_BITS = 7 << 12
    CAPTURED_BITS = 7 << 18
    SQUARES_AND_PROMOTION = (1 << 15) - 1


cdef inline Move move_by(
    Color us, Square origin, Square target, Piece piece, Piece captured
) noexcept nogil:
    return origin + (target << 6) + (piece + 8 * captured << 15) + us * MoveBits.BY_BLACK

cdef inline Move new_move(
    PositionPtr position, Square origin, Square target, Piece piece, Piece captured, Piece promotion
) noexcept nogil:
    return move_by(position.turn, origin, target, piece, captured) | promotion << 12

cdef inline Square origin_of(Move move) noexcept nogil:
    return move & 63

cdef inline Square target_of(Move move) noexcept nogil:
    return move >> 6 & 63

cdef inline Piece promotion_of(Move move) noexcept nogil:
    return move >> 12 & 7

cdef inline Piece piece_of(Move move) noexcept nogil:
    return move >> 15 & 7

cdef inline Piece captured_by(Move move) noexcept nogil:
    return move >> 18 & 7

cdef inline bint is_drop(Move move) noexcept nogil:
    return origin_of(move) == target_of(move) and not move & MoveBits.NULL_MOVE

cdef inline Square castled_king(Move move) noexcept nogil:
    """The g- or c-file, wherever king and rook began (FIDE Laws, Guidelines II.3)."""
    return (move & 56) + (6 if target_of(move) > origin_of(move) else 2)

cdef inline Square castled_rook(Move move) noexcept nogil:
    return (move & 56) + (5 if target_of(move) > origin_of(move) else 3)

cdef inline Square destination_of(Move move) noexcept nogil:
    """Where the moving piece lands."""
    return castled_king(move) if move & MoveBits.CASTLING else target_of(move)

cdef inline Square uci_target(Move move) noexcept nogil:
    """In Chess960 the king castles onto its rook, since it may not move at all."""
    return target_of(move) if move & MoveBits.IN_CHESS960 else destination_of(move)
