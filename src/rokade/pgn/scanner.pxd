from rokade.buffer cimport Count, Flag
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.tokens cimport Place, PlacePtr
from rokade.pgn.word_table cimport WordTablePtr

cdef Flag scan_one(RecordsPtr records, WordTablePtr table, Place place, Place end) except -1 nogil
cdef Place scan_fast(RecordsPtr records, WordTablePtr table, Place place, Flag skims) except -1 nogil
cdef Count scan_fast_rows(RecordsPtr records, WordTablePtr table, PlacePtr ends, Count count) except -1 nogil
