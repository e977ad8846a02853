from rokade.buffer cimport Count, Object
from rokade.bytescan cimport Span
from rokade.engine.move_bits cimport Move
from rokade.notation.san cimport StylePtr

# What a slip of the writer costs. Slips that are about as common cost the same, so that a tie
# between two readings stays a tie.
cdef enum Slip:
    WRONG_CASE = 3
    LOOK_ALIKE = 4
    LEFT_UNSAID = 6  # the origin of one of two twins, or the promotion piece
    FALSE_MARK = 8
    SAME_KIND = 10  # a file for a file, a rank for a rank, a piece for a piece
    EXTRA_OR_MISSING = 11
    OTHER_KIND = 12

cdef enum BareSize:
    MAX_BARE_SIZE = 12
    TABLE_SIZE = 13


cdef Count slip_cost(Span written, Span meant, Count missing_capture) noexcept nogil
cdef Count miswriting_cost(
    Span written, Move move, StylePtr style, Count missing_capture
) noexcept nogil
cdef void set_bare_style(StylePtr style, Object language) except *
