"""Finds the bytes that say something about an encoding, at the speed of memory."""

import cython
from cython import NULL, address
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, Size, Text
from cython.cimports.rokade.bytescan import Span


def non_ascii_runs(text: bytes | bytearray) -> bytes:
    """Returns the bytes above 127, with a space after each run of them."""
    at: Text = text
    size: Size = len(text)
    place: Size = 0
    runs: Buffer = Buffer(NULL, 0, 0)
    with cython.nogil:
        while place < size:
            stop: Size = min(size, place + 64)
            if stop == place + 64 and bytescan.is_ascii(Span(at + place, 64)):
                place = stop
            while place < stop:
                start: Size = place
                while place < size and at[place] > 127:
                    place += 1
                if place > start:
                    buffer.put_bytes(address(runs), at + start, place - start)
                    buffer.put_byte(address(runs), ord(" "))
                place += 1
    return bytes(buffer.take_bytes(address(runs)))
