"""Cuts PGN and other plain text into blocks of whole games."""

import os
from collections.abc import Iterator
from typing import IO

from rokade.errors import ReadError
from rokade.formats.game_chunks import game_chunks
from rokade.formats.options import InputOptions
from rokade.formats.registry import OpenInput
from rokade.game.model.batch import Batch
from rokade.game.model.block import PADDING, SMALL_BLOCK, Block, Origin, block_of
from rokade.limits import MAX_GAME_SIZE
from rokade.notation.patterns import byte_pattern
from rokade.pgn.cuts import LONGEST_BOUNDARY, last_certain_boundary
from rokade.reading.game_reader import GameReader
from rokade.storage.decoding import Decoder, is_plain_utf8
from rokade.storage.streams import blaming_input
from rokade.text.boundaries import likely_boundary

# A game that begins this far before the end of what has been read is taken to begin there,
# whatever comes later.
_MARGIN = 1 << 17
_STRETCH = 1 << 15
_LEAST_FOR_TRIAL = 6 * _MARGIN  # so that a stretch on trial adds little to reading the block


def small_block(file: IO[bytes], name: str, origin: Origin, is_sought: bool) -> Block | None:
    """Reads all of a short file that needs no decoding. Any other is left where it stood.

    Setting up a reader for a file of one game would take longer than replaying it.
    """
    with blaming_input(name):
        text = file.read(SMALL_BLOCK)
    if len(text) < SMALL_BLOCK and is_plain_utf8(text):
        size = len(text)
        return Block(
            bytearray(text + PADDING), size, name, origin=origin, progress=size, is_sought=is_sought
        )
    file.seek(-len(text), os.SEEK_CUR)
    return None


def read(file: OpenInput) -> Iterator[Block]:
    source = file.source
    start = source.offset if source.overhang else source.start
    most = -1 if source.overhang or source.end is None else source.end - start
    chunks = game_chunks(file.file, file.name, file.options.block_size, most)
    return BlockReader(chunks, file.name, file.options, start).blocks()


class BlockReader:
    def __init__(
        self, chunks: Iterator[bytes | bytearray], name: str, options: InputOptions, offset: int = 0
    ) -> None:
        self._decoder = Decoder(chunks, name, options.encoding, options.charset)
        self._name = name
        self._options = options
        self._text = bytearray()
        self._offset = offset
        self._is_first = offset == 0
        self._in_overflow = False
        self._reach = _MARGIN
        self._trial: GameReader | None = None

    def blocks(self) -> Iterator[Block]:
        """If the file fails, the whole games before that come first."""
        wanted = self._options.block_size
        # Once it has freed this much, glibc keeps the blocks' memory instead of clearing it anew.
        bytes(4 * wanted)
        try:
            for chunk in self._decoder.chunks(self._is_first):
                if isinstance(chunk, bytearray) and not self._in_overflow:
                    self._text = self._text + chunk if self._text else chunk
                    yield self._take(len(self._text))
                    continue
                self._text += chunk
                if len(self._text) >= wanted:
                    yield from self._whole_games()
                    wanted = max(self._options.block_size, 2 * len(self._text))
        except ReadError as error:
            is_whole = error.cause == "mixed-encodings"
            if cut := len(self._text) if is_whole else self._cut_before_damage():
                yield self._take(cut)
            raise
        if self._in_overflow:
            yield from self._end_overflow(is_last=True)
        yield self._take(len(self._text), is_last=True)

    def _take(self, size: int, is_last: bool = False, is_overflow: bool = False) -> Block:
        text, self._text = self._text, self._text[size:]
        text[size:] = PADDING
        encoding = self._decoder.take(size)
        block = Block(
            text, size, self._name, self._offset, encoding, self._is_first, is_last, is_overflow
        )
        self._offset += encoding.size_of(text, 0, size)
        self._is_first = False
        return block

    def _whole_games(self) -> Iterator[Block]:
        if self._in_overflow:
            yield from self._end_overflow(is_last=False)
            return
        size = len(self._text)
        cut = last_certain_boundary(self._text, size, self._reach if size > 2 * _MARGIN else size)
        # A search in vain takes longer than a trial, so the next one gives up sooner.
        self._reach = _MARGIN if cut else _MARGIN // 16
        if not cut and size >= _LEAST_FOR_TRIAL:
            cut = self._start_near(size - _MARGIN) or self._last_game_start(size - _MARGIN)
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
            self._trial = self._options.game_reader()
        return self._trial.read(block_of(self._text[start:end]))

    def _start_near(self, before: int) -> int:
        """A stretch with many games shows where they begin, without all the text before it."""
        for reach in (_STRETCH, 4 * _STRETCH):
            start = self._text.find(b"\n", max(0, before - reach), before) + 1
            end = self._text.rfind(b"\n", start, before)
            if 0 < start < end and len(batch := self._on_trial(start, end)) >= 8:
                return start + batch.span(len(batch) - 4)[1 if batch.loose_games() else 0]
        return 0

    def _last_game_start(self, before: int) -> int:
        batch = self._on_trial(0, len(self._text))
        for index in reversed(range(len(batch))):
            start = batch.span(index)[0]
            if index and start <= before:
                return start if start - batch.span(index - 1)[1] < 4 else batch.span(index - 1)[1]
        # Far from any game, a line's end will do.
        is_far = not len(batch) or not batch.span(0)[0] <= before <= batch.span(0)[1] + _MARGIN
        return (
            self._text.rfind(b"\n", 0, before - _MARGIN // 2) + 1
            if is_far and before > _MARGIN
            else 0
        )

    def _cut_before_damage(self) -> int:
        """The last game is left out unless its result shows that it is whole."""
        if self._in_overflow or not self._text:
            return 0
        if byte_pattern(r"\s<pgn.RESULT>\s+\Z").search(self._text[-64:]):
            return len(self._text)
        return self._last_game_start(len(self._text))
