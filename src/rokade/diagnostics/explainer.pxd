from libc.stdint cimport int64_t

from rokade.buffer cimport Count, Flag, Object
from rokade.game.model.findings cimport FindingPtr
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr
from rokade.game.model.text cimport Location

cdef enum ShownSize:
    LONGEST_TOKEN = 60

# Goes along the findings of a batch that are to be reported.
ctypedef struct FindingCursor:
    RecordsPtr records
    Count game
    Count seen  # of that game's findings
    GameRecordPtr record
    FindingPtr finding
    Location game_start
    Location location

ctypedef FindingCursor* FindingCursorPtr


cdef FindingCursor findings_of(RecordsPtr records) noexcept
cdef Flag next_finding(FindingCursorPtr cursor) noexcept
cdef int64_t column_of(FindingCursorPtr cursor) except -1
cdef Flag names_a_move(FindingPtr finding) noexcept
cdef Flag has_stock_message(FindingPtr finding) noexcept
cdef Object plain_explanation(FindingCursorPtr cursor, str token, Object say)
cdef Object diagnostic_of(FindingCursorPtr cursor, str source, Object explainer)
