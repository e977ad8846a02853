"""Opens a source as a stream of bytes."""

import errno
import io
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import IO, Any

from rokade.storage import addresses
from rokade.storage.sources import STANDARD_INPUT, Source


class _Bytes(io.RawIOBase):
    """Over anything with a `read`. Text becomes UTF-8, and closing leaves the original open."""

    def __init__(self, file: Any) -> None:
        self._file = file
        self._rest = memoryview(b"")

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if not self._rest:
            part = self._file.read(len(buffer))
            self._rest = memoryview(
                part.encode(errors="replace") if isinstance(part, str) else part
            )
        size = min(len(buffer), len(self._rest))
        buffer[:size], self._rest = self._rest[:size], self._rest[size:]
        return size


def as_bytes(file: Any) -> IO[bytes]:
    return io.BufferedReader(_Bytes(file))


def open_file(source: Source, seeks: bool = False) -> AbstractContextManager[IO[bytes]]:
    if not source.is_stream and not addresses.is_address(source.path):
        # With a size, Python does not ask whether each of many small files is a terminal.
        return open(source.path, "rb", io.DEFAULT_BUFFER_SIZE)
    is_sought = source.suffix in (".zip", ".parquet") or source.start > 0 or bool(source.overhang)
    return _stream(source, seeks or is_sought)


@contextmanager
def _stream(source: Source, seeks: bool) -> Iterator[IO[bytes]]:
    if source.handle is not None:
        yield source.handle if seeks else as_bytes(source.handle)
    elif source.path == STANDARD_INPUT:
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        yield sys.stdin.buffer
    else:
        store, path = addresses.store_at(source.path)
        # One request for all of it, since not every web server can give a range.
        is_one_request = addresses.is_web(path) and not seeks
        with store.open(
            path, "rb", block_size=0 if is_one_request else addresses.BLOCK_SIZE
        ) as file:
            yield as_bytes(file) if is_one_request else io.BufferedReader(file)
