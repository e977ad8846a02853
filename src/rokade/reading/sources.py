"""Finds the files to read, and opens them as streams of bytes."""

import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import IO, Any, BinaryIO, NamedTuple

STANDARD_INPUT = "-"
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
_UNPACKERS = {".zst": _ZSTD, ".gz": "gzip", ".bz2": "bz2", ".xz": "lzma"}
_GAME_FILE = re.compile(r".*\.(pgn|pgn\.(zst|gz|bz2|xz)|zip)", re.IGNORECASE | re.DOTALL)

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class ReadError(OSError):
    """A file could not be read, or not to its end."""

    def __init__(self, source: str, cause: str, detail: str = "") -> None:
        super().__init__(f"{source}: {cause}" + (f" ({detail})" if detail else ""))
        self.source = source
        self.cause = cause  # a key of the message catalogue
        self.detail = detail

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadError, (self.source, self.cause, self.detail)


class Source(NamedTuple):
    """A file, or the games in it between two certain boundaries."""

    name: str
    path: str
    ordinal: int = 0  # its place among the inputs
    start: int = 0
    end: int | None = None

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.path)[1].lower()

    @property
    def is_plain(self) -> bool:
        return self.suffix not in (*_UNPACKERS, ".zip")

    def size(self) -> int | None:
        """On disk, if it has one."""
        with suppress(OSError):
            status = os.stat(self.path)
            return status.st_size if stat.S_ISREG(status.st_mode) else None
        return None if self.path == STANDARD_INPUT else 0


def _files_in(folder: str) -> Iterator[str]:
    """Folders that cannot be listed are given as well, so that reading them reports it."""
    failed: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=failed.append):
        folders.sort()
        yield from (
            os.path.join(parent, name) for name in sorted(names) if _GAME_FILE.fullmatch(name)
        )
    yield from (error.filename for error in failed)


def path_list(paths: Paths) -> list[str]:
    return (
        [os.fspath(paths)]
        if isinstance(paths, str | os.PathLike)
        else [os.fspath(path) for path in paths]
    )


def find_sources(paths: Paths, tables: bool = False) -> list[Source]:
    """A folder with no game files stands for itself. With `tables`, it may hold Parquet parts."""
    files: list[str] = []
    for path in path_list(paths):
        if not os.path.isdir(path):
            files.append(path)
            continue
        parts = sorted(map(str, Path(path).rglob("[!._]*.parquet"))) if tables else []
        files += list(_files_in(path)) or parts or [path]
    return [Source(printable_path(path), path, ordinal) for ordinal, path in enumerate(files)]


def printable_path(path: str) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")


@contextmanager
def open_file(source: Source) -> Iterator[BinaryIO]:
    if source.path == STANDARD_INPUT:
        yield sys.stdin.buffer
    else:
        with open(source.path, "rb") as file:
            yield file


def unpack_file(source: Source, file: BinaryIO) -> Iterator[tuple[str, IO[bytes]]]:
    """The name and the bytes of each game file within `file`."""
    if source.is_plain:
        yield source.name, file
    elif source.suffix == ".zip":
        import zipfile

        with zipfile.ZipFile(file) as archive:
            for member in archive.infolist():
                is_games = member.filename.lower().endswith((".pgn", ".txt"))
                if is_games and not member.filename.startswith("__MACOSX/"):
                    with archive.open(member) as stream:
                        yield f"{source.name}/{member.filename}", stream
    else:
        with import_module(_UNPACKERS[source.suffix]).open(file) as stream:
            yield source.name, stream
