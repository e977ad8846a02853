from libc.stdint cimport uint64_t

from rokade.buffer cimport *
from rokade.engine.endings cimport History
from rokade.engine.types cimport *
from rokade.notation.san cimport Style
from rokade.notation.written cimport MAX_LANGUAGES, Lettering
from rokade.reading.records cimport FaultPtr, Place, RecordsPtr, ScorePtr, TokenPtr

cdef enum:
    ANY_LANGUAGE = -1

ctypedef struct Rules:
    Count language
    Flag allow_null_moves
    Flag strict
    Flag describe  # give each move all that SAN needs
    uint64_t ignored  # a bit for each finding
    Key wanted_position  # 0 for none

# One game while it is being replayed.
ctypedef struct Replay:
    Rules rules
    RecordsPtr records
    ScorePtr score
    TokenPtr end
    Lettering lettering  # the language's, but without letters for a pawn, which need a closer look
    Count errors
    Count drawn_by  # an automatic draw on the board that has not been warned of yet
    Flag is_past_draw
    Flag has_lower_case
    History history

ctypedef Replay* ReplayPtr

# The main line or a variation.
ctypedef struct Line:
    Position position
    Count ply
    Count depth
    Count renumbered  # how far the written move numbers are ahead of the board's

ctypedef Line* LinePtr


cdef Flag is_swamped(ReplayPtr replay) noexcept nogil
cdef FaultPtr note(
    ReplayPtr replay, Count finding, Place start, Place end, Count detail
) noexcept nogil
cdef void note_tag(ReplayPtr replay, Count finding, Count known, Count detail) noexcept nogil
cdef FaultPtr note_token(
    ReplayPtr replay, Count finding, LinePtr line, TokenPtr token, Count detail
) noexcept nogil
