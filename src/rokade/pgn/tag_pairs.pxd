from rokade.buffer cimport BufferPtr
from rokade.game.records cimport RecordsPtr
from rokade.game.scores cimport ScorePtr

cdef void put_tags(BufferPtr out, RecordsPtr records, ScorePtr score) noexcept nogil
