"""Files and folders on an object store, which has neither renames nor locks."""

import errno
import io
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import IO, Any

from rokade.errors import WriteError
from rokade.storage import addresses

_WRITER = "_writer-"
_STAGING = ".unfinished-"


@contextmanager
def blaming_store(address: str) -> Iterator[None]:
    """Only around calls of a driver, since their errors have no base class in common."""
    try:
        yield
    except Exception as error:
        reason = addresses.without_secrets(str(error) or type(error).__name__, address)
        raise WriteError(errno.EIO, reason, addresses.name_of(address)) from None


def store_to_write(address: str) -> tuple[Any, str]:
    if addresses.is_web(address):
        raise ValueError(f"{addresses.name_of(address)}: a web address can only be read")
    return addresses.store_at(address)


class _Upload(io.RawIOBase):
    def __init__(self, file: Any, address: str) -> None:
        self._file = file
        self._address = address

    def writable(self) -> bool:
        return True

    def tell(self) -> int:
        return int(self._file.tell())

    def write(self, data: Any) -> int:
        with blaming_store(self._address):
            return int(self._file.write(data))


@contextmanager
def upload(address: str, may_replace: Callable[[], bool]) -> Iterator[Any]:
    """The object appears only when the driver's file is closed, which a failed run never does."""
    store, path = store_to_write(address)
    with blaming_store(address):
        file = store.open(path, "wb", block_size=4 * addresses.BLOCK_SIZE)
    is_done = False
    try:
        yield _Upload(file, address)
        with blaming_store(address):
            if not store.exists(path) or may_replace():
                file.close()
                is_done = True
    finally:
        if not is_done:
            with suppress(Exception):
                file.discard()
            file.closed = True  # or it would be flushed when it is collected


def shared_staging(folder: str, stack: ExitStack) -> str:
    """Where the tasks of a cluster put their parts."""
    staging = f"{folder.rstrip('/')}/{_STAGING}{os.urandom(4).hex()}"
    store, path = store_to_write(staging)

    def clear() -> None:
        with suppress(Exception):
            store.rm(store.find(path))

    stack.callback(clear)
    return staging


class StoredFolder:
    """Its writer leaves a mark there. A run that resumes takes over, and the other one stops."""

    def __init__(self, address: str, stack: ExitStack, takes_over: bool, is_shared: bool) -> None:
        self.name = addresses.name_of(address)
        self._store, path = store_to_write(address)
        self._path = path.rstrip("/")
        self._mark = _WRITER + os.urandom(8).hex()
        self._put(self._mark)
        stack.callback(self._leave)
        found = list(self._all_files())
        others = [name for name in found if name.startswith(_WRITER) and name != self._mark]
        if others and not takes_over:
            raise ValueError(
                f"{self.name} is being written by another run; if that was killed, pass --resume"
            )
        for name in [*others, *(name for name in found if name.startswith(_STAGING))]:
            self.remove(name)
        self.staging = (
            shared_staging(address, stack)
            if is_shared
            else stack.enter_context(tempfile.TemporaryDirectory(prefix="rokade-"))
        )

    def _put(self, name: str) -> None:
        with blaming_store(self.name):
            self._store.pipe_file(f"{self._path}/{name}", b"")

    def _leave(self) -> None:
        with suppress(WriteError):
            self.remove(self._mark)

    def _check_mark(self) -> None:
        with blaming_store(self.name):
            is_ours = self._store.exists(f"{self._path}/{self._mark}")
        if not is_ours:
            raise ValueError(f"{self.name} has been taken over by another run")

    def _all_files(self) -> Iterator[str]:
        with blaming_store(self.name):
            paths = self._store.find(self._path)
        return (path[len(self._path) + 1 :] for path in paths)

    def files(self) -> Iterator[str]:
        return (name for name in self._all_files() if not name.startswith("."))

    def open(self, name: str) -> IO[bytes]:
        with blaming_store(self.name):
            file: IO[bytes] = self._store.open(f"{self._path}/{name}", "rb")
        return file

    def admit(self, staged: str, name: str) -> None:
        self._check_mark()
        with blaming_store(self.name):
            if addresses.is_address(self.staging):
                origin = f"{addresses.store_at(self.staging)[1]}/{staged}"
                self._store.cp_file(origin, f"{self._path}/{name}")
                self._store.rm_file(origin)
            else:
                self._store.put_file(os.path.join(self.staging, staged), f"{self._path}/{name}")
                os.unlink(os.path.join(self.staging, staged))

    def mark(self, name: str, instead_of: str | None) -> None:
        """For a moment there are two, of which the further one counts."""
        self._check_mark()
        self._put(name)
        if instead_of and instead_of != name:
            self.remove(instead_of)

    def remove(self, name: str) -> None:
        with blaming_store(self.name):
            self._store.rm_file(f"{self._path}/{name}")
