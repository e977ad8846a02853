from rokade.buffer cimport Count, Flag
from rokade.bytescan cimport Span
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

ctypedef struct Date:
    Count year  # each is 0 when unknown
    Count month
    Count day
    Flag ambiguous  # 10-12-2024
    Flag says_more  # it has words that are no part of a date


cdef Count days_in_month(Count year, Count month) noexcept nogil
cdef Date read_date(Span value) noexcept nogil
cdef Count dating_tag(RecordsPtr records, GameRecordPtr record) noexcept nogil
cdef Date date_of(RecordsPtr records, GameRecordPtr record) noexcept nogil
cdef Count days_since_1970(Date date) noexcept nogil
cdef Count read_time_of_day(Span value) noexcept nogil
cdef Flag has_standard_shape(Span date) noexcept nogil
