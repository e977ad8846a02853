from rokade.buffer cimport Count
from rokade.dataset.columns cimport ColumnPtr

cdef enum StretchSize:
    STRETCH = 48  # so that a bit for each fits in a word, after up to seven older ones

# Where each kind begins among the names that `add_names` takes. Squares come first.
cdef enum NameGroup:
    PIECE_NAMES = 64
    NO_NAME = 64  # that of no piece
    COLOR_NAMES = 71
    NAME_COUNT = 73

ctypedef Count* Values
ctypedef void (*Store)(ColumnPtr column, Values values, Count count) noexcept nogil

cdef void add_numbers(ColumnPtr column, Values values, Count count) noexcept nogil
cdef void add_names(ColumnPtr column, Values values, Count count) noexcept nogil
cdef void add_sans(ColumnPtr column, Values values, Count count) noexcept nogil
cdef void add_ucis(ColumnPtr column, Values values, Count count) noexcept nogil


cdef inline size_t store(Store function) noexcept:
    """As a `ColumnSpec` holds it."""
    return <size_t>function
