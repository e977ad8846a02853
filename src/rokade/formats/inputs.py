"""Opens each input and each member of an archive. One that fails costs no other."""

import io
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import partial
from itertools import compress
from typing import IO, NamedTuple

from rokade.errors import ReadError
from rokade.formats import discovery, read_ahead, registry, served
from rokade.formats.options import InputOptions
from rokade.formats.plain_text import small_block
from rokade.formats.registry import OpenInput, format_of, suffix_in
from rokade.game.model.block import Block, Origin
from rokade.storage.compression import COMPRESSORS, SIGNATURES, is_packed, unpacked
from rokade.storage.sources import Source
from rokade.storage.streams import Chunks, blaming_input, chunks_of, on_disk, open_file, stream_of

_MOST_NESTED_ARCHIVES = 2
_CONTENT_ENCODINGS = {"gzip": ".gz", "x-gzip": ".gz", "zstd": ".zst"}
_NO_TABLE_OF_GAMES = ("not-games-table", "moves-table")


class PassedOver(NamedTuple):
    """Files of a folder or an archive that turned out not to be worth reading."""

    origin: Origin
    reason: str
    files: int = 1


Reading = Block | ReadError | PassedOver


def _unpacked_range(file: IO[bytes], name: str, end: int | None, skip: int, more: int) -> Chunks:
    """Unpacks the frames up to `end`, less their first `skip` bytes, with `more` of those after."""
    packed = chunks_of(file, name, -1 if end is None else end - file.tell())
    frames = unpacked(stream_of(packed), ".zst")
    with blaming_input(name):
        skip -= len(frames.read(skip))
    yield from chunks_of(frames, name)
    if more:
        following = unpacked(file, ".zst")
        with blaming_input(name):
            following.read(skip)  # what is left of it: skippable frames hold no text
        yield from chunks_of(following, name, more - skip)


class _Input:
    def __init__(self, source: Source, options: InputOptions) -> None:
        self._source = source
        is_text = isinstance(source.handle, io.TextIOBase)
        self._options = options._replace(encoding="utf-8") if is_text else options
        self._members = 0

    def read(self) -> Iterator[Reading]:
        source = self._source
        if hasattr(source.handle, "__arrow_c_stream__"):
            table = OpenInput(source.handle, source.name, "", source, self._options)
            blocks = registry.IN_MEMORY.read(table)
            yield from (block._replace(origin=Origin(source.ordinal)) for block in blocks)
            return
        file_name = served.file_name_of(source)
        format = format_of(file_name)
        seeks = format.seeks and not is_packed(file_name)
        seeks = seeks or source.start > 0 or bool(source.overhang)
        with open_file(source, seeks) as file:
            if format is registry.TEXT and (block := self._small_block(file)):
                yield block
                return
            done = source.start and file.seek(source.start)
            stream, file_name = self._as_stored(file, file_name)
            self._options = self._options._replace(charset=served.charset_of(source, file_name))
            for part in self._contents(stream, source.name, file_name, 0, stream is not file):
                if isinstance(part, Block):
                    before = done
                    done = max(done, file.tell()) if file.seekable() else done + part.size
                    part = part._replace(progress=done - before)
                yield part

    def _as_stored(self, file: IO[bytes], file_name: str) -> tuple[IO[bytes], str]:
        """Undoes a Content-Encoding. A server may call a stored .gz that, or pack it again."""
        download = self._source.download
        coding = download.headers["content-encoding"].lower() if download else ""
        if coding in ("", "identity"):
            return file, file_name
        if coding not in _CONTENT_ENCODINGS:
            raise ReadError(self._source.name, "unknown-packing", coding)
        stream = io.BufferedReader(unpacked(file, _CONTENT_ENCODINGS[coding]))  # type: ignore[type-var]
        stem, suffix = os.path.splitext(file_name.lower())
        with blaming_input(self._source.name):
            is_undone = suffix in SIGNATURES and not stream.peek(4).startswith(SIGNATURES[suffix])
        return stream, stem if is_undone else file_name

    def _small_block(self, file: IO[bytes]) -> Block | None:
        source, suffix = self._source, self._source.suffix
        is_whole = not source.start and source.end is None and suffix not in COMPRESSORS
        is_on_disk = not (source.is_stream or source.is_remote) and file.seekable()
        if not (is_whole and is_on_disk) or self._options.encoding:
            return None
        is_sought = not source.folder or suffix == ".pgn"
        return small_block(file, source.name, Origin(source.ordinal), is_sought)

    def _contents(
        self, file: IO[bytes], name: str, file_name: str, depth: int, is_unpacked: bool = False
    ) -> Iterator[Reading]:
        format = format_of(file_name)
        with ExitStack() as stack:
            if (packing := os.path.splitext(file_name)[1].lower()) in COMPRESSORS:
                file, is_unpacked = self._unpacked(file, name, packing, depth), True
            if is_unpacked and format.seeks:
                file = stack.enter_context(on_disk(file, name, self._options.most_unpacked))
            if format is registry.ARCHIVE:
                yield from self._archive(file, name, depth)
            else:
                yield from self._blocks(file, name, file_name, depth)

    def _blocks(self, file: IO[bytes], name: str, file_name: str, depth: int) -> Iterator[Reading]:
        source, suffix, format = self._source, suffix_in(file_name), format_of(file_name)
        is_found = bool(depth or source.folder)
        origin = Origin(source.ordinal, self._members)
        self._members += 1
        try:
            for block in format.read(OpenInput(file, name, suffix, source, self._options)):
                yield block._replace(origin=origin, is_sought=not is_found or suffix == ".pgn")
        except ReadError as error:
            if not is_found or error.cause not in _NO_TABLE_OF_GAMES:
                raise
            yield PassedOver(origin, "no-moves")

    def _unpacked(self, file: IO[bytes], name: str, suffix: str, depth: int) -> IO[bytes]:
        source = self._source
        is_on_disk = not (depth or source.is_stream or source.is_remote) and file.seekable()
        if source.overhang:
            return stream_of(_unpacked_range(file, name, source.end, *source.overhang))
        if suffix == ".zst" and is_on_disk:
            return read_ahead.unpacked_from_disk(file, name, self._options)
        return unpacked(file, suffix)

    def _archive(self, file: IO[bytes], name: str, depth: int) -> Iterator[Reading]:
        import zipfile

        if depth == _MOST_NESTED_ARCHIVES:
            raise ReadError(name, "nested-archive")
        with blaming_input(name):
            archive = zipfile.ZipFile(file)

        def open_member(member: zipfile.ZipInfo) -> IO[bytes]:
            if member.flag_bits & 1:
                raise ReadError(f"{name}/{member.filename}", "encrypted")
            with blaming_input(f"{name}/{member.filename}"):
                return archive.open(member)

        members = [
            (f"{name}/{member.filename}", member.filename, partial(open_member, member))
            for member in archive.infolist()
        ]
        passed_over: Counter[str] = Counter()
        chosen = list(compress(members, discovery.choose(members, [], passed_over)))
        origin = Origin(self._source.ordinal, self._members)
        yield from (PassedOver(origin, *entry) for entry in passed_over.items())
        for full_name, path, open_it in chosen:
            try:
                with open_it() as stream:
                    yield from self._contents(stream, full_name, path, depth + 1)
            except ReadError as error:
                yield error
        if not chosen and not (depth or self._source.folder):
            yield ReadError(name, "no-game-in-archive" if passed_over else "no-games")


def read_blocks(sources: Iterable[Source], options: InputOptions) -> Iterator[Reading]:
    """An input's problem comes after those of its games that could be read."""
    for source in sources:
        try:
            yield from _Input(source, options).read()
        except ReadError as error:
            yield error


def member_names(source: Source) -> list[str]:
    """Returns the names of an archive's members, in the order of their origins."""
    blocks = read_blocks([source], InputOptions())
    names = {block.origin.member: block.source for block in blocks if isinstance(block, Block)}
    return [names.get(member, str(member)) for member in range(max(names, default=0) + 1)]
