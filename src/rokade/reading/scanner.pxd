from rokade.buffer cimport Object
from rokade.reading.records cimport RecordsPtr

cdef RecordsPtr records_in(Object batch) except NULL
