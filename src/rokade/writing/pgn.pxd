from cpython.object cimport PyObject

from rokade.buffer cimport *
from rokade.engine.types cimport Count
from rokade.notation.san cimport Style
from rokade.reading.records cimport RecordsPtr, ScorePtr, TokenPtr
from rokade.writing.wrapping cimport Page

ctypedef PyObject* ObjectPtr

ctypedef struct Pen:
    Page page
    Buffer comment
    Style style
    Flag keeps_comments
    Flag keeps_variations
    Flag keeps_nags
    ObjectPtr target  # the language for moves quoted in comments, or NULL to leave them
    RecordsPtr records
    ScorePtr score
    TokenPtr end

ctypedef Pen* PenPtr
