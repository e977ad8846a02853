from rokade.buffer cimport BufferPtr, Byte
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.scores cimport ScorePtr

cdef void put_tags(BufferPtr out, RecordsPtr records, ScorePtr score) noexcept nogil
cdef void put_start(BufferPtr out, RecordsPtr records, ScorePtr score, Byte gap) noexcept nogil
