"""The frames of a .zst file, like a Lichess dump, by their headers (RFC 8878)."""

import io
import math
from collections.abc import Iterator
from types import SimpleNamespace
from typing import IO, Any

_MAGIC = b"\x28\xb5\x2f\xfd"
_SKIPPABLE = tuple(bytes([first]) + b"\x2a\x4d\x18" for first in range(0x50, 0x60))
FRAME_STARTS = (_MAGIC, *_SKIPPABLE)
_LARGEST_WINDOW = 1 << 31  # as `zstd --long=31` writes it
_LARGEST_BLOCK = 1 << 17
_STRIDE = 1 << 19
_HAS_CHECKSUM = 4


def _skippable_size(head: bytes) -> int:
    """0 for another kind of frame. It may hold anything, so even pzstd's sizes are not believed."""
    is_one = len(head) >= 8 and head.startswith(_SKIPPABLE)
    return is_one * (8 + int.from_bytes(head[4:8], "little"))


def _header_size(flags: int) -> int:
    is_one_segment = flags >> 5 & 1
    return 6 - is_one_segment + (0, 1, 2, 4)[flags & 3] + (is_one_segment, 2, 4, 8)[flags >> 6]


def _block_size(header: bytes | memoryview) -> int:
    """With its header, whose lowest bit marks the last block of a frame."""
    bits = int.from_bytes(header, "little")
    return 3 + (1 if bits >> 1 & 3 == 1 else bits >> 3)


def frame_end(file: IO[bytes], most: float = math.inf) -> int | None:
    """Of the frame at which `file` stands. It may lie past the end."""
    start, head = file.tell(), file.read(8)
    if size := _skippable_size(head):
        return start + size
    if len(head) < 5 or not head.startswith(_MAGIC):
        return None
    place = start + _header_size(head[4])
    while place <= most and file.seek(place) and len(header := file.read(3)) == 3:
        place += _block_size(header)
        if header[0] & 1:
            return place + (head[4] & _HAS_CHECKSUM)
    return None


class _Blocks:
    """Parts a file into its headers, blocks and checksums. Each holds until the next is taken."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._memory = memoryview(bytearray(_STRIDE))
        self._packed = self._memory[:0]

    def _has(self, size: int) -> bool:
        """Reads on over the parts that the library has had."""
        if (have := len(self._packed)) < size:
            self._memory[:have] = self._packed
            while have < size and (count := self._file.readinto1(self._memory[have:])):  # type: ignore[attr-defined]
                have += count
            self._packed = self._memory[:have]
        return have >= size

    def _take(self, size: int) -> memoryview:
        if len(self._packed) < size and not self._has(size):
            raise EOFError("the file ends in the middle of a stream")
        part, self._packed = self._packed[:size], self._packed[size:]
        return part

    def __iter__(self) -> Iterator[memoryview]:
        """The library refuses a wrong header, and a block that is too large."""
        while True:
            self._has(8)
            head = bytes(self._packed[:8])
            if size := _skippable_size(head):
                for done in range(0, size, _STRIDE):
                    self._take(min(_STRIDE, size - done))
            else:
                yield self._take(_header_size(head[4]) if len(head) > 4 else 5)
                is_last = 0
                while not is_last:
                    self._has(3)
                    block = self._take(min(_block_size(self._packed[:3]), _STRIDE))
                    is_last = block[0] & 1
                    yield block
                if head[4] & _HAS_CHECKSUM:
                    yield self._take(4)
            if not self._has(1):
                return


class ZstdReader(io.RawIOBase):
    """Unpacks straight into the caller's memory, which Python's own zstd module cannot do.

    The library takes a file that is cut off for a whole one, and drops the text of a call that
    fails. So the headers are followed here, and it gets one block at a time.
    """

    def __init__(self, file: IO[bytes]) -> None:
        import zstandard

        self._text = memoryview(b"")
        # This must not lead back to `self`: the collector cannot see through the library's reader.
        parts = iter(_Blocks(file))
        source: Any = SimpleNamespace(read=lambda _: next(parts, b""))
        self._library = zstandard.ZstdDecompressor(max_window_size=_LARGEST_WINDOW).stream_reader(
            source, read_across_frames=True
        )

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._text:
            if len(buffer) >= _LARGEST_BLOCK:
                return self._library.readinto1(buffer)
            self._text = memoryview(self._library.read1(_LARGEST_BLOCK))
        text, self._text = self._text[: len(buffer)], self._text[len(buffer) :]
        buffer[: len(text)] = text
        return len(text)
