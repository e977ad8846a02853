"""Has several threads unpack the frames of a large .zst, and cut them where games end.

The one thread that keeps order then need not copy the text.
"""

import io
import os
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import IO, NamedTuple

from rokade.errors import ReadError
from rokade.formats.game_chunks import game_chunks
from rokade.formats.options import InputOptions
from rokade.storage.compression import unpacked, zstd_in_strides
from rokade.storage.streams import Chunks, blaming_input, chunks_of, stream_of
from rokade.storage.zstd_frames import frame_end

_LEAST_PACKED = 2 << 20  # smaller frames go together
_LARGEST_PACKED = 16 << 20  # from a larger frame on, one thread streams the rest
_MOST_AHEAD = 64 << 20  # unpacked bytes of one frame; the reader unpacks what is left of it
_MOST_THREADS = 16
_MOST_BLOCKS_AT_ONCE = 4
_PIECES_AHEAD = 16


class _Ahead(NamedTuple):
    chunks: deque[bytes | bytearray]
    frames: bytes  # unless `chunks` has all their text


def _unpack(path: str, span: range, step: int) -> _Ahead:
    with open(path, "rb") as file:
        file.seek(span.start)
        frames = file.read(len(span))
    chunks: deque[bytes | bytearray] = deque()
    # Damage is left for the reader to come upon.
    with suppress(ReadError):
        for chunk in game_chunks(
            io.BufferedReader(zstd_in_strides(io.BytesIO(frames))), path, step
        ):
            chunks.append(chunk)
            if len(chunks) * step >= _MOST_AHEAD:
                break
        else:
            frames = b""
    return _Ahead(chunks, frames)


def _all_of(ahead: _Ahead, name: str) -> Chunks:
    size = sum(map(len, ahead.chunks))
    while ahead.chunks:
        yield ahead.chunks.popleft()
    if ahead.frames:
        yield from _with_care(io.BytesIO(ahead.frames), name, size)


def _with_care(file: IO[bytes], name: str, done: int) -> Chunks:
    """Unpacks in small steps, which gives all the text before any damage."""
    stream = unpacked(file, ".zst")
    with blaming_input(name):
        stream.seek(done)
    yield from chunks_of(stream, name)


def _streamed(file: IO[bytes], name: str, step: int, ahead: int) -> Chunks:
    """With `ahead`, another thread does nothing but unpack, so many pieces in advance."""
    start, done, stream = file.tell(), 0, zstd_in_strides(file)
    has_failed = False

    def next_piece() -> bytes:
        nonlocal has_failed
        with suppress(ReadError), blaming_input(name):
            return b"" if has_failed else stream.piece(step)
        has_failed = True
        return b""

    with ThreadPoolExecutor(1) as pool:
        pending = deque(pool.submit(next_piece) for _ in range(ahead))
        while piece := pending.popleft().result() if ahead else next_piece():
            if ahead:
                pending.append(pool.submit(next_piece))
            done += len(piece)
            yield piece
    if has_failed:
        file.seek(start)
        yield from _with_care(file, name, done)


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
        yield from _streamed(file, name, step, _PIECES_AHEAD)


def unpacked_from_disk(file: IO[bytes], name: str, options: InputOptions) -> IO[bytes]:
    if os.fstat(file.fileno()).st_size < _LARGEST_PACKED:
        return unpacked(file, ".zst")
    if options.threads == 1:
        return stream_of(_streamed(file, name, options.block_size, 0))
    threads = min(options.threads // 4 + 2, _MOST_THREADS)
    # Each block costs the thread that keeps order the same, which counts when it serves many.
    step = options.block_size * min(options.threads // 2, _MOST_BLOCKS_AT_ONCE)
    return stream_of(_in_parallel(file, name, threads, step))
