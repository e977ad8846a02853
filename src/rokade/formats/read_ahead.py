"""Has other threads unpack a large .zst, and cut it where games end.

The one thread that keeps order then need not copy the text.
"""

import io
import os
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import chain, islice, repeat, takewhile
from typing import IO

from rokade.errors import ReadError
from rokade.formats.game_chunks import game_chunks
from rokade.formats.options import InputOptions
from rokade.storage.compression import unpacked
from rokade.storage.streams import Chunks, blaming_input, stream_of
from rokade.storage.zstd_frames import frame_end
from rokade.workers import Workers

_LEAST_PACKED = 2 << 20  # smaller frames go together
_LARGEST_PACKED = 16 << 20  # from a larger frame on, one thread streams the rest
_MOST_AHEAD = 64 << 20  # unpacked bytes of one frame; the reader unpacks what is left of it
_MOST_THREADS = 16
_MOST_BLOCKS_AT_ONCE = 4
_CHUNKS_AHEAD = 8


def _begun(chunks: Chunks, count: int) -> Chunks:
    """Takes the first so many now. Damage is raised when the reader comes to it."""
    ready: deque[bytes | bytearray] = deque()
    failure = None
    try:
        ready.extend(islice(chunks, count))
    except ReadError as error:
        failure = error

    def all_of_them() -> Chunks:
        while ready:
            yield ready.popleft()
        if failure:
            raise failure
        yield from chunks

    return all_of_them()


def _unpack(path: str, name: str, span: range, step: int) -> Chunks:
    with blaming_input(name), open(path, "rb") as file:
        file.seek(span.start)
        frames = io.BytesIO(file.read(len(span)))
    return _begun(game_chunks(unpacked(frames, ".zst"), name, step), _MOST_AHEAD // step + 1)


def _streamed(file: IO[bytes], name: str, step: int) -> Chunks:
    """One other thread does nothing but unpack."""
    chunks = game_chunks(unpacked(file, ".zst"), name, step)
    with closing(Workers[bytes | bytearray](1, _CHUNKS_AHEAD)) as workers:
        yield from takewhile(len, workers.map(repeat(lambda: next(chunks, b""))))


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
    tasks = (partial(_unpack, file.name, name, span, step) for span in _whole_frames(file))
    with closing(Workers[Chunks](threads, backlog=threads)) as workers:
        yield from chain.from_iterable(workers.map(tasks))
    if file.tell() == 0 or file.peek(1):  # type: ignore[attr-defined]
        yield from _streamed(file, name, step)


def unpacked_from_disk(file: IO[bytes], name: str, options: InputOptions) -> IO[bytes]:
    if options.threads == 1 or os.fstat(file.fileno()).st_size < _LARGEST_PACKED:
        return unpacked(file, ".zst")
    if options.threads == 2:  # one thread that unpacks keeps the other busy, in far less memory
        return stream_of(_streamed(file, name, options.block_size))
    threads = min(options.threads // 4 + 2, _MOST_THREADS)
    # Each block costs the thread that keeps order the same, which counts when it serves many.
    step = options.block_size * min(options.threads // 2, _MOST_BLOCKS_AT_ONCE)
    return stream_of(_in_parallel(file, name, threads, step))
