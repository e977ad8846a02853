from libc.stdint cimport uint64_t

from rokade.buffer cimport Byte, Count, Flag, Size
from rokade.bytescan cimport Span

ctypedef struct KnownName:
    Byte name[16]
    uint64_t folded[2]
    Size size

cdef enum NameTableSize:
    NAME_SLOTS = 256

# Beside the engine's variants, a Variant tag may say one of these.
cdef enum:
    CHESS960 = 100
    OTHER_VARIANT


cdef Count name_hash(Span name) noexcept nogil
cdef Count known_tag(Span name) noexcept nogil
cdef Span known_name(Count known) noexcept nogil
cdef Flag is_unknown(Span value) noexcept nogil
cdef Count whole_number(Span value) noexcept nogil
cdef Count read_rating(Span value) noexcept nogil
cdef Count read_variant(Span value) noexcept nogil
cdef Flag same_name(Span name, Span other) noexcept nogil
