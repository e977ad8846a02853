from rokade.buffer cimport *
from rokade.bytescan cimport Span
from rokade.reading.records cimport RecordsPtr, ScorePtr


cdef Flag has_standard_shape(Span date) noexcept nogil
cdef void put_tags(BufferPtr out, RecordsPtr records, ScorePtr score) noexcept nogil
