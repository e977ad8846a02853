"""Finds the bytes that say something about an encoding, at the speed of memory."""

import cython
from cython import NULL, address
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, Flag, Size, Text
from cython.cimports.rokade.bytescan import Lanes


@cython.cfunc
@cython.inline
@cython.nogil
def are_plain(at: Text) -> Flag:
    """For 64 bytes."""
    plain: Lanes = bytescan.all_lanes(255)
    place: Size
    for place in range(0, 64, 16):
        plain = bytescan.both(plain, bytescan.lanes_within(bytescan.load_lanes(at + place), 1, 127))
    return bytescan.bits_of(plain) == 0xFFFF


def non_ascii_runs(text: bytes | bytearray) -> bytes:
    """Returns the bytes above 127 and the zero bytes, with a space after each run of them."""
    at: Text = text
    size: Size = len(text)
    place: Size = 0
    runs: Buffer = Buffer(NULL, 0, 0)
    with cython.nogil:
        while place < size:
            while place + 64 <= size and are_plain(at + place):
                place += 64
            stop: Size = min(size, place + 64)
            while place < stop:
                start: Size = place
                while place < size and not 0 < at[place] < 128:
                    place += 1
                if place > start:
                    buffer.put_bytes(address(runs), at + start, place - start)
                    buffer.put_byte(address(runs), ord(" "))
                place += 1
    return bytes(buffer.take_bytes(address(runs)))
