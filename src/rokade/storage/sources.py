"""Finds the inputs: files, those in folders and at addresses, open files, and tables in memory."""

import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import IO, Any, NamedTuple, Protocol

from rokade.storage import addresses
from rokade.storage.compression import COMPRESSORS

STANDARD_INPUT = "-"
DOCUMENTS = (".md", ".markdown", ".html", ".htm", ".docx")
TEXT_TABLES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json")
_NOT_PLAIN = (*COMPRESSORS, *DOCUMENTS, *TEXT_TABLES, ".zip", ".parquet")


def _named(start: str, suffixes: Iterable[str], end: str = "") -> re.Pattern[str]:
    return re.compile(f"{start}.*({'|'.join(map(re.escape, suffixes))}){end}", re.I | re.DOTALL)


_CLUTTER = re.compile(r"(?:^|[/\\])(?:\._[^/\\]*\Z|__MACOSX[/\\])")
_PACKED = f"({'|'.join(map(re.escape, COMPRESSORS))})?"
# A folder gives the first of these kinds that it has. Word keeps a ~$… beside a file that is open.
KINDS = [
    _named("", [".zip", ".pgn", *(f".pgn{suffix}" for suffix in COMPRESSORS)]),
    _named("[^._]", [".parquet"]),
    _named(r"(?!~\$|readme\.|license\.|copying\.)", [".txt", *DOCUMENTS]),
    _named(r"(?!\.)", TEXT_TABLES, _PACKED),
]


class ArrowStream(Protocol):
    def __arrow_c_stream__(self, *args: Any, **options: Any) -> object: ...


Input = str | os.PathLike[str] | IO[bytes] | IO[str] | ArrowStream
Paths = Input | Iterable[Input]


class Source(NamedTuple):
    """A file, or the games in it between two certain boundaries."""

    name: str
    path: str
    ordinal: int = 0  # its place among the inputs
    start: int = 0
    end: int | None = None
    folder: str = ""  # the one that was given, if it was found there
    handle: Any = None  # an open file or a table; `path` then only says its format
    remote: tuple[int | None, str] | None = None  # at an address: its size and its version

    # In a .zst, `start` and `end` are those of frames, and the games begin and end a little later.
    overhang: tuple[int, int] | None = None
    offset: int = 0  # of its first game there, once unpacked
    row_groups: range | None = None  # of a Parquet file

    @property
    def file_name(self) -> str:
        return self.name if self.remote else self.path

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.file_name)[1].lower()

    @property
    def is_plain(self) -> bool:
        return not self.file_name.lower().endswith(_NOT_PLAIN) or self.suffix not in _NOT_PLAIN

    @property
    def is_stream(self) -> bool:
        return self.handle is not None or self.path == STANDARD_INPUT

    def status(self) -> os.stat_result | None:
        try:
            if self.is_stream:
                return os.fstat((sys.stdin if self.handle is None else self.handle).fileno())
            return None if self.remote else os.stat(self.path)
        except (OSError, AttributeError):  # standard input may be closed
            return None

    def size(self) -> int | None:
        """As it is stored, if that is known."""
        if self.remote or self.is_stream:
            return self.remote[0] if self.remote else None
        status = self.status()
        return 0 if not status else status.st_size if stat.S_ISREG(status.st_mode) else None

    def version(self) -> object:
        """Changes when the file does."""
        if self.remote:
            return self.remote[1]
        return (status := self.status()) is not None and status.st_mtime_ns


def is_clutter(path: str) -> bool:
    """What macOS leaves beside a file that it copies or packs."""
    return _CLUTTER.search(path) is not None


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
            start = os.path.join(parent, "")
            yield from (start + name for name in sorted(names) if wanted.fullmatch(name))
    yield from (error.filename for error in failed)


def input_list(paths: Paths) -> list[Any]:
    given: Any = paths
    is_one = hasattr(given, "read") or hasattr(given, "__arrow_c_stream__")
    return [given] if is_one or isinstance(given, str | os.PathLike) else list(given)


def _first_kind(folder: str, files: Callable[[re.Pattern[str]], Iterable[str]]) -> list[str]:
    for kind in KINDS:
        listed = list(files(kind))
        if not all(is_clutter(file[len(folder) :]) for file in listed):
            return listed
    return []


def _local(path: str, first: int) -> list[Source]:
    files = _first_kind(path, partial(_files_in, path)) if os.path.isdir(path) else []
    return [
        Source(printable_path(file), file, ordinal, folder=path if files else "")
        for ordinal, file in enumerate(files or [path], first)
    ]


def _remote(address: str) -> list[Source]:
    """What cannot be listed stands for itself, and fails when its turn comes."""
    store, path = addresses.store_at(address)
    scheme, found, folder = address.partition("://")[0], {}, ""
    with suppress(Exception):  # each driver has errors of its own
        if not addresses.is_web(address) and "*" in path:
            found = store.glob(path, detail=True)
        elif (details := store.info(path))["type"] != "directory":
            return [Source(addresses.name_of(address), address, remote=_facts(details))]
        else:
            inside, folder = store.find(path, detail=True), f"{scheme}://{path}"
            visible = [file for file in sorted(inside) if "/." not in file[len(path) :]]
            names = _first_kind(
                path,
                lambda kind: (file for file in visible if kind.fullmatch(file.rpartition("/")[2])),
            )
            found = {name: inside[name] for name in names}
    return [
        Source(f"{scheme}://{file}", f"{scheme}://{file}", folder=folder, remote=_facts(details))
        for file, details in sorted(found.items())
        if details["type"] != "directory"
    ] or [Source(addresses.name_of(address), address, remote=(0, ""))]


def _facts(details: dict[str, Any]) -> tuple[int | None, str]:
    marks = ("ETag", "etag", "blob_id", "Last-Modified", "mtime")
    return details.get("size"), str(next(filter(None, map(details.get, marks)), ""))


def _open(handle: Any) -> Source:
    if hasattr(handle, "__arrow_c_stream__"):
        return Source("<table>", ".arrow", handle=handle)
    name = getattr(handle, "name", None) or getattr(handle, "path", None)
    name = printable_path(os.fspath(name)) if isinstance(name, str | os.PathLike) else "<file>"
    stem, suffix = os.path.splitext(name)
    is_text = isinstance(handle, io.TextIOBase)
    # What gzip.open gives has the archive's name, and its contents.
    is_unpacked = is_text or type(handle).__module__.startswith(tuple(COMPRESSORS.values()))
    path = stem if is_unpacked and suffix.lower() in COMPRESSORS else name
    if not suffix and not is_text and getattr(handle, "seekable", bool)():
        place = handle.tell()
        path += ".parquet" * (handle.read(4) == b"PAR1")
        handle.seek(place)
    return Source(addresses.without_secrets(name), path, handle=handle)


def listed_files(paths: Paths) -> list[Source]:
    """A folder with nothing to read stands for itself."""
    found: list[Source] = []
    for given in input_list(paths):
        if not isinstance(given, str | os.PathLike):
            found.append(_open(given)._replace(ordinal=len(found)))
        elif addresses.is_address(path := addresses.local_or_address(given)):
            listed = enumerate(_remote(path), len(found))
            found += [source._replace(ordinal=ordinal) for ordinal, source in listed]
        else:
            found += _local(path, len(found))
    return found


def find_sources(paths: Paths) -> list[Source]:
    """Clutter keeps its place in the count, so that samples and resume records still hold."""
    return [
        source
        for source in listed_files(paths)
        if not (source.folder and is_clutter(source.path[len(source.folder) :]))
    ]


def printable_path(path: str) -> str:
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")
