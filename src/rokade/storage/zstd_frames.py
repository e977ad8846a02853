"""The frames of a .zst file, like a Lichess dump: where they end, and a range of them unpacked."""

import io
import math
from collections.abc import Generator
from typing import IO

from rokade.storage.compression import unpacked

_STEP = 1 << 20
_MAGIC = b"\x28\xb5\x2f\xfd"
_PZSTD_HINT = b"\x50\x2a\x4d\x18\x04\0\0\0"  # then the size of the next frame

# A `bytearray` ends where a game certainly does, and holds no zero byte.
Chunks = Generator[bytes | bytearray, None, None]


class Chunked(io.RawIOBase):
    def __init__(self, chunks: Chunks) -> None:
        self._chunks = chunks
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        self._rest = self._rest or memoryview(next(filter(None, self._chunks), b""))
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size

    readinto1 = readinto

    def up_to_boundary(self) -> bytearray | None:
        """The next text, if another thread has found that it ends with a game."""
        chunk = self._rest.obj if self._rest else next(filter(None, self._chunks), b"")
        self._rest = self._rest or memoryview(chunk)
        if not isinstance(chunk, bytearray):
            return None
        read = len(chunk) - len(self._rest)
        self._rest = memoryview(b"")
        del chunk[:read]
        return chunk

    def close(self) -> None:
        self._chunks.close()
        super().close()


def stream_of(chunks: Chunks) -> IO[bytes]:
    return io.BufferedReader(Chunked(chunks))


def chunks_of(stream: IO[bytes], most: int = -1) -> Chunks:
    """One read at a time, so that what comes before a damaged part is not lost with it."""
    while most and (chunk := stream.read1(_STEP if most < 0 else min(most, _STEP))):  # type: ignore[attr-defined]
        most -= len(chunk) * (most > 0)
        yield chunk


def frame_end(file: IO[bytes], most: float = math.inf) -> int | None:
    """Of the frame at which `file` stands, by its headers (RFC 8878). It may lie past the end."""
    start, head = file.tell(), file.read(12)
    if head.startswith(_PZSTD_HINT) and file.read(4) == _MAGIC:
        return start + 12 + int.from_bytes(head[8:], "little")
    if len(head) >= 8 and head[0] >> 4 == 5 and head[1:4] == _PZSTD_HINT[1:4]:
        return start + 8 + int.from_bytes(head[4:8], "little")
    if len(head) < 5 or not head.startswith(_MAGIC):
        return None
    flags = head[4]
    is_one_segment = flags >> 5 & 1
    place = (
        start + 6 - is_one_segment + (0, 1, 2, 4)[flags & 3] + (is_one_segment, 2, 4, 8)[flags >> 6]
    )
    while place <= most and file.seek(place) and len(header := file.read(3)) == 3:
        block = int.from_bytes(header, "little")
        place += 3 + (1 if block >> 1 & 3 == 1 else block >> 3)
        if block & 1:
            return place + (flags & 4)
    return None


def unpacked_range(file: IO[bytes], end: int | None, skip: int, more: int) -> IO[bytes]:
    """The frames from here to `end`, less their first `skip` bytes, with `more` of those after."""

    def chunks() -> Chunks:
        packed = chunks_of(file, -1 if end is None else end - file.tell())
        own = unpacked(stream_of(packed), ".zst")
        own.read(skip)
        yield from chunks_of(own)
        if more:
            yield from chunks_of(unpacked(file, ".zst"), more)

    return stream_of(chunks())
