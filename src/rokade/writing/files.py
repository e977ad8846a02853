"""Output files, which appear whole or not at all."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

from rokade.reading.sources import STANDARD_INPUT, ReadError, Source
from rokade.writing.terminal import printable_lines

TEMPORARY_SUFFIX = ".unfinished"


class WriteError(OSError):
    """Its `filename` and `strerror` say which file and why."""


@contextmanager
def blaming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Names the file in errors that have none, such as a full disk."""
    try:
        yield
    except (WriteError, ReadError, BrokenPipeError):
        raise
    except OSError as error:
        raise WriteError(error.errno, error.strerror or str(error), os.fspath(path)) from error


@contextmanager
def whole_file(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Writes under a hidden name, and renames at the end."""
    with blaming(path):
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:
                yield device
            return
        target = Path(os.path.realpath(path))
        temporary = target.parent / f".{target.name[:100]}.{os.urandom(4).hex()}{TEMPORARY_SUFFIX}"
        try:
            with open(temporary, "xb") as file:
                yield file
            if target.exists():
                os.chmod(temporary, target.stat().st_mode)
            os.replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)


def refuse_to_overwrite(sources: Iterable[Source], *outputs: object) -> None:
    """Outputs that are not paths, such as open streams, are passed over."""
    paths = [os.fspath(output) for output in outputs if isinstance(output, str | os.PathLike)]
    files = [path for path in paths if os.path.isfile(path) or not os.path.exists(path)]
    if len({os.path.realpath(path) for path in files}) < len(files):
        raise ValueError("two outputs are the same file")
    existing = [(path, os.stat(path)) for path in files if os.path.exists(path)]
    for source in sources if existing else ():
        with suppress(OSError):
            status = (
                os.fstat(sys.stdin.fileno())
                if source.path == STANDARD_INPUT
                else os.stat(source.path)
            )
            for path, output in existing:
                if os.path.samestat(status, output):
                    raise ValueError(f"{path} is also an input; choose another name for the output")


Output = str | os.PathLike[str] | BinaryIO


def is_terminal(output: Output | None) -> bool:
    return output is not None and not isinstance(output, str | os.PathLike) and output.isatty()


@contextmanager
def writing_to(output: Output) -> Iterator[Callable[[bytes], None]]:
    """Each write is flushed, so that of several files none is renamed while another may fail."""
    name = (
        os.fspath(output)
        if isinstance(output, str | os.PathLike)
        else getattr(output, "name", "output")
    )
    with (
        whole_file(output) if isinstance(output, str | os.PathLike) else nullcontext(output) as file
    ):

        def write(text: bytes) -> None:
            with blaming(str(name)):
                file.write(text)
                file.flush()

        yield write


class Joiner:
    """Copies the text of one file after another's, on a line of its own."""

    def __init__(self, write: Callable[[bytes], None], to_terminal: bool) -> None:
        self._write = write
        self._to_terminal = to_terminal
        self._is_in_line = False

    def __call__(self, text: bytes, begins_file: bool) -> None:
        if text:
            text = b"\n\n" + text if begins_file and self._is_in_line else text
            self._write(printable_lines(text) if self._to_terminal else text)
            self._is_in_line = not text.endswith((b"\n", b"\r", b"\0"))
