from rokade.buffer cimport Flag
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr
from rokade.pgn.word_table cimport WordTablePtr

cdef Flag scan_game(RecordsPtr records, GameRecordPtr record, WordTablePtr table) except -1 nogil
