from libc.stdint cimport int64_t

from rokade.buffer cimport *
from rokade.engine.types cimport Count
from rokade.reading.records cimport FaultPtr, RecordsPtr, ScorePtr
from rokade.reading.text cimport Location

cdef enum:
    LONGEST_TOKEN = 60

# Goes along the faults of a batch that are to be reported.
ctypedef struct Tour:
    RecordsPtr records
    Count game
    Count seen  # of that game's faults
    ScorePtr score
    FaultPtr fault
    Location game_start
    Location location

ctypedef Tour* TourPtr


cdef Tour tour_of(RecordsPtr records) noexcept
cdef Flag next_fault(TourPtr tour) noexcept
cdef int64_t column_of(TourPtr tour) except -1
cdef Flag names_a_move(FaultPtr fault) noexcept
cdef Flag has_stock_message(FaultPtr fault) noexcept
cdef Object plain_explanation(TourPtr tour, str token, Object say) except *
cdef Object notice_of(TourPtr tour, str source, Object explainer) except *
