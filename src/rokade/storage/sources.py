"""Names one input, and lists what a folder or an address holds."""

import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Any, NamedTuple, Protocol

from rokade.errors import ReadError
from rokade.storage import addresses
from rokade.storage.compression import COMPRESSORS

if TYPE_CHECKING:
    from rokade.storage.downloads import Download

STANDARD_INPUT = "-"
_UNPACKERS = (*COMPRESSORS.values(), "compression.zstd", "backports.zstd")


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
    listed: tuple[int | None, str] | None = None  # on an object store: its size and its version
    download: "Download | None" = None
    failure: ReadError | None = None  # to list it; reported when its turn comes
    # In a .zst, `start` and `end` are those of frames, and the games begin and end a little later.
    overhang: tuple[int, int] | None = None
    offset: int = 0  # of its first game there, once unpacked
    row_groups: range | None = None  # of a Parquet file

    @property
    def is_remote(self) -> bool:
        return bool(self.listed or self.download)

    @property
    def file_name(self) -> str:
        return self.name if self.is_remote else self.path

    @property
    def suffix(self) -> str:
        return os.path.splitext(self.file_name)[1].lower()

    @property
    def is_stream(self) -> bool:
        return self.handle is not None or self.path == STANDARD_INPUT

    def status(self) -> os.stat_result | None:
        with suppress(OSError, AttributeError):  # standard input may be closed
            if self.is_stream:
                return os.fstat((sys.stdin if self.handle is None else self.handle).fileno())
            return None if self.is_remote else os.stat(self.path)
        return None

    def size(self) -> int | None:
        """Returns its size as it is stored, if that is known without asking a web server."""
        if self.is_remote or self.is_stream:
            return self.listed[0] if self.listed else None
        status = self.status()
        return 0 if not status else status.st_size if stat.S_ISREG(status.st_mode) else None

    def fingerprint(self) -> tuple[str, int | None, object]:
        """Returns what changes when the file does. Raises `ReadError` if it is out of reach."""
        if self.failure:
            raise self.failure
        if self.download:
            return self.name, self.download.headers.size, self.download.headers.version
        if self.listed or self.is_stream:
            size, version = self.listed or (None, False)
            return self.name, size, version
        if not (status := self.status()):
            raise ReadError(self.name, "cannot-read", "No such file or directory")
        return self.name, self.size(), status.st_mtime_ns


def input_list(paths: Paths) -> list[Any]:
    given: Any = paths
    is_one = hasattr(given, "read") or hasattr(given, "__arrow_c_stream__")
    return [given] if is_one or isinstance(given, str | os.PathLike) else list(given)


def printable_path(path: str) -> str:
    return path if path.isascii() else os.fsencode(path).decode(errors="backslashreplace")


def _in_folder(folder: str, enters: Callable[[str], bool]) -> Iterator[Source]:
    """Lists each folder once, and links after all others."""
    failed: list[OSError] = []
    seen: set[str] = set()
    tops = [folder]
    for top in tops:
        for parent, folders, names in os.walk(top, onerror=failed.append):
            if (real := os.path.realpath(parent)) in seen:
                folders.clear()
                continue
            seen.add(real)
            folders[:] = filter(enters, sorted(folders))
            tops += filter(os.path.islink, (os.path.join(parent, name) for name in folders))
            start = os.path.join(parent, "")
            for name in sorted(names):
                yield Source(printable_path(start + name), start + name, folder=folder)
    for error in failed:
        name = printable_path(error.filename)
        yield Source(
            name, error.filename, failure=ReadError(name, "cannot-read", str(error.strerror))
        )


def _on_store(address: str) -> list[Source]:
    store, path = addresses.store_at(address)
    scheme, folder = address.partition("://")[0], ""
    try:
        if "*" in path:
            if not (found := _matching(store, path)):
                raise FileNotFoundError
        elif (details := store.info(path))["type"] != "directory":
            return [Source(address, address, listed=_size_and_version(details))]
        else:
            found, folder = _below(store, path), f"{scheme}://{path}"
    except Exception as error:  # each driver has errors of its own
        failure = addresses.driver_failure(address, error)
        return [Source(address, address, listed=(0, ""), failure=failure)]
    return [
        Source(
            f"{scheme}://{key}", f"{scheme}://{key}", folder=folder, listed=_size_and_version(info)
        )
        for key, info in sorted(found.items())
        if info["type"] != "directory"
    ]


def _below(store: Any, path: str) -> dict[str, Any]:
    """`find` would take a folder that cannot be listed for an empty one."""
    found: dict[str, Any] = {}
    for entry in store.ls(path, detail=True):
        if entry["name"].rstrip("/") != path.rstrip("/"):
            is_folder = entry["type"] == "directory"
            found |= _below(store, entry["name"]) if is_folder else {entry["name"]: entry}
    return found


def _matching(store: Any, pattern: str) -> dict[str, Any]:
    from fsspec.utils import glob_translate

    fits = re.compile(glob_translate(pattern)).match
    top = re.split(r"[*?[]", pattern)[0].rpartition("/")[0]
    return {name: entry for name, entry in _below(store, top).items() if fits(name)}


def _size_and_version(details: dict[str, Any]) -> tuple[int | None, str]:
    marks = ("ETag", "etag", "blob_id", "Last-Modified", "mtime")
    return details.get("size"), str(next(filter(None, map(details.get, marks)), ""))


def _open(handle: Any) -> Source:
    if hasattr(handle, "__arrow_c_stream__"):
        return Source("<table>", "", handle=handle)
    name = getattr(handle, "name", None) or getattr(handle, "path", None)
    name = printable_path(os.fspath(name)) if isinstance(name, str | os.PathLike) else "<file>"
    stem, suffix = os.path.splitext(name)
    is_text = isinstance(handle, io.TextIOBase)
    # What gzip.open gives has the archive's name, and its contents.
    is_unpacked = is_text or type(handle).__module__.startswith(_UNPACKERS)
    path = stem if is_unpacked and suffix.lower() in COMPRESSORS else name
    if not suffix and not is_text and getattr(handle, "seekable", bool)():
        place = handle.tell()
        path += ".parquet" * (handle.read(4) == b"PAR1")
        handle.seek(place)
    return Source(addresses.without_secrets(name), path, handle=handle)


def files_at(given: Any, enters: Callable[[str], bool]) -> list[Source]:
    """Lists the file itself, or all in a folder. On a disk, `enters` chooses the subfolders."""
    if not isinstance(given, str | os.PathLike):
        return [_open(given)]
    path = addresses.local_or_address(given)
    if addresses.is_web(path):
        from rokade.storage.downloads import Download

        return [Source(addresses.name_of(path), path, download=Download(path))]
    if addresses.is_address(path):
        return _on_store(path)
    return (
        list(_in_folder(path, enters))
        if os.path.isdir(path)
        else [Source(printable_path(path), path)]
    )
