from libc.stdint cimport int64_t

from rokade.buffer cimport BufferPtr, Object
from rokade.bytescan cimport Span
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr
from rokade.game.model.tag_names cimport TagPtr
from rokade.game.model.tokens cimport Place

# A place in a block, with its line and column. Moving it on costs only the bytes passed.
ctypedef struct Location:
    Place place
    int64_t line
    int64_t column  # were each byte a character
    int64_t trailing  # how many bytes of the line so far take no column in UTF-8

ctypedef Location* LocationPtr


cdef str text_of(Span span)
cdef void put_tag_value(BufferPtr out, Span value) noexcept nogil
cdef str tag_text(Span value)
cdef Span tag_name(RecordsPtr records, TagPtr tag) noexcept nogil
cdef Object tags_of(RecordsPtr records, GameRecordPtr record)
cdef Location block_start(RecordsPtr records) noexcept nogil
cdef void move_to(RecordsPtr records, LocationPtr location, Place place) noexcept nogil
