"""A folder that one run owns, and into which whole files are moved."""

import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from filelock import FileLock, Timeout

from rokade.outputs.files import TEMPORARY_SUFFIX, blaming

_LOCK = "_lock"  # empty, as Polars wants every file in a dataset that is not Parquet


class Folder:
    """Files are made in `staging`, beside the folder, so no reader meets half of one."""

    def __init__(self, path: str | os.PathLike[str], stack: ExitStack) -> None:
        self.name = os.fspath(path)
        self._path = Path(path).resolve()
        with blaming(path):
            self._path.mkdir(parents=True, exist_ok=True)
            try:
                # The system lets go of it when a run is killed.
                stack.enter_context(FileLock(self._path / _LOCK, timeout=0))
            except Timeout:
                raise ValueError(f"{self.name} is being written by another run") from None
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


def stage(staging: str, contents: bytes) -> str:
    """Writes a file for `Folder.admit`, and returns its name."""
    name = os.urandom(8).hex()
    with blaming(staging), open(os.path.join(staging, name), "xb") as file:
        file.write(contents)
        file.flush()
        os.fsync(file.fileno())
    return name


def unstage(staging: str, name: str) -> bytes:
    path = Path(staging, name)
    contents = path.read_bytes()
    path.unlink()
    return contents


def staging_beside(file: str | os.PathLike[str], stack: ExitStack) -> str:
    staging = Path(file).resolve().with_name(f".parts-{os.urandom(4).hex()}")
    with blaming(file):
        staging.mkdir()
    stack.callback(shutil.rmtree, staging, ignore_errors=True)
    return str(staging)
