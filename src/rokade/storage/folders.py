"""A folder that one run owns, and into which whole files are moved."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from rokade.storage.addresses import is_address, local_or_address
from rokade.storage.object_stores import StoredFolder, blaming_store, shared_staging, store_to_write
from rokade.storage.output_files import TEMPORARY_SUFFIX, blaming

_LOCK = "_lock"  # empty, as Polars wants every file in a dataset that is not Parquet


class Folder:
    """Files are made in `staging`, beside the folder, so no reader meets half of one."""

    def __init__(
        self, path: str | os.PathLike[str], stack: ExitStack, keeps_lock: bool = True
    ) -> None:
        from filelock import FileLock, Timeout

        self.name = os.fspath(path)
        self._path = Path(path).resolve()
        with blaming(path):
            self._path.mkdir(parents=True, exist_ok=True)
            try:
                # The system lets go of it when a run is killed.
                stack.enter_context(FileLock(self._path / _LOCK, timeout=0))
            except Timeout:
                raise ValueError(f"{self.name} is being written by another run") from None
            if not keeps_lock and os.name == "posix":  # elsewhere it goes with the lock
                stack.callback((self._path / _LOCK).unlink, missing_ok=True)
            self.staging = self._new_staging()
        stack.callback(shutil.rmtree, self.staging, ignore_errors=True)

    def _new_staging(self) -> str:
        """Its name is this run's own, so the tasks of a dead run write to nowhere."""
        beside = self._path.parent
        if os.path.ismount(self._path) or not os.access(beside, os.W_OK):
            beside = self._path
        prefix = f".{self._path.name[:100]}{TEMPORARY_SUFFIX}-"
        for name in os.listdir(beside):
            if name.startswith(prefix):
                shutil.rmtree(beside / name, ignore_errors=True)
        staging = beside / (prefix + os.urandom(4).hex())
        staging.mkdir()
        return str(staging)

    def files(self) -> Iterator[str]:
        """At any depth, with slashes."""
        for parent, folders, names in os.walk(self._path):
            folders[:] = [name for name in folders if not name.startswith(".")]
            yield from (Path(parent, name).relative_to(self._path).as_posix() for name in names)

    def open(self, name: str) -> BinaryIO:
        return open(self._path / name, "rb")

    def admit(self, staged: str, name: str) -> None:
        with blaming(self.name):
            (self._path / name).parent.mkdir(parents=True, exist_ok=True)
            os.replace(os.path.join(self.staging, staged), self._path / name)

    def mark(self, name: str, instead_of: str | None) -> None:
        """Leaves an empty file, in one step with removing another."""
        with blaming(self.name):
            if instead_of:
                os.replace(self._path / instead_of, self._path / name)
            else:
                (self._path / name).touch()

    def remove(self, name: str) -> None:
        with blaming(self.name):
            (self._path / name).unlink()


AnyFolder = Folder | StoredFolder


def open_folder(
    output: str | os.PathLike[str],
    stack: ExitStack,
    resumes: bool = False,
    is_shared: bool = False,
    keeps_lock: bool = True,
) -> AnyFolder:
    """With `is_shared`, other machines can write to its staging folder."""
    path = local_or_address(output)
    if is_address(path):
        return StoredFolder(path, stack, resumes, is_shared)
    return Folder(path, stack, keeps_lock)


def stage(staging: str, contents: bytes) -> str:
    """Writes a file for `Folder.admit`, and returns its name."""
    name = os.urandom(8).hex()
    if is_address(staging):
        store, path = store_to_write(staging)
        with blaming_store(staging):
            store.pipe_file(f"{path}/{name}", bytes(contents))
        return name
    with blaming(staging), open(os.path.join(staging, name), "xb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    return name


def unstage(staging: str, name: str) -> bytes:
    if is_address(staging):
        store, folder = store_to_write(staging)
        with blaming_store(staging):
            return bytes(store.cat_file(f"{folder}/{name}"))
    path = Path(staging, name)
    contents = path.read_bytes()
    path.unlink()
    return contents


def staging_beside(file: str | os.PathLike[str], stack: ExitStack) -> str:
    file = local_or_address(file)
    if is_address(file):
        return shared_staging(file.rpartition("/")[0], stack)
    staging = Path(file).resolve().with_name(f".parts-{os.urandom(4).hex()}")
    with blaming(file):
        staging.mkdir()
    stack.callback(shutil.rmtree, staging, ignore_errors=True)
    return str(staging)
