"""Writes comments so that they stay comments, in any reader."""

import cython
from cython import address, declare
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Byte, Flag, Size, Text, Void
from cython.cimports.rokade.bytescan import EACH_BYTE, Span
from cython.cimports.rokade.pgn.wrapping import PagePtr, begin_word, end_word


@cython.cfunc
@cython.inline
@cython.nogil
def unsafe_bytes(eight: uint64_t) -> uint64_t:
    return (
        bytescan.first_below(eight, 32)
        | bytescan.first_below(eight ^ EACH_BYTE * 127, 1)
        | bytescan.first_below(eight ^ EACH_BYTE * ord("{"), 1)
        | bytescan.first_below(eight ^ EACH_BYTE * ord("}"), 1)
    )


@cython.cfunc
@cython.nogil
def is_safe(text: Span) -> Flag:
    """It has no brace and no control character."""
    if text.size < 8:
        padded = declare(Byte[8])
        memset(padded, ord(" "), 8)
        memcpy(padded, text.text, text.size)
        return not unsafe_bytes(bytescan.load_eight(padded))
    unsafe: uint64_t = 0
    index: Size
    for index in range(0, text.size, 8):
        unsafe |= unsafe_bytes(bytescan.load_eight(text.text + min(index, text.size - 8)))
    return not unsafe


@cython.cfunc
@cython.nogil
def may_begin_line(at: Text, end: Text) -> Flag:
    """A line that begins with % is dropped, and one that begins with [ may pass for a tag."""
    return at[0] != ord("%") and (at[0] != ord("[") or (at + 1 < end and at[1] == ord("%")))


@cython.cfunc
@cython.nogil
def size_with_single_spaces(text: Span) -> Size:
    size: Size = 0
    index: Size
    for index in range(text.size):
        size += text.text[index] > 32 or (index > 0 and text.text[index - 1] > 32)
    return size


@cython.cfunc
@cython.nogil
def put_wrapped(page: PagePtr, text: Span) -> Void:
    may_break: Flag = text.size > 4 * page.width or size_with_single_spaces(text) > page.width - 4
    end: Text = text.text + text.size
    at: Text = text.text
    in_command: Flag = False
    while at < end:
        byte: Byte = at[0]
        at += 1
        if byte > 32 and byte != 127:
            in_command = (in_command and byte != ord("]")) or (
                byte == ord("[") and at < end and at[0] == ord("%")
            )
            buffer.put_byte(
                address(page.text),
                ord("(") if byte == ord("{") else ord(")") if byte == ord("}") else byte,
            )
        elif at < end and at[0] > 32 and at[0] != 127:
            end_word(page)
            is_short: Flag = page.text.size - page.last_space < 12
            if may_break and may_begin_line(at, end) and not (in_command and is_short):
                begin_word(page)
            else:
                buffer.put_byte(address(page.text), ord(" "))


def put_comment(page: PagePtr, text: Span) -> Void:
    """`text` is UTF-8. A comment that fits on a line is kept exactly."""
    begin_word(page)
    buffer.put_byte(address(page.text), ord("{"))
    if text.size <= page.width - 4 and is_safe(text):
        buffer.put_bytes(address(page.text), text.text, text.size)
    else:
        put_wrapped(page, bytescan.trimmed(text))
    buffer.put_byte(address(page.text), ord("}"))
    end_word(page)
