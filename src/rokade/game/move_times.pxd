from rokade.buffer cimport BufferPtr
from rokade.game.clocks_and_evals cimport MoveStatsPtr
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.scores cimport ScorePtr

cdef MoveStatsPtr read_stats(RecordsPtr records, ScorePtr score, BufferPtr out) noexcept nogil
cdef void add_move_times(RecordsPtr records, ScorePtr score, MoveStatsPtr plies) noexcept nogil
