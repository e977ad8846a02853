# Fills lines of movetext. A word is written first; if it then sticks out, the space before it
# becomes a line end.

from rokade.buffer cimport Buffer, Flag, Size, put_byte
from rokade.bytescan cimport Span

ctypedef struct Page:
    Buffer text
    Size width  # the most characters on a line
    Size line_start
    Size last_space
    Flag is_attached  # the next word takes no space before it

ctypedef Page* PagePtr


cdef inline void begin_word(PagePtr page) noexcept nogil:
    if not page.is_attached:
        page.last_space = page.text.size
        put_byte(&page.text, c' ')
    page.is_attached = False

cdef inline void end_word(PagePtr page) noexcept nogil:
    if page.text.size - page.line_start > page.width and page.last_space > page.line_start:
        page.text.data[page.last_space] = c'\n'
        page.line_start = page.last_space + 1


cdef void put_comment(PagePtr page, Span text) noexcept nogil
