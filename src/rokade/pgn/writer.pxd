from cpython.object cimport PyObject

from rokade.buffer cimport Buffer, Flag
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr
from rokade.notation.san cimport Style
from rokade.pgn.wrapping cimport Page

ctypedef PyObject* ObjectPtr

ctypedef struct Writer:
    Page page
    Buffer comment
    Buffer ends  # of each game in `page`, in export format
    Style style
    Flag keeps_comments
    Flag keeps_variations
    Flag keeps_nags
    Flag keeps_tags
    Flag keeps_numbers
    Flag keeps_clocks
    Flag keeps_evals
    Flag is_one_line
    Flag translates_comments
    ObjectPtr target  # the language, for moves that have only their letters to go by
    ObjectPtr names  # the text of each move by its place, if it needs the board, or else NULL
    RecordsPtr records
    GameRecordPtr record

ctypedef Writer* WriterPtr
