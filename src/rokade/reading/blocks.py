"""Cuts a stream of bytes into blocks of whole games."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import IO, BinaryIO

from rokade.limits import MAX_GAME_SIZE
from rokade.reading.block import PADDING, Block, block_of
from rokade.reading.boundaries import LONGEST_BOUNDARY, last_certain_boundary, likely_boundary
from rokade.reading.decoding import detect
from rokade.reading.scanner import Batch
from rokade.reading.sources import ReadError, Source, open_file, unpack_file

BLOCK_SIZE = 1 << 20
# A game that begins this far before the end of what has been read is taken to begin there,
# whatever comes later.
_MARGIN = 1 << 17
_HEAD_SIZE = 4096
_BEGINS_AS_PGN = re.compile(rb'(\xef\xbb\xbf)?\s*(\[\w+ "[^\0]|1\. ?[A-Za-z][^\0])')
_NOT_ASCII_TEXT = re.compile(rb"[\0\x80-\xff]")
_DOCUMENT = re.compile(rb"%PDF-|{\\rtf")


class NotTextError(Exception):
    pass


def file_encoding(head: bytes) -> str | None:
    """The encoding of a file that is not to be decoded game by game."""
    if _DOCUMENT.match(head):
        raise NotTextError
    if _BEGINS_AS_PGN.match(head) or not _NOT_ASCII_TEXT.search(head):
        return None
    found = detect(head, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    if found is None:
        raise NotTextError
    return _with_byte_order(found, head) if found.startswith("utf-16") else None


def _with_byte_order(encoding: str, head: bytes) -> str:
    """A codec that passes the byte-order mark through, so that the file can be written back."""
    if encoding in ("utf-16", "utf-32"):
        return encoding + (
            "-be" if head.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "-le"
        )
    return encoding.removesuffix("-sig")


class BlockReader:
    def __init__(
        self,
        stream: IO[bytes],
        name: str,
        encoding: str | None = None,
        block_size: int = BLOCK_SIZE,
    ) -> None:
        # One read at a time, so that what came before a damaged part is not lost with it.
        self._read_into: Callable[[memoryview], int] = stream.readinto1  # type: ignore[attr-defined]
        self._name = name
        self._encoding = encoding and codecs.lookup(encoding).name
        self._block_size = block_size
        self._decoder: codecs.IncrementalDecoder | None = None
        self._text = bytearray()
        self._offset = 0
        self._left = sys.maxsize
        self._is_first = True
        self._in_overflow = False
        self._trial: Batch | None = None

    def blocks(self, start: int = 0, end: int | None = None) -> Iterator[Block]:
        """The stream stands at `start`. If it fails, the whole games before that come first."""
        self._offset, self._is_first = start, start == 0
        self._left = sys.maxsize if end is None else end - start
        try:
            goes_on = start > 0 or self._read_head()
            wanted = self._block_size
            while goes_on and self._fill(wanted):
                yield from self._whole_games()
                wanted = max(self._block_size, 2 * len(self._text))
        except NotTextError:
            raise
        except Exception:
            if cut := self._cut_before_damage():
                yield self._take(cut)
            raise
        if self._in_overflow:
            yield from self._end_overflow(is_last=True)
        yield self._take(len(self._text), is_last=True)

    def _read_head(self) -> bool:
        goes_on = self._fill(_HEAD_SIZE)
        head = bytes(self._text[:_HEAD_SIZE])
        self._encoding = (
            _with_byte_order(self._encoding, head) if self._encoding else file_encoding(head)
        )
        if self._encoding not in (None, "utf-8"):
            self._decoder = codecs.getincrementaldecoder(self._encoding or "")("replace")
            self._text = bytearray(self._decoder.decode(self._text, not goes_on).encode())
        return goes_on

    def _fill(self, size: int) -> bool:
        """False at the end of the stream."""
        filled = len(self._text)
        text = bytearray(max(size, filled) + len(PADDING))
        text[:filled] = self._text
        start, count = filled, 1
        try:
            with memoryview(text) as view:
                while filled < size and count:
                    count = self._read_into(view[filled : min(size, filled + self._left)]) or 0
                    filled += count
                    self._left -= count
        finally:
            # A traceback may still hold a view of `text`, which then cannot be shortened.
            self._text = text[:filled] if filled < size else text
            del self._text[filled:]
            if self._decoder:
                self._text[start:] = self._decoder.decode(self._text[start:], not count).encode()
        return count > 0

    def _take(self, size: int, is_last: bool = False, is_overflow: bool = False) -> Block:
        text, self._text = self._text, self._text[size:]
        text[size:] = PADDING
        block = Block(
            text,
            size,
            self._name,
            self._offset,
            self._encoding,
            self._is_first,
            is_last,
            is_overflow,
        )
        self._offset += len(block.file_bytes(text[:size])) if self._decoder else size
        self._is_first = False
        return block

    def _whole_games(self) -> Iterator[Block]:
        if self._in_overflow:
            yield from self._end_overflow(is_last=False)
            return
        size = len(self._text)
        cut = last_certain_boundary(self._text, size)
        if not cut and size > 2 * _MARGIN:
            cut = self._last_game_start(size - _MARGIN)
        if not cut and size > MAX_GAME_SIZE + 2 * _MARGIN:
            start = len(self._text) - len(self._text.lstrip())
            cut = likely_boundary(self._text, min(start, _MARGIN) + MAX_GAME_SIZE, size)
            self._in_overflow = cut is None
            cut = cut or size - LONGEST_BOUNDARY
        if cut:
            yield self._take(cut)

    def _end_overflow(self, is_last: bool) -> Iterator[Block]:
        size = len(self._text)
        cut = likely_boundary(self._text, 0, size)
        self._in_overflow = cut is None
        yield self._take(
            cut or (size if is_last else max(0, size - LONGEST_BOUNDARY)),
            is_last and not cut,
            is_overflow=True,
        )

    def _last_game_start(self, before: int) -> int:
        """With no certain boundary to cut at, the games are read on trial to see where they lie."""
        if self._trial is None:
            self._trial = Batch()
        self._trial.scan(block_of(self._text, encoding=self._encoding))
        starts = (self._trial.span(index)[0] for index in reversed(range(1, len(self._trial))))
        return next((start for start in starts if start <= before), 0)

    def _cut_before_damage(self) -> int:
        """The last game is left out unless its result shows that it is whole."""
        if self._in_overflow:
            return 0
        if re.search(rb"\s(1-0|0-1|1/2-1/2|\*)\s+\Z", self._text[-64:]):
            return len(self._text)
        return self._last_game_start(len(self._text))


def read_blocks(source: Source, encoding: str | None, block_size: int) -> Iterator[Block]:
    """Raises `ReadError`, after the games that could be read."""
    if os.path.isdir(source.path) and os.access(source.path, os.R_OK):
        yield block_of(b"", source=source.name)
        return
    try:
        with open_file(source) as file:
            yield from _blocks_in(source, file, encoding, block_size)
    except NotTextError:
        raise ReadError(source.name, "not-text") from None
    except OSError as error:
        cause = "cannot-read" if error.strerror else "damaged"
        raise ReadError(source.name, cause, error.strerror or str(error)) from error
    except Exception as error:
        if source.is_plain:
            raise
        # Each library that unpacks has errors of its own, with no base class in common.
        raise ReadError(source.name, "damaged", str(error)) from error


def _blocks_in(
    source: Source, file: BinaryIO, encoding: str | None, block_size: int
) -> Iterator[Block]:
    done = source.start
    if done:
        file.seek(done)
    is_empty = True
    for name, stream in unpack_file(source, file):
        is_empty = False
        for block in BlockReader(stream, name, encoding, block_size).blocks(
            source.start, source.end
        ):
            before, done = done, max(done, file.tell()) if file.seekable() else done + block.size
            yield block._replace(progress=done - before)
    if is_empty:
        yield block_of(b"", source=source.name)
