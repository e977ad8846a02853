from rokade.engine.boards cimport PositionPtr
from rokade.engine.fen cimport FenProblem
from rokade.engine.hashing cimport Key
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.scores cimport ScorePtr

cdef FenProblem set_up(PositionPtr position, RecordsPtr records, ScorePtr score) noexcept nogil
cdef Key moves_hash(RecordsPtr records, ScorePtr score, Key seed) noexcept nogil
