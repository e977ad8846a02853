from rokade.buffer cimport BufferPtr
from rokade.game.clocks_and_evals cimport MoveStatsPtr
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

cdef MoveStatsPtr read_stats(RecordsPtr records, GameRecordPtr record, BufferPtr out) noexcept nogil
cdef void add_move_times(RecordsPtr records, GameRecordPtr record, MoveStatsPtr plies) noexcept nogil
