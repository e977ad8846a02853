from rokade.buffer cimport Count, Flag
from rokade.dataset.columns cimport Column
from rokade.dataset.row cimport Filler

ctypedef struct Output:
    Column column
    Filler fill
    Count argument
    Flag is_per_ply

ctypedef Output* OutputPtr
