from libc.stdint cimport uint64_t

from rokade.buffer cimport BufferPtr, Byte, Flag, Size, Text, put_bytes

cdef extern from "rokade/bytescan.h" nogil:
    const uint64_t EACH_BYTE
    uint64_t load_eight(Text text)
    uint64_t first_below(uint64_t eight, Byte bound)
    Text find_byte(Text text, char a, char b, char c, Byte bound)
    ctypedef struct Lanes:
        pass
    Lanes load_lanes(Text text)
    Lanes all_lanes(Byte byte)
    Lanes same_lanes(Lanes a, Lanes b)
    Lanes lanes_with(Lanes a, Byte byte)
    Lanes lanes_within(Lanes a, Byte least, Byte most)
    Lanes either(Lanes a, Lanes b)
    Lanes both(Lanes a, Lanes b)
    uint64_t bits_of(Lanes a)

ctypedef const char* CString

ctypedef struct Span:
    Text text
    Size size

ctypedef Span* SpanPtr


cdef inline Flag is_digit(Byte byte) noexcept nogil:
    return <Byte>(byte - c'0') < 10

cdef inline Flag is_letter(Byte byte) noexcept nogil:
    return <Byte>((byte | 32) - c'a') < 26

cdef inline Flag is_name_part(Byte byte) noexcept nogil:
    return is_letter(byte) or is_digit(byte) or byte == c'_'

cdef inline Flag is_space(Byte byte) noexcept nogil:
    return byte <= c' ' and 0x100003E00ULL >> byte & 1  # a bit for the space, and for \t to \r

cdef inline Flag is_line_end(Byte byte) noexcept nogil:
    return byte == c'\n' or byte == c'\r'

cdef inline Text skip_spaces(Text at) noexcept nogil:
    while is_space(at[0]):
        at += 1
    return at

cdef inline Text skip_blanks(Text at) noexcept nogil:
    while at[0] in b" \t":
        at += 1
    return at

cdef inline Text line_end(Text at) noexcept nogil:
    """Or else the next zero byte."""
    return find_byte(at, c'\n', c'\r', c'\r', 1)


cdef inline Flag begin_alike(Text text, Text other, Size size) noexcept nogil:
    """For up to 32 bytes."""
    cdef uint64_t same = bits_of(same_lanes(load_lanes(text), load_lanes(other)))
    same |= bits_of(same_lanes(load_lanes(text + 16), load_lanes(other + 16))) << 16
    return ~same << 64 - size == 0


cdef inline Byte lowered(Byte byte) noexcept nogil:
    return byte | 32 if is_letter(byte) else byte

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
