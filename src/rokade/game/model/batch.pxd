from rokade.buffer cimport Object
from rokade.game.model.records cimport RecordsPtr

cdef RecordsPtr records_in(Object batch) except NULL
