from rokade.buffer cimport Count, Flag
from rokade.dataset.columns cimport Column
from rokade.dataset.row cimport Filler, Measure, Row
from rokade.dataset.stretches cimport STRETCH, Store
from rokade.engine.boards cimport Position

ctypedef struct Output:
    Column column
    Filler fill  # or else the next two
    Measure measure
    Store store
    Count argument
    Flag is_per_ply

ctypedef Output* OutputPtr

# Plies in a row, as many as stay in the first-level cache. Columns are filled one by one from these,
# since writing to all of them at each ply keeps pushing them out of that cache.
ctypedef struct Stretch:
    Row rows[<int>STRETCH]
    Position positions[<int>STRETCH + 1]
