from rokade.buffer cimport Object, Size, Text
from rokade.bytescan cimport Span
from rokade.game.model.tokens cimport PlacePtr

# A column of strings, as Arrow holds it.
ctypedef struct Cells:
    Span name  # how its tag pair opens
    Text validity
    PlacePtr ends
    Text values
    Size first

ctypedef Cells* CellsPtr

cdef Cells cells_of(Object name, Object texts) except *


cdef inline Span cell_at(CellsPtr cells, Size row) noexcept nogil:
    """Its size is below zero for null."""
    row += cells.first
    if cells.validity and not cells.validity[row >> 3] >> (row & 7) & 1:
        return Span(NULL, -1)
    return Span(cells.values + cells.ends[row], cells.ends[row + 1] - cells.ends[row])
