from libc.stdint cimport uint64_t

from rokade.buffer cimport Count
from rokade.engine.boards cimport PositionPtr, Variant
from rokade.engine.piece_types cimport BLACK, Color, PAWN, Piece, QUEEN, ROOK, WHITE
from rokade.engine.move_bits cimport Move

# How many each side has of each piece but the king, in four bits each.
ctypedef uint64_t Census

cdef Census census_of(PositionPtr position) noexcept nogil
cdef Count material_of(PositionPtr position, Color color) noexcept nogil
cdef Count material_balance(PositionPtr position) noexcept nogil
cdef bint has_mating_material(PositionPtr position, Color color) noexcept nogil
cdef Count points_won(Move move) noexcept nogil
cdef Count exchange(PositionPtr position, Move move) noexcept nogil


cdef inline bint is_insufficient_material(PositionPtr position) noexcept nogil:
    if position.pieces[PAWN] | position.pieces[ROOK] | position.pieces[QUEEN]:
        return False
    return not has_mating_material(position, WHITE) and not has_mating_material(position, BLACK)

cdef inline bint has_balance(PositionPtr position) noexcept nogil:
    """Whether the points on the board say who is ahead."""
    return position.variant not in (Variant.ANTICHESS, Variant.CRAZYHOUSE)

cdef inline Census one(Color color, Piece piece) noexcept nogil:
    return <Census>1 << 32 * color + 4 * piece
