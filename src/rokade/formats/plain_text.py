"""Cuts a stream of bytes into blocks of whole games."""

import codecs
import os
import re
import sys
from collections.abc import Callable, Iterator
from typing import IO

from rokade.errors import ReadError
from rokade.formats.options import InputOptions
from rokade.game.model.batch import Batch
from rokade.game.model.block import NOWHERE, PADDING, SMALL_BLOCK, Block, Origin, block_of
from rokade.limits import MAX_GAME_SIZE
from rokade.pgn.scanner import Scanner
from rokade.storage.decoding import detect
from rokade.storage.zstd_frames import Chunked
from rokade.text.boundaries import LONGEST_BOUNDARY, last_certain_boundary, likely_boundary

# A game that begins this far before the end of what has been read is taken to begin there,
# whatever comes later.
_MARGIN = 1 << 17
_STRETCH = 1 << 15
_HEAD_SIZE = 32  # a format's signature, or a few characters of UTF-16
_RTF = b"{\\rtf"
_PLAIN_HEAD = re.compile(
    rb'(?s)(\xef\xbb\xbf)?((?!%PDF)[\s -~]*|\s*(\[\w+ "|1\. ?[A-Za-z])[^\0].*)'
)
# Where one file was joined to another: UTF-16 among bytes, and bytes among UTF-16.
_UTF16 = re.compile(rb"(?:\xff\xfe|\xfe\xff\0|\0)?(?:[\t-~]\0){8}")
_NOT_UTF16 = re.compile(
    rb'\[[A-Za-z]{3,} "|[a-h][1-8] \d+\. ?[A-Za-z]+[1-8]\s|1\. ?[A-Z]?[a-h][34] [A-Z]?[a-h][56]'
)
# ASCII in the wrong byte order, but for a line and a space that true text repeats.
_SWAPPED_ASCII = "".join(chr(code << 8) for code in range(32, 127) if code not in (0x25, 0x30))
_SWAPPED = re.compile(f"[{_SWAPPED_ASCII}]{{8}}")


def file_encoding(head: bytes, name: str = "") -> str | None:
    """The encoding of a file that is not to be decoded game by game."""
    head = head[:_HEAD_SIZE]
    if head.startswith(_RTF):
        raise ReadError(name, "not-text")
    if _PLAIN_HEAD.fullmatch(head):
        return None
    found = detect(head, "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
    if found is None:
        raise ReadError(name, "not-text")
    return _with_byte_order(found, head) if found.startswith("utf-16") else None


def _with_byte_order(encoding: str, head: bytes) -> str:
    """A codec that passes the byte-order mark through, so that the file can be written back."""
    if encoding in ("utf-16", "utf-32"):
        return encoding + (
            "-be" if head.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "-le"
        )
    return encoding.removesuffix("-sig")


def small_text(file: IO[bytes]) -> bytes | None:
    """All of a short file that needs no decoding. Any other is left where it stood."""
    text = file.read(SMALL_BLOCK)
    is_plain = _PLAIN_HEAD.fullmatch(text, 0, _HEAD_SIZE) and not text.startswith(_RTF)
    if len(text) < SMALL_BLOCK and is_plain and 0 not in text:
        return text
    file.seek(-len(text), os.SEEK_CUR)
    return None


class BlockReader:
    def __init__(
        self,
        stream: IO[bytes],
        name: str,
        input_options: InputOptions,
        origin: Origin = NOWHERE.origin,
    ) -> None:
        raw = getattr(stream, "raw", None)
        self._frames = raw if isinstance(raw, Chunked) else None
        # One read at a time, so that what came before a damaged part is not lost with it.
        self._read_into: Callable[[memoryview], int] = (self._frames or stream).readinto1  # type: ignore[union-attr]
        self._name, self._origin = name, origin
        self._encoding = input_options.encoding and codecs.lookup(input_options.encoding).name
        self._options, self._block_size = input_options, input_options.block_size
        self._decoder: codecs.IncrementalDecoder | None = None
        self._text = bytearray()
        self._offset = 0
        self._left = sys.maxsize
        self._is_first = True
        self._in_overflow = False
        self._trial: Scanner | None = None
        self._read = 0  # bytes of the stream so far

    def blocks(self, start: int = 0, end: int | None = None) -> Iterator[Block]:
        """The stream stands at `start`. If it fails, the whole games before that come first."""
        self._offset, self._read, self._is_first = start, start, start == 0
        self._left = sys.maxsize if end is None else end - start
        try:
            goes_on = start > 0 or self._read_head()
            wanted = self._block_size
            # Room for a whole block would cost a small file more than reading it does.
            goes_on = goes_on and self._fill(min(wanted, SMALL_BLOCK) - 1)
            while goes_on:
                yield from self._cut_already()
                if goes_on := self._fill(wanted):
                    yield from self._whole_games()
                    wanted = max(self._block_size, 2 * len(self._text))
        except Exception as error:
            cause = getattr(error, "cause", "")
            if cut := len(self._text) if cause == "mixed-encodings" else self._cut_before_damage():
                yield self._take(cut)
            raise
        if self._in_overflow:
            yield from self._end_overflow(is_last=True)
        yield self._take(len(self._text), is_last=True)

    def _cut_already(self) -> Iterator[Block]:
        """By the threads that unpack frames."""
        frames = self._frames if not self._decoder and not self._in_overflow else None
        while frames and (text := frames.up_to_boundary()) is not None:
            self._read += len(text)
            self._text = self._text + text if self._text else text
            yield self._take(len(self._text))

    def _read_head(self) -> bool:
        goes_on = self._fill(_HEAD_SIZE, is_head=True)
        head, self._text = bytes(self._text), bytearray()
        self._encoding = (
            _with_byte_order(self._encoding, head)
            if self._encoding
            else file_encoding(head, self._name)
        )
        if self._encoding not in (None, "utf-8"):
            self._decoder = codecs.getincrementaldecoder(self._encoding or "")("replace")
        self._text += head
        self._decode(0, is_last=not goes_on)
        return goes_on

    def _fill(self, size: int, is_head: bool = False) -> bool:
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
            if not is_head:
                self._decode(start, is_last=not count)
        return count > 0

    def _decode(self, start: int, is_last: bool) -> None:
        """What was just read, from `start` on, as far as it is in the file's encoding."""
        text, base = self._text, self._read - start
        self._read += len(text) - start
        junction = None
        if not self._decoder and (zero := text.find(0, start)) >= 0:
            junction = _UTF16.search(text, max(0, zero - 20))
        elif self._encoding and self._encoding.startswith("utf-16"):
            junction = _NOT_UTF16.search(text, start)
        end = junction.start() if junction else None
        if self._decoder:
            characters = self._decoder.decode(text[start:end], is_last and end is None)
            if swapped := _SWAPPED.search(characters):
                characters = characters[: swapped.start()].removesuffix("\ufffe")
                end = start + len(characters.encode(self._encoding or "", "replace"))
            text[start:] = characters.encode()
        elif end is not None:
            del text[end:]
        if end is not None:
            raise ReadError(self._name, "mixed-encodings", f"byte {base + end}")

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
            self._origin,
        )
        self._offset += len(block.file_bytes(text[:size])) if self._decoder else size
        self._is_first = False
        return block

    def _whole_games(self) -> Iterator[Block]:
        if self._in_overflow:
            yield from self._end_overflow(is_last=False)
            return
        size = len(self._text)
        cut = last_certain_boundary(self._text, size, _MARGIN if size > 2 * _MARGIN else size)
        if not cut and size > 2 * _MARGIN:
            cut = self._start_among_plain_games(size - _MARGIN) or self._last_game_start(
                size - _MARGIN
            )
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

    def _on_trial(self, start: int, end: int) -> Batch:
        """With no certain boundary to cut at, games are read to see where they lie."""
        if self._trial is None:
            self._trial = self._options.scanner()
        return self._trial.scan(block_of(self._text[start:end], encoding=self._encoding))

    def _start_among_plain_games(self, before: int) -> int:
        """A stretch of many well-formed games shows that without all the text before it."""
        start = self._text.find(b"\n", before - _STRETCH, before) + 1
        end = self._text.rfind(b"\n", start, before)
        if not 0 < start < end:
            return 0
        batch = self._on_trial(start, end)
        is_plain = len(batch) >= 8 and not batch.loose_games()
        return start + batch.span(len(batch) - 3)[0] if is_plain else 0

    def _last_game_start(self, before: int) -> int:
        batch = self._on_trial(0, len(self._text))
        starts = (batch.span(index)[0] for index in reversed(range(1, len(batch))))
        return next((start for start in starts if start <= before), 0)

    def _cut_before_damage(self) -> int:
        """The last game is left out unless its result shows that it is whole."""
        if self._in_overflow or not self._text:
            return 0
        if re.search(rb"\s(1-0|0-1|1/2-1/2|\*)\s+\Z", self._text[-64:]):
            return len(self._text)
        return self._last_game_start(len(self._text))
