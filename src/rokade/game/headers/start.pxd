from rokade.engine.boards cimport PositionPtr
from rokade.engine.fen cimport FenProblem
from rokade.engine.hashing cimport Key
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

cdef FenProblem set_up(PositionPtr position, RecordsPtr records, GameRecordPtr record) noexcept nogil
cdef Key moves_hash(RecordsPtr records, GameRecordPtr record, Key seed) noexcept nogil
