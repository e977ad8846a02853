from libc.stdint cimport int64_t, uint64_t

from rokade.buffer cimport *
from rokade.bytescan cimport Span
from rokade.engine.types cimport Count
from rokade.reading.records cimport RecordsPtr, ScorePtr

ctypedef struct KnownName:
    Byte name[16]
    uint64_t folded[2]
    Size size

ctypedef struct Date:
    Count year  # each is 0 when unknown
    Count month
    Count day
    Flag ambiguous  # 10-12-2024

ctypedef struct TimeControl:
    Count base  # -1 when there is none
    Count increment

cdef enum:
    NAME_SLOTS = 256
    STANDARD_CHESS = 0
    CHESS960 = 1
    OTHER_VARIANT = 2


cdef Count name_hash(Span name) noexcept nogil
cdef Count known_tag(Span name) noexcept nogil
cdef Span known_name(Count known) noexcept nogil
cdef Flag is_unknown(Span value) noexcept nogil
cdef Count whole_number(Span value) noexcept nogil
cdef Count read_rating(Span value) noexcept nogil
cdef Count days_in_month(Count year, Count month) noexcept nogil
cdef Date read_date(Span value) noexcept nogil
cdef Date date_of(RecordsPtr records, ScorePtr score) noexcept nogil
cdef Count days_since_1970(Date date) noexcept nogil
cdef Count read_time_of_day(Span value) noexcept nogil
cdef TimeControl read_time_control(Span value) noexcept nogil
cdef Count read_variant(Span value) noexcept nogil
cdef Flag lost_on_time(Span termination) noexcept nogil
cdef Flag same_name(Span name, Span other) noexcept nogil
