from rokade.buffer cimport Count, Flag
from rokade.dataset.columns cimport Column
from rokade.dataset.row cimport Filler, Row
from rokade.engine.boards cimport Position

ctypedef struct Output:
    Column column
    Filler fill
    Count argument
    Flag is_per_ply

ctypedef Output* OutputPtr

cdef enum StretchSize:
    STRETCH = 48

# Plies in a row, as many as stay in the first-level cache. Columns are filled one by one from these,
# since writing to all of them at each ply keeps pushing them out of that cache.
ctypedef struct Stretch:
    Row rows[STRETCH]
    Position positions[STRETCH + 1]
