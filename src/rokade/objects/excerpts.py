"""One game's own text, kept so that it can be read again when more of it is asked for."""

import threading
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.explainer import Explainer
from rokade.diagnostics.messages import Messages
from rokade.game.model.batch import Batch
from rokade.game.model.block import RowPlaces, block_of
from rokade.game.model.transcript import Transcript
from rokade.pipeline.job import ReadOptions
from rokade.reading.game_reader import GameReader


class _GameReaders(threading.local):
    def __init__(self) -> None:
        self.idle: list[GameReader] = []


_READERS = _GameReaders()


def replay(batch: Batch, options: ReadOptions) -> list[PlacedDiagnostic]:
    batch.number_from(1, 1, 1)
    options.replayer().run(batch)
    return Explainer(Messages(options.messages)).diagnostics(batch)


class Excerpt(NamedTuple):
    text: bytes
    options: ReadOptions
    moves_at: int = 0  # in a table's row, after the tags from its columns
    transcript: Transcript | None = None  # from the text reader, which minds the surroundings
    start: int = 0  # of `text`, as the transcript counts

    @contextmanager
    def replayed(self) -> Iterator[tuple[Batch, list[PlacedDiagnostic]]]:
        """A batch of this one game."""
        game_reader = _READERS.idle.pop() if _READERS.idle else GameReader(prose=False)
        rows = RowPlaces(array("i", [self.moves_at]), array("i", [len(self.text)]))
        block = block_of(self.text, rows=rows)
        if self.transcript:
            batch = game_reader.batch
            batch.begin(block)
            batch.add(self.transcript.moved(-self.start))
        else:
            batch = game_reader.read(block)
        yield batch, replay(batch, self.options)
        _READERS.idle.append(game_reader)


def excerpt_of(batch: Batch, index: int, options: ReadOptions) -> Excerpt:
    block = batch.block
    start, end = batch.span(index)
    moves_at = max(0, block.rows.moves[index] - start) if block.rows else 0
    return Excerpt(
        bytes(block.text[start:end]),
        options,
        moves_at,
        batch.transcripts.get(index),
        start,
    )
