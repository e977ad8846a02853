"""Opens each input: a file, a member of an archive, or a table. One that fails costs no other."""

import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import IO

from rokade.errors import ReadError
from rokade.formats import read_ahead
from rokade.formats.options import InputOptions
from rokade.formats.plain_text import BlockReader, small_text
from rokade.game.model.block import PADDING, Block, Origin, block_of
from rokade.storage import zstd_frames
from rokade.storage.addresses import without_secrets
from rokade.storage.compression import COMPRESSORS, unpacked
from rokade.storage.sources import DOCUMENTS, KINDS, TEXT_TABLES, Source, is_clutter
from rokade.storage.streams import open_file

_MEMBER = re.compile(r".*\.(zip|(pgn|txt)(\.(zst|gz|bz2|xz))?)", re.IGNORECASE | re.DOTALL)
_MOST_NESTED_ARCHIVES = 2

BlockOrProblem = Block | ReadError


def _problem(name: str, error: Exception, address: str = "") -> ReadError:
    """Each library that unpacks or downloads has errors of its own, with no common base."""
    if isinstance(error, ReadError):
        return error
    if isinstance(error, OSError) and error.strerror:
        return ReadError(name, "cannot-read", without_secrets(error.strerror, address))
    if isinstance(error, NotImplementedError):
        return ReadError(name, "unknown-packing", str(error))
    return ReadError(name, "damaged", without_secrets(str(error), address))


def _reason(error: Exception) -> str:
    """A driver may give no more than the path, with the reason as its cause."""
    cause = error.__cause__ if isinstance(error, FileNotFoundError) else error
    return str(cause or "No such file or directory") or type(error).__name__


class _Input:
    def __init__(self, source: Source, input_options: InputOptions) -> None:
        self._source = source
        is_text = isinstance(source.handle, io.TextIOBase)
        self._options = input_options._replace(encoding="utf-8") if is_text else input_options
        self._members = count()

    def blocks(self) -> Iterator[BlockOrProblem]:
        source = self._source
        origin = Origin(source.ordinal)
        is_given = source.handle is None and not source.folder
        if is_given and os.path.isdir(source.path) and os.access(source.path, os.R_OK):
            yield block_of(b"", source=source.name, origin=origin)
            return
        is_open = False
        try:
            if hasattr(source.handle, "__arrow_c_stream__"):
                from rokade.formats.tables.reading import table_blocks

                blocks = table_blocks(source.handle, ".arrow", source, source.name, self._options)
                yield from (block._replace(origin=origin) for block in blocks)
                return
            with open_file(source) as file:
                is_open = True
                if block := self._small_block(file, origin):
                    yield block
                else:
                    yield from self._with_progress(file)
        except Exception as error:
            if source.remote and not is_open:
                yield ReadError(
                    source.name, "cannot-read", without_secrets(_reason(error), source.path)
                )
            elif source.is_plain and not source.remote and not isinstance(error, OSError):
                raise
            else:
                yield _problem(source.name, error, source.path)

    def _small_block(self, file: IO[bytes], origin: Origin) -> Block | None:
        """Setting up a reader for a file of one game would take longer than replaying it."""
        source = self._source
        if source.start or source.end is not None or source.remote or self._options.encoding:
            return None
        is_on_disk = source.is_plain and not source.is_stream and file.seekable()
        if not is_on_disk or (text := small_text(file)) is None:
            return None
        size = len(text)
        return Block(bytearray(text + PADDING), size, source.name, origin=origin, progress=size)

    def _with_progress(self, file: IO[bytes]) -> Iterator[BlockOrProblem]:
        done = self._source.start
        if done:
            file.seek(done)
        for part in self._contents(file, self._source.name, 0):
            if isinstance(part, Block):
                before, done = done, max(done, file.tell()) if file.seekable() else done + part.size
                part = part._replace(progress=done - before)
            yield part

    def _contents(self, file: IO[bytes], name: str, depth: int) -> Iterator[BlockOrProblem]:
        source, input_options = self._source, self._options
        stem, suffix = os.path.splitext((name if depth else source.file_name).lower())
        if suffix == ".zip":
            yield from self._archive(file, name, depth)
            return
        origin = Origin(source.ordinal, next(self._members))
        start, end = (source.offset, None) if source.overhang else (source.start, source.end)
        if suffix in COMPRESSORS:
            file, suffix = self._unpacked(file, suffix, depth), os.path.splitext(stem)[1]
        if suffix in (".parquet", *TEXT_TABLES):
            from rokade.formats.tables.reading import table_blocks

            blocks = table_blocks(file, suffix, source, name, input_options)
        elif suffix in DOCUMENTS:
            from rokade.formats.documents.opening import document_block

            blocks = iter([document_block(file, name, suffix, input_options.encoding)])
        else:
            yield from BlockReader(file, name, input_options, origin).blocks(start, end)
            return
        yield from (block._replace(origin=origin) for block in blocks)

    def _unpacked(self, file: IO[bytes], suffix: str, depth: int) -> IO[bytes]:
        source, threads = self._source, self._options.threads
        is_on_disk = not (depth or source.is_stream or source.remote) and file.seekable()
        if source.overhang:
            return zstd_frames.unpacked_range(file, source.end, *source.overhang)
        if suffix == ".zst" and threads > 1 and is_on_disk:
            return read_ahead.unpacked_in_parallel(file, self._options)
        return unpacked(file, suffix)

    def _archive(self, file: IO[bytes], name: str, depth: int) -> Iterator[BlockOrProblem]:
        import zipfile

        if depth == _MOST_NESTED_ARCHIVES:
            raise ReadError(name, "nested-archive")
        with zipfile.ZipFile(file) as archive:
            listed = [member for member in archive.infolist() if not is_clutter(member.filename)]
            kinds = (
                [member for member in listed if kind.fullmatch(os.path.basename(member.filename))]
                for kind in (_MEMBER, *KINDS[1:])
            )
            members = next(filter(None, kinds), [])
            for member in members:
                own_name = f"{name}/{member.filename}"
                try:
                    if member.flag_bits & 1:
                        raise ReadError(own_name, "encrypted")
                    with archive.open(member) as stream:
                        yield from self._contents(stream, own_name, depth + 1)
                except Exception as error:
                    yield _problem(own_name, error)
        if not members:
            yield block_of(
                b"", source=name, origin=Origin(self._source.ordinal, next(self._members))
            )


def read_blocks(sources: Iterable[Source], input_options: InputOptions) -> Iterator[BlockOrProblem]:
    """An input's problem comes after those of its games that could be read."""
    for source in sources:
        yield from _Input(source, input_options).blocks()


def member_names(source: Source) -> list[str]:
    """In the order of their origins."""
    blocks = read_blocks([source], InputOptions())
    names = {block.origin.member: block.source for block in blocks if isinstance(block, Block)}
    return [names.get(member, str(member)) for member in range(max(names, default=0) + 1)]
