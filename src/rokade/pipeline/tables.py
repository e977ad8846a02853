"""The pipeline with Arrow batches as its product."""

import threading
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

import pyarrow as pa

from rokade.dataset.layout import Layout
from rokade.dataset.rows import Rows
from rokade.dataset.schema import Table
from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.formats.discovery import find_sources
from rokade.game.model.batch import Batch
from rokade.game.model.block import NOWHERE, Reached
from rokade.pipeline.job import job_with
from rokade.pipeline.observer import InvalidGameError, Observer
from rokade.pipeline.openings import read_openings
from rokade.pipeline.run import Numbering, Run, Step, all_blocks, games_up_to
from rokade.reports.terminal import plain_line
from rokade.storage.sources import Paths, Source

INVALID_CHOICES = ("keep", "skip", "fail")
BLOCK_SIZE = 1 << 20  # more than usual, since each block makes its dictionaries anew

T = TypeVar("T")
Batches = list[pa.RecordBatch]


class _Tables(threading.local):
    def __init__(self, tables: Sequence[Table], layout: Layout) -> None:
        self.rows = [Rows(table, layout) for table in tables]

    def take(self) -> Batches:
        return [rows.take() for rows in self.rows]


class TableJob:
    def __init__(
        self,
        tables: Sequence[Table],
        invalid: str,
        layout: Layout,
        openings: Paths | None,
        options: Mapping[str, Any],
        pictures: bool = False,
    ) -> None:
        if invalid not in INVALID_CHOICES:
            raise ValueError(f"invalid must be one of {', '.join(INVALID_CHOICES)}")
        self.tables = tables
        if openings is None and any(table.needs("openings") for table in tables):
            raise ValueError("the opening columns need --openings, with a table of named openings")
        describe = any(table.needs("san") for table in self.tables)
        self.job = job_with(
            options,
            describe=describe,
            # A row for each ply takes many times the room of its text.
            block_size=BLOCK_SIZE // (1 + any(table.name == "moves" for table in tables)),
            skip_invalid=invalid == "skip",
            pictures=pictures,
            openings=None if openings is None else read_openings(openings),
        )
        self.invalid = invalid
        self.layout = layout

    def steps(
        self,
        sources: Sequence[Source],
        done: Sequence[Reached] = (NOWHERE, NOWHERE),
        numbering: Numbering | None = None,
        counted: Reached = NOWHERE,
    ) -> Generator[Step[Batches], None, None]:
        """Each table leaves out the games up to its entry in `done`.

        Those up to `counted` are not even replayed.
        """
        tables = _Tables(self.tables, self.layout)

        def work(batch: Batch, diagnostics: list[PlacedDiagnostic]) -> None:
            for rows, reached in zip(tables.rows, done, strict=False):
                rows.add(batch, diagnostics, games_up_to(reached, batch))

        left = [source for source in sources if source.ordinal >= counted.origin.file]
        return Run(self.job, work, numbering, tables.take, counted).steps(
            all_blocks(left, self.job)
        )

    def reader(self, paths: Paths) -> pa.RecordBatchReader:
        sources = find_sources(paths)
        steps = self.checked(Observer().follow(sources, self.steps(sources)))
        found = (step.product[0] for step in steps if step.product and step.product[0].num_rows)
        return pa.RecordBatchReader.from_batches(self.tables[0].schema, found)

    def checked(self, steps: Iterable[Step[T]]) -> Iterator[Step[T]]:
        for step in steps:
            if self.invalid == "fail" and any(name == "invalid" for name, _, _ in step.tally):
                errors = (
                    placed for placed in step.diagnostics if placed.diagnostic.severity == "error"
                )
                raise InvalidGameError(
                    plain_line(next(errors, step.diagnostics[0]), self.job.say).rstrip()
                )
            yield step
