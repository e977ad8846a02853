"""Has several threads unpack the frames of a large .zst, and cut them where games end.

Neither the GIL nor the one thread that keeps order then has to touch the text.
"""

import io
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, NamedTuple

from rokade.buffer import unfilled
from rokade.formats.options import InputOptions
from rokade.storage.compression import unpacked
from rokade.storage.streams import Chunks, blaming_input, chunks_of, stream_of
from rokade.storage.zstd_frames import frame_end
from rokade.text.extent.boundaries import last_certain_boundary

_LEAST_PACKED = 2 << 20  # smaller frames go together
_BLOCKS_AT_ONCE = 4  # since each costs the thread that keeps order the same, whatever its size
_LARGEST_PACKED = 16 << 20  # from a larger frame on, one thread streams the rest
_MOST_AHEAD = 64 << 20  # unpacked bytes of one frame; the reader unpacks what is left of it
_MOST_THREADS = 16


class _Ahead(NamedTuple):
    chunks: deque[bytes | bytearray]
    frames: bytes  # unless `chunks` has all their text


def _shortened(text: bytearray, size: int) -> bytearray:
    """Copies it only if a profiler or a debugger still holds a view of it."""
    try:
        del text[size:]
    except BufferError:
        return text[:size]
    return text


def _unpack(path: str, span: range, step: int) -> _Ahead:
    import pyarrow as pa  # its reader fills a buffer without the GIL

    with open(path, "rb") as file:
        file.seek(span.start)
        frames = file.read(len(span))
    chunks: deque[bytes | bytearray] = deque()
    rest = b""
    # Damage is left for the reader to come upon.
    with suppress(OSError), pa.CompressedInputStream(pa.BufferReader(frames), "zstd") as stream:
        while len(chunks) * step < _MOST_AHEAD:
            text = unfilled(len(rest) + step)
            text[: len(rest)] = rest
            with memoryview(text) as whole, whole[len(rest) :] as free:
                count = stream.readinto(free)
            if not count:
                return _Ahead(chunks + deque([rest]), b"")
            size = len(rest) + count
            cut = last_certain_boundary(text, size, step // 8)
            rest = bytes(text[cut or size : size])
            chunks.append(_shortened(text, cut) if cut else bytes(text[:size]))
    return _Ahead(chunks, frames)


def _all_of(ahead: _Ahead, name: str) -> Chunks:
    size = sum(map(len, ahead.chunks))
    while ahead.chunks:
        yield ahead.chunks.popleft()
    if ahead.frames:
        stream = unpacked(io.BytesIO(ahead.frames), ".zst")
        with blaming_input(name):
            stream.seek(size)
        yield from chunks_of(stream, name)


def _whole_frames(file: IO[bytes]) -> Iterator[range]:
    """Leaves `file` at the first that is too large, or is none."""
    while True:
        start = end = file.tell()
        while end - start < _LEAST_PACKED and (after := frame_end(file, start + _LARGEST_PACKED)):
            if after - start > _LARGEST_PACKED:
                break
            end = file.seek(after)
        file.seek(end)
        if end == start:
            return
        yield range(start, end)


def _in_parallel(file: IO[bytes], name: str, threads: int, step: int) -> Chunks:
    pending: deque[Future[_Ahead]] = deque()
    with ThreadPoolExecutor(threads) as pool:
        for span in _whole_frames(file):
            pending.append(pool.submit(_unpack, file.name, span, step))
            if len(pending) > threads:
                yield from _all_of(pending.popleft().result(), name)
        while pending:
            yield from _all_of(pending.popleft().result(), name)
    if file.tell() == 0 or file.peek(1):  # type: ignore[attr-defined]
        yield from chunks_of(unpacked(file, ".zst"), name)


def unpacked_in_parallel(file: IO[bytes], name: str, options: InputOptions) -> IO[bytes]:
    """`file` must be on a disk. A small one is not worth loading pyarrow for."""
    if os.fstat(file.fileno()).st_size < _LARGEST_PACKED:
        return unpacked(file, ".zst")
    threads = min(options.threads // 4 + 1, _MOST_THREADS)
    return stream_of(_in_parallel(file, name, threads, _BLOCKS_AT_ONCE * options.block_size))
