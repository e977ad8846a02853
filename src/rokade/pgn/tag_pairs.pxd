from rokade.buffer cimport BufferPtr, Byte
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

cdef void put_tags(BufferPtr out, RecordsPtr records, GameRecordPtr record) noexcept nogil
cdef void put_start(BufferPtr out, RecordsPtr records, GameRecordPtr record, Byte gap) noexcept nogil
