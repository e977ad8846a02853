from rokade.buffer cimport Flag
from rokade.game.records cimport RecordsPtr
from rokade.game.scores cimport ScorePtr
from rokade.pgn.spellings cimport SpellingsPtr

cdef Flag scan_game(RecordsPtr records, ScorePtr score, SpellingsPtr spellings) except -1 nogil
