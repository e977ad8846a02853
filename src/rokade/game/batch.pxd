from rokade.buffer cimport Object
from rokade.game.records cimport RecordsPtr

cdef RecordsPtr records_in(Object batch) except NULL
