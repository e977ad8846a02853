"""A .zst file of many frames, like a Lichess dump: unpacked by several threads, or cut for Dask."""

import io
import math
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import IO

from rokade.compression import unpacked

_STEP = 1 << 20
_LARGEST_PACKED = 16 << 20  # from a larger frame on, one thread streams the rest
_MOST_AHEAD = 64 << 20  # unpacked bytes of one frame; the reader unpacks what is left of it
_MOST_THREADS = 16
_MAGIC = b"\x28\xb5\x2f\xfd"
_PZSTD_HINT = b"\x50\x2a\x4d\x18\x04\0\0\0"  # then the size of the next frame

Chunks = Generator[bytes, None, None]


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

    def close(self) -> None:
        self._chunks.close()
        super().close()


def _stream(chunks: Chunks) -> IO[bytes]:
    return io.BufferedReader(Chunked(chunks))


def _chunks(stream: IO[bytes], most: int = -1) -> Chunks:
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


def _unpack_ahead(frames: bytes) -> tuple[list[bytes], IO[bytes]]:
    """The start, and a stream of the rest. Damage is left for the reader to come upon."""
    stream = unpacked(io.BytesIO(frames), ".zst")
    try:
        return list(_chunks(stream, _MOST_AHEAD)), stream
    except Exception:  # its class depends on the version of Python
        return [], unpacked(io.BytesIO(frames), ".zst")


def _whole_frames(file: IO[bytes]) -> Iterator[bytes]:
    """Leaves `file` at the first that is too large, or is none."""
    while True:
        start = end = file.tell()
        while end - start < _STEP and (after := frame_end(file, start + _LARGEST_PACKED)):
            if after - start > _LARGEST_PACKED:
                break
            end = file.seek(after)
        file.seek(start)
        if end == start:
            return
        yield file.read(end - start)


def _in_parallel(file: IO[bytes], threads: int) -> Chunks:
    pending: deque[Future[tuple[list[bytes], IO[bytes]]]] = deque()

    def first() -> Chunks:
        chunks, rest = pending.popleft().result()
        chunks.reverse()
        while chunks:
            yield chunks.pop()
        yield from _chunks(rest)

    with ThreadPoolExecutor(threads) as pool:
        for frames in _whole_frames(file):
            pending.append(pool.submit(_unpack_ahead, frames))
            if len(pending) > threads:
                yield from first()
        while pending:
            yield from first()
    if file.tell() == 0 or file.peek(1):  # type: ignore[attr-defined]
        yield from _chunks(unpacked(file, ".zst"))


def unpacked_in_parallel(file: IO[bytes], threads: int) -> IO[bytes]:
    """`file` must be able to seek."""
    return _stream(_in_parallel(file, min(threads // 4 + 1, _MOST_THREADS)))


def unpacked_range(file: IO[bytes], end: int | None, skip: int, more: int) -> IO[bytes]:
    """The frames from here to `end`, less their first `skip` bytes, with `more` of those after."""

    def chunks() -> Chunks:
        packed = _chunks(file, -1 if end is None else end - file.tell())
        own = unpacked(_stream(packed), ".zst")
        own.read(skip)
        yield from _chunks(own)
        if more:
            yield from _chunks(unpacked(file, ".zst"), more)

    return _stream(chunks())
