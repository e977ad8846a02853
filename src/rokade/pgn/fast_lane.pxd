from rokade.buffer cimport Flag
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.scores cimport ScorePtr
from rokade.pgn.word_table cimport WordTablePtr

cdef Flag scan_game(RecordsPtr records, ScorePtr score, WordTablePtr table) except -1 nogil
