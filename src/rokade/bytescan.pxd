from libc.stdint cimport uint64_t

from rokade.buffer cimport BufferPtr, Byte, Flag, Size, Text, put_bytes

cdef extern from "rokade/bytescan.h" nogil:
    const uint64_t EACH_BYTE, HIGH_BITS
    uint64_t load_eight(Text text)
    uint64_t first_below(uint64_t eight, Byte bound)
    Text find_byte(Text text, char a, char b, char c, Byte bound)

ctypedef const char* CString

ctypedef struct Span:
    Text text
    Size size

ctypedef Span* SpanPtr


cdef inline Flag is_digit(Byte byte) noexcept nogil:
    return <Byte>(byte - c'0') < 10

cdef inline Flag is_letter(Byte byte) noexcept nogil:
    return <Byte>((byte | 32) - c'a') < 26

cdef inline Flag is_space(Byte byte) noexcept nogil:
    return (byte == c' ') | (<Byte>(byte - c'\t') <= c'\r' - c'\t')

cdef inline Flag is_line_end(Byte byte) noexcept nogil:
    return byte == c'\n' or byte == c'\r'

cdef inline Text skip_spaces(Text at) noexcept nogil:
    while is_space(at[0]):
        at += 1
    return at


cdef inline Text line_end(Text at) noexcept nogil:
    """Or else the next zero byte."""
    return find_byte(at, c'\n', c'\r', c'\r', 1)


cdef inline Byte lowered(Byte byte) noexcept nogil:
    return byte | 32 if is_letter(byte) else byte

cdef inline Flag is_ascii(Span span) noexcept nogil:
    cdef uint64_t seen = 0
    cdef Size index
    if span.size < 8:
        for index in range(span.size):
            seen |= span.text[index]
    else:
        for index in range(0, span.size, 8):
            seen |= load_eight(span.text + min(index, span.size - 8))
    return not seen & HIGH_BITS

cdef inline Span trimmed(Span span) noexcept nogil:
    while span.size and is_space(span.text[0]):
        span.text += 1
        span.size -= 1
    while span.size and is_space(span.text[span.size - 1]):
        span.size -= 1
    return span

cdef inline Size prefix_size(Span span, const char* prefix) noexcept nogil:
    """The length of the lower-case `prefix` if `span` begins with it in any case, else 0."""
    cdef Size size = 0
    while prefix[size]:
        if size == span.size or lowered(span.text[size]) != <Byte>prefix[size]:
            return 0
        size += 1
    return size

cdef inline Flag reads_as(Span span, const char* word) noexcept nogil:
    return span.size > 0 and prefix_size(span, word) == span.size

cdef inline Flag mentions(Span span, const char* word) noexcept nogil:
    cdef Size index
    for index in range(span.size):
        if prefix_size(Span(span.text + index, span.size - index), word):
            return True
    return False

cdef inline void put_span(BufferPtr out, Span span) noexcept nogil:
    put_bytes(out, span.text, span.size)

cdef inline bytes bytes_of(Span span):
    return span.text[:span.size] if span.size else b""
