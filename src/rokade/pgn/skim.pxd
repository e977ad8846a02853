from libc.stdint cimport uint64_t

from rokade.buffer cimport Flag
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

# Of 64 bytes, the first and the last are only there as neighbours.
cdef enum WindowSize:
    STRIDE = 62

# A bit for each byte of a window.
ctypedef uint64_t Places
ctypedef Places* PlacesPtr

cdef Flag skim_game(RecordsPtr records, GameRecordPtr record) noexcept nogil
