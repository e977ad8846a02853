"""Opens a source as a stream of bytes, and names what goes wrong with it."""

import io
import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import AbstractContextManager, contextmanager
from tempfile import TemporaryFile
from typing import IO, Any

from rokade.errors import ReadError
from rokade.storage import addresses
from rokade.storage.sources import STANDARD_INPUT, Source

CHUNK_SIZE = 1 << 20
# A `bytearray` is known to end where a game does.
Chunks = Generator[bytes | bytearray, None, None]


def _is_ours(error: Exception) -> bool:
    """Libraries call back into our streams. Of Python's own errors, those raise only two."""
    *_, (frame, _) = traceback.walk_tb(error.__traceback__)
    is_builtin = type(error).__module__ == "builtins" and not isinstance(error, OSError | EOFError)
    return is_builtin and frame.f_globals["__name__"].startswith("rokade.")


@contextmanager
def blaming_input(name: str) -> Iterator[None]:
    """Goes around calls of the libraries that unpack, whose errors have no common base."""
    try:
        yield
    except (ReadError, MemoryError, BufferError):
        raise
    except NotImplementedError as error:
        raise ReadError(name, "unknown-packing", str(error)) from error
    except Exception as error:
        if _is_ours(error):
            raise
        if isinstance(error, OSError) and error.strerror:
            raise ReadError(name, "cannot-read", error.strerror) from error
        raise ReadError(name, "damaged", str(error)) from error


def ready_chunks(stream: IO[bytes]) -> Iterator[bytes | bytearray] | None:
    """Those that `stream_of` was given, if the stream comes from there."""
    raw = getattr(stream, "raw", None)
    return raw.rest() if isinstance(raw, _Chunked) else None


def chunks_of(stream: IO[bytes], name: str, most: int = -1, step: int = CHUNK_SIZE) -> Chunks:
    """Reads once for each chunk, so that what comes before a damaged part is not lost with it."""
    if most < 0 and (ready := ready_chunks(stream)):
        yield from ready
        return
    while most:
        with blaming_input(name):
            chunk = stream.read1(step if most < 0 else min(most, step))  # type: ignore[attr-defined]
        if not chunk:
            return
        most -= len(chunk) * (most > 0)
        yield chunk


class _Chunked(io.RawIOBase):
    def __init__(self, chunks: Chunks) -> None:
        self._chunks = chunks
        self._rest = b""
        self._place = 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self._place == len(self._rest):
            self._rest, self._place = bytes(next(filter(None, self._chunks), b"")), 0
        part = self._rest[self._place : self._place + len(buffer)]
        buffer[: len(part)] = part
        self._place += len(part)
        return len(part)

    def rest(self) -> Iterator[bytes | bytearray]:
        """Gives the chunks themselves, without a copy. Nothing may have been read yet."""
        assert not self._rest
        return filter(None, self._chunks)

    def close(self) -> None:
        self._chunks.close()
        super().close()


def stream_of(chunks: Chunks) -> IO[bytes]:
    return io.BufferedReader(_Chunked(chunks))


@contextmanager
def on_disk(stream: IO[bytes], name: str, most: int | None) -> Iterator[IO[bytes]]:
    """Gives a copy, for a format that is not read from front to back."""
    with TemporaryFile() as copy:
        with blaming_input(name):
            for chunk in chunks_of(stream, name):
                if most and copy.tell() + len(chunk) > most:
                    raise ReadError(name, "document-size", f"{most >> 20} MiB")
                copy.write(chunk)
            copy.seek(0)
        yield copy


def _chunks_of_open_file(source: Source) -> Chunks:
    while True:
        with blaming_input(source.name):
            part = source.handle.read(CHUNK_SIZE)
        if not part:
            return
        yield part.encode(errors="replace") if isinstance(part, str) else bytes(part)


class _StoredFile(io.RawIOBase):
    """Gives a driver's errors as `ReadError`, without the credentials that they may quote."""

    def __init__(self, source: Source) -> None:
        self._source = source
        store, path = addresses.store_at(source.path)
        self._file = self._call(store.open, path, "rb", block_size=addresses.BLOCK_SIZE)

    def _call(self, function: Any, *arguments: Any, **options: Any) -> Any:
        try:
            return function(*arguments, **options)
        except Exception as error:
            raise addresses.driver_failure(self._source.path, error) from None

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, place: int, whence: int = 0) -> int:
        return int(self._file.seek(place, whence))

    def readinto(self, buffer: Any) -> int:
        return int(self._call(self._file.readinto, buffer))


def open_file(source: Source, seeks: bool = False) -> AbstractContextManager[IO[bytes]]:
    """Raises `ReadError` if it cannot be opened."""
    if source.failure:
        raise source.failure
    if source.is_stream or source.is_remote:
        return _stream(source, seeks)
    try:
        # With a size, Python does not ask whether each of many small files is a terminal.
        return open(source.path, "rb", io.DEFAULT_BUFFER_SIZE)
    except OSError as error:
        raise ReadError(source.name, "cannot-read", error.strerror or "") from error


@contextmanager
def _stream(source: Source, seeks: bool) -> Iterator[IO[bytes]]:
    if source.handle is not None:
        yield source.handle if seeks else stream_of(_chunks_of_open_file(source))
    elif source.path == STANDARD_INPUT:
        if sys.stdin is None:
            raise ReadError(source.name, "cannot-read", "standard input is closed")
        yield sys.stdin.buffer
    elif source.download:
        with source.download.opened(seeks) as file:
            yield file
    else:
        with io.BufferedReader(_StoredFile(source)) as file:
            yield file
