from libc.stdint cimport int64_t

from rokade.buffer cimport Count, Flag, Text
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

cdef enum Speed:
    UNKNOWN_SPEED = 0
    ULTRABULLET
    BULLET
    BLITZ
    RAPID
    CLASSICAL
    CORRESPONDENCE

# The first period.
ctypedef struct TimeControl:
    int64_t base_ms
    int64_t increment_ms
    Count moves  # that have to be made in it, or 0 for all
    Flag is_whole  # no other period follows
    Speed speed
    Text rest  # of the tag: the later periods

ctypedef TimeControl* TimeControlPtr


cdef TimeControl time_control_of(RecordsPtr records, GameRecordPtr record) noexcept nogil
cdef TimeControl next_period(TimeControl control) noexcept nogil
