from rokade.buffer cimport Size, Text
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
