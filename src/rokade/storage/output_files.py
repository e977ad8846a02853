"""Output files, which appear whole or not at all."""

import io
import os
import re
import stat
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO, Any, TypeGuard

from rokade.errors import ReadError, WriteError
from rokade.storage.addresses import canonical, is_address, local_or_address, name_of
from rokade.storage.compression import COMPRESSORS, packing
from rokade.storage.sources import Source

TEMPORARY_SUFFIX = ".unfinished"

Output = str | os.PathLike[str] | IO[bytes] | IO[str]


def is_path(output: Output | None) -> TypeGuard[str | os.PathLike[str]]:
    """Or an address."""
    return isinstance(output, str | os.PathLike)


def is_folder(output: Output) -> bool:
    if not is_path(output):
        return False
    path = local_or_address(output)
    return path.endswith(("/", os.sep)) or os.path.isdir(path)


@contextmanager
def blaming(path: str | os.PathLike[str]) -> Iterator[None]:
    """Names the file in errors that have none, such as a full disk."""
    try:
        yield
    except (WriteError, ReadError, BrokenPipeError):
        raise
    except OSError as error:
        raise WriteError(error.errno, error.strerror or str(error), os.fspath(path)) from error


def _is_stream(path: str | os.PathLike[str]) -> bool:
    """Such as /dev/stdout, which may lead to a file that the shell has opened to add to."""
    is_descriptor = re.match(r"/dev/(std|fd/)|/proc/[^/]+/fd/", os.path.abspath(path))
    return bool(is_descriptor) or (os.path.exists(path) and not os.path.isfile(path))


@contextmanager
def whole_file(output: Output, may_replace: Callable[[], bool] = lambda: True) -> Iterator[Any]:
    """Writes under a hidden name, and renames at the end. Replaces a file only if `may_replace`."""
    if not is_path(output):
        yield output
        return
    path = local_or_address(output)
    if is_address(path):
        from rokade.storage.object_stores import upload

        with upload(path, may_replace) as file:
            yield file
        return
    with blaming(path):
        if _is_stream(path):
            with open(path, "ab") as device:
                yield device
            return
        target = Path(os.path.realpath(path))
        temporary = target.parent / f".{target.name[:100]}.{os.urandom(4).hex()}{TEMPORARY_SUFFIX}"
        try:
            with open(temporary, "xb") as file:
                yield file
            if target.exists():
                os.chmod(temporary, target.stat().st_mode)
            if not target.exists() or may_replace():
                os.replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)


def _status(output: Output) -> os.stat_result | None:
    with suppress(OSError, AttributeError):  # a stream need not have a file behind it
        return (
            os.stat(local_or_address(output))
            if isinstance(output, str | os.PathLike)
            else os.fstat(output.fileno())
        )
    return None


def output_name(output: Output) -> str:
    return (
        name_of(local_or_address(output))
        if isinstance(output, str | os.PathLike)
        else str(getattr(output, "name", "output"))
    )


def _refuse_twice_the_same(new: list[Output], existing: list[os.stat_result]) -> None:
    names = [output_name(output) for output in new if isinstance(output, str | os.PathLike)]
    paths = {canonical(name) if is_address(name) else os.path.realpath(name) for name in names}
    if len(paths) < len(names) or len({status[:3] for status in existing}) < len(existing):
        raise ValueError("two outputs are the same file")


class InputFiles:
    def __init__(self, sources: Iterable[Source]) -> None:
        self._places: set[object] = set()
        for source in sources:
            status = source.status()
            self._places.add((status.st_dev, status.st_ino) if status else canonical(source.path))

    def refuse(self, output: Output) -> None:
        """Also where the shell has opened the output, as `>` and `>>` do."""
        status = _status(output)
        is_file = status and stat.S_ISREG(status.st_mode)
        is_stored = isinstance(output, str) and is_address(output)
        if (status and is_file and (status.st_dev, status.st_ino) in self._places) or (
            is_stored and canonical(str(output)) in self._places
        ):
            raise ValueError(
                f"{output_name(output)} is also an input; write the output somewhere else"
            )


def refuse_to_overwrite(inputs: Iterable[Source], *outputs: Output | None) -> None:
    found = [(output, _status(output)) for output in outputs if output]
    files = [status for _, status in found if status and stat.S_ISREG(status.st_mode)]
    _refuse_twice_the_same([output for output, status in found if not status], files)
    # Looking at thousands of inputs takes a while.
    if files or any(isinstance(output, str) and is_address(output) for output, _ in found):
        known = InputFiles(inputs)
        for output, _ in found:
            known.refuse(output)


def suffix_of(output: Output | None) -> str:
    return os.path.splitext(output)[1].lower() if is_path(output) else ""


def is_terminal(output: Output | None) -> bool:
    return bool(getattr(output, "isatty", bool)())


@contextmanager
def writing_to(
    output: Output, may_replace: Callable[[], bool] = lambda: True
) -> Iterator[Callable[[bytes], None]]:
    """A path is compressed as its suffix says.

    Each write is flushed, so that of several files none is renamed while another may fail.
    """
    stream: Any
    with ExitStack() as stack:
        if isinstance(output, str | os.PathLike):
            suffix = suffix_of(output)
            file = stack.enter_context(whole_file(output, may_replace))
            stream = stack.enter_context(packing(file, suffix)) if suffix in COMPRESSORS else file
        else:
            file = stream = output
        is_text = isinstance(stream, io.TextIOBase)

        def write(text: bytes) -> None:
            with blaming(output_name(output)):
                stream.write(text.decode(errors="replace") if is_text else text)
                file.flush()

        yield write
