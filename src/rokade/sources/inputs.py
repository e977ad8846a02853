"""Opens each input: a file, a member of an archive, or a table. One that fails costs no other."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import count
from typing import IO

from rokade.compression import COMPRESSORS, unpacked
from rokade.errors import ReadError
from rokade.game.block import Block, Origin, block_of
from rokade.sources.blocks import BlockReader
from rokade.sources.intake import Intake
from rokade.sources.paths import DOCUMENTS, Source, is_clutter, open_file

_MEMBER = re.compile(r".*\.(zip|(pgn|txt)(\.(zst|gz|bz2|xz))?)", re.IGNORECASE | re.DOTALL)
_MOST_NESTED_ARCHIVES = 2

BlockOrProblem = Block | ReadError


def _problem(name: str, error: Exception) -> ReadError:
    """Each library that unpacks has errors of its own, with no base class in common."""
    if isinstance(error, ReadError):
        return error
    if isinstance(error, OSError) and error.strerror:
        return ReadError(name, "cannot-read", error.strerror)
    if isinstance(error, NotImplementedError):
        return ReadError(name, "unknown-packing", str(error))
    return ReadError(name, "damaged", str(error))


class _Input:
    def __init__(self, source: Source, intake: Intake) -> None:
        self._source = source
        self._intake = intake
        self._members = count()

    def blocks(self) -> Iterator[BlockOrProblem]:
        source = self._source
        if os.path.isdir(source.path) and os.access(source.path, os.R_OK):
            yield block_of(b"", source=source.name, origin=Origin(source.ordinal))
            return
        try:
            with open_file(source) as file:
                yield from self._with_progress(file)
        except Exception as error:
            if source.is_plain and not isinstance(error, OSError):
                raise
            yield _problem(source.name, error)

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
        source, suffix = self._source, os.path.splitext(name)[1].lower()
        if suffix == ".zip":
            yield from self._archive(file, name, depth)
            return
        origin = Origin(source.ordinal, next(self._members))
        if suffix == ".parquet" and self._intake.tables:
            from rokade.sources.tables import table_blocks

            blocks = table_blocks(file, source)
        elif suffix in DOCUMENTS:
            from rokade.sources.documents.opening import document_block

            blocks = iter([document_block(file, name, suffix, self._intake.encoding)])
        else:
            stream = unpacked(file, suffix) if suffix in COMPRESSORS else file
            reader = BlockReader(stream, name, self._intake)
            blocks = reader.blocks(source.start, source.end)
        yield from (block._replace(origin=origin) for block in blocks)

    def _archive(self, file: IO[bytes], name: str, depth: int) -> Iterator[BlockOrProblem]:
        import zipfile

        if depth == _MOST_NESTED_ARCHIVES:
            raise ReadError(name, "nested-archive")
        with zipfile.ZipFile(file) as archive:
            listed = [member for member in archive.infolist() if not is_clutter(member.filename)]
            members = [member for member in listed if _MEMBER.fullmatch(member.filename)] or [
                member for member in listed if member.filename.lower().endswith(DOCUMENTS)
            ]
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


def read_blocks(sources: Iterable[Source], intake: Intake) -> Iterator[BlockOrProblem]:
    """An input's problem comes after those of its games that could be read."""
    for source in sources:
        yield from _Input(source, intake).blocks()


def member_names(source: Source) -> list[str]:
    """In the order of their origins."""
    blocks = read_blocks([source], Intake())
    names = {block.origin.member: block.source for block in blocks if isinstance(block, Block)}
    return [names.get(member, str(member)) for member in range(max(names, default=0) + 1)]
