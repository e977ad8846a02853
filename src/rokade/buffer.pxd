# A growing run of bytes that can be filled without the GIL.

from libc.stdint cimport int64_t
from libc.string cimport memcpy, strlen

ctypedef Py_ssize_t Size
ctypedef int Count
ctypedef unsigned char Byte
ctypedef const unsigned char* Text
ctypedef unsigned char* Out
ctypedef bint Flag
ctypedef void Void
ctypedef object Object

ctypedef struct Buffer:
    Out data
    Size size
    Size capacity

ctypedef Buffer* BufferPtr

cdef extern from *:
    """
    /* The checked build leaves no slack, so that the sanitizer sees a write past a reservation. */
    #ifdef ROKADE_CHECKED
    #define ROKADE_GROWTH 1
    #else
    #define ROKADE_GROWTH 2
    #endif
    """
    const int GROWTH "ROKADE_GROWTH"
    bint unlikely(bint condition) nogil  # Cython defines this

cdef extern from "Python.h":
    void Py_FatalError(const char* message) nogil
    void PyErr_SetInterrupt()

cdef void grow(BufferPtr buffer, Size extra) noexcept nogil
cdef void release(BufferPtr buffer) noexcept nogil
cdef Size write_number(Out out, int64_t number) noexcept nogil
cdef bytes take_bytes(BufferPtr buffer)


cdef inline Out reserve(BufferPtr buffer, Size extra) noexcept nogil:
    """Where up to `extra` bytes may be written. The caller adds what it wrote to `size`."""
    if unlikely(buffer.size + extra > buffer.capacity):
        grow(buffer, extra)
    return buffer.data + buffer.size


cdef inline Out extend(BufferPtr buffer, Size extra) noexcept nogil:
    cdef Out place = reserve(buffer, extra)
    buffer.size += extra
    return place


cdef inline void put_byte(BufferPtr buffer, Byte byte) noexcept nogil:
    extend(buffer, 1)[0] = byte


cdef inline void put_bytes(BufferPtr buffer, const void* data, Size size) noexcept nogil:
    if size > 0:
        memcpy(extend(buffer, size), data, size)


cdef inline void put_encoded(BufferPtr buffer, bytes text) except *:
    put_bytes(buffer, <const char*>text, len(text))


cdef inline void put_string(BufferPtr buffer, const char* text) noexcept nogil:
    put_bytes(buffer, text, strlen(text))


cdef inline void put_number(BufferPtr buffer, int64_t number) noexcept nogil:
    cdef Size size = write_number(reserve(buffer, 20), number)
    buffer.size += size
