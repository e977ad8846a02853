from rokade.buffer cimport Flag, Text
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.tokens cimport Place
from rokade.pgn.scan cimport ScanPtr

cdef Place skip_to_game(RecordsPtr records, Place place) noexcept nogil
cdef Flag finish_game(ScanPtr scan, Text at) noexcept nogil
