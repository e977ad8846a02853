"""The parts of `buffer.pxd` that are not worth inlining."""

from cython import NULL, cast
from cython.cimports.cpython.bytearray import PyByteArray_FromStringAndSize
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.stdlib import free, realloc
from cython.cimports.rokade.buffer import GROWTH, BufferPtr, Out, Py_FatalError, Size, Void


def grow(buffer: BufferPtr, extra: Size) -> Void:
    buffer.capacity = (buffer.size + extra) * GROWTH
    buffer.data = cast(Out, realloc(buffer.data, buffer.capacity))
    if buffer.data == NULL:
        # The limits keep buffers to megabytes, so there is nothing left to carry on with.
        Py_FatalError("out of memory")


def release(buffer: BufferPtr) -> Void:
    free(buffer.data)
    buffer.data = NULL
    buffer.size = buffer.capacity = 0


def write_number(out: Out, number: int64_t) -> Size:
    if 0 <= number < 100:  # without a branch on its length
        out[0] = ord("0") + number // 10
        out[number > 9] = ord("0") + number % 10
        return 1 + (number > 9)
    rest: uint64_t = number
    size: Size = 1
    if number < 0:
        out[0] = ord("-")
        rest = -rest
        size += 1
    shifted: uint64_t = rest
    while shifted >= 10:
        shifted //= 10
        size += 1
    place: Size
    for place in range(size - 1, (number < 0) - 1, -1):
        out[place] = ord("0") + rest % 10
        rest //= 10
    return size


def take_bytes(buffer: BufferPtr) -> bytes:
    """The contents, leaving the buffer empty."""
    contents: bytes = buffer.data[: buffer.size] if buffer.size else b""
    release(buffer)
    return contents


def unfilled(size: int) -> bytearray:
    """`bytearray(size)` would hold the GIL while the system finds memory for every page."""
    memory: bytearray = PyByteArray_FromStringAndSize(NULL, size)
    return memory
