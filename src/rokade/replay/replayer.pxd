from rokade.buffer cimport *
from rokade.engine.types cimport *
from rokade.reading.records cimport RecordsPtr, ScorePtr


cdef Count set_up(PositionPtr position, RecordsPtr records, ScorePtr score) noexcept nogil
cdef Key moves_hash(RecordsPtr records, ScorePtr score, Key seed) noexcept nogil
