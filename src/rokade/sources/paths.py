"""Finds the files to read, and opens them as streams of bytes."""

import errno
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import BinaryIO, NamedTuple

from rokade.compression import COMPRESSORS

STANDARD_INPUT = "-"
_GAME_FILE = re.compile(r".*\.(pgn|pgn\.(zst|gz|bz2|xz)|zip)", re.IGNORECASE | re.DOTALL)
DOCUMENTS = (".md", ".markdown", ".html", ".htm", ".docx")
# Word keeps a file named ~$… beside one that is open.
_TEXT = re.compile(rf"(?!~\$).*(\.txt|{'|'.join(map(re.escape, DOCUMENTS))})", re.I | re.DOTALL)
_PART = re.compile(r"[^._].*\.parquet", re.DOTALL)

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


class Source(NamedTuple):
    """A file, or the games in it between two certain boundaries."""

    name: str
    path: str
    ordinal: int = 0  # its place among the inputs
    start: int = 0
    end: int | None = None
    folder: str = ""  # the one that was given, if it was found there

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.path)[1].lower()

    @property
    def is_plain(self) -> bool:
        return self.suffix not in (*COMPRESSORS, *DOCUMENTS, ".zip", ".parquet")

    def status(self) -> os.stat_result | None:
        with suppress(OSError, AttributeError):  # standard input may be closed
            return (
                os.fstat(sys.stdin.fileno()) if self.path == STANDARD_INPUT else os.stat(self.path)
            )
        return None

    def size(self) -> int | None:
        """On disk, if it has one."""
        with suppress(OSError):
            status = os.stat(self.path)
            return status.st_size if stat.S_ISREG(status.st_mode) else None
        return None if self.path == STANDARD_INPUT else 0


def is_clutter(path: str) -> bool:
    """What macOS leaves beside a file that it copies or packs."""
    *folders, name = re.split(r"[/\\]", path)
    return name.startswith("._") or "__MACOSX" in folders


def _files_in(folder: str, wanted: re.Pattern[str]) -> Iterator[str]:
    """Each folder once, and links after all others. One that cannot be listed is given itself."""
    failed: list[OSError] = []
    seen: set[str] = set()
    tops = [folder]
    for top in tops:
        for parent, folders, names in os.walk(top, onerror=failed.append):
            if (real := os.path.realpath(parent)) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders.sort()
            tops += filter(os.path.islink, (os.path.join(parent, name) for name in folders))
            yield from (
                os.path.join(parent, name) for name in sorted(names) if wanted.fullmatch(name)
            )
    yield from (error.filename for error in failed)


def path_list(paths: Paths) -> list[str]:
    return (
        [os.fspath(paths)]
        if isinstance(paths, str | os.PathLike)
        else [os.fspath(path) for path in paths]
    )


def listed_files(paths: Paths, tables: bool = False) -> list[Source]:
    """A folder gives its game files, or else its Parquet parts, or else its texts, or itself."""
    found: list[tuple[str, str]] = []
    for path in path_list(paths):
        files = [path]
        for wanted in [_GAME_FILE, *[_PART] * tables, _TEXT] if os.path.isdir(path) else ():
            listed = list(_files_in(path, wanted))
            if not all(is_clutter(file[len(path) :]) for file in listed):
                files = listed
                break
        found += [(file, "" if file == path else path) for file in files]
    return [
        Source(printable_path(path), path, ordinal, folder=folder)
        for ordinal, (path, folder) in enumerate(found)
    ]


def find_sources(paths: Paths, tables: bool = False) -> list[Source]:
    """Clutter keeps its place in the count, so that samples and resume records still hold."""
    return [
        source
        for source in listed_files(paths, tables)
        if not (source.folder and is_clutter(source.path[len(source.folder) :]))
    ]


def printable_path(path: str) -> str:
    return os.fsencode(path).decode(errors="backslashreplace")


@contextmanager
def open_file(source: Source) -> Iterator[BinaryIO]:
    if source.path == STANDARD_INPUT:
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        yield sys.stdin.buffer
    else:
        with open(source.path, "rb") as file:
            yield file
