from libc.stdint cimport int64_t

from rokade.buffer cimport *
from rokade.bytescan cimport Span
from rokade.engine.types cimport Count
from rokade.reading.records cimport RecordsPtr, ScorePtr, TokenPtr

# What the comments after one move say. Each is `ABSENT` if they do not.
ctypedef struct Readings:
    Count clock_ms
    Count eval_cp
    Count eval_mate

ctypedef Readings* ReadingsPtr

ctypedef struct Decimal:
    int64_t thousandths
    Text end  # NULL if there was no number
    Flag has_point


cdef ReadingsPtr read_commands(RecordsPtr records, ScorePtr score, BufferPtr out) noexcept nogil
