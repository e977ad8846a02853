"""The pipeline with Arrow batches as its product."""

import threading
from collections.abc import Generator, Iterable, Iterator, Mapping, Sequence
from typing import Any

import pyarrow as pa

from rokade.dataset.columns import Rows
from rokade.dataset.games import add_games
from rokade.dataset.plies import add_plies
from rokade.dataset.schema import TABLES, chosen_schemas
from rokade.diagnostics.diagnostic import Notice
from rokade.pipeline.job import job_with
from rokade.pipeline.observer import InvalidGameError
from rokade.pipeline.run import Numbering, Run, Step, all_blocks
from rokade.reading.scanner import Batch
from rokade.reading.sources import Source
from rokade.replay.selection import choices
from rokade.writing.terminal import plain_line

INVALID_CHOICES = ("keep", "skip", "fail")
_NEED_SAN = {"moves_san", "san", "is_check"}

Batches = list[pa.RecordBatch]


class _Tables(threading.local):
    def __init__(self, schemas: Mapping[str, pa.Schema]) -> None:
        self.rows = {name: Rows(TABLES[name], schema) for name, schema in schemas.items()}

    def take(self) -> Batches:
        return [rows.take() for rows in self.rows.values()]


class Tabulation:
    def __init__(
        self,
        tables: Sequence[str],
        columns: Sequence[str] | None,
        invalid: str,
        with_pgn: bool,
        options: Mapping[str, Any],
        pictures: bool = False,
    ) -> None:
        if invalid not in INVALID_CHOICES:
            raise ValueError(f"invalid must be one of {', '.join(INVALID_CHOICES)}")
        self.schemas = chosen_schemas(tables, columns and choices(columns))
        describe = any(_NEED_SAN.intersection(schema.names) for schema in self.schemas.values())
        self.job = job_with(
            options, describe=describe, skip_invalid=invalid == "skip", pictures=pictures
        )
        self.invalid = invalid
        self.with_pgn = with_pgn

    def steps(
        self,
        sources: Sequence[Source],
        done: Sequence[tuple[int, int]] = ((0, 0), (0, 0)),
        numbering: Numbering | None = None,
    ) -> Generator[Step[Batches], None, None]:
        """Each table leaves out the games up to its entry in `done`."""
        tables = _Tables(self.schemas)

        def work(batch: Batch, notices: list[Notice]) -> None:
            for (name, rows), (ordinal, game) in zip(tables.rows.items(), done, strict=False):
                first = game - batch.first_game + 1 if batch.block.ordinal == ordinal else 0
                first = (
                    len(batch) if batch.block.ordinal < ordinal else max(0, min(first, len(batch)))
                )
                if name == "games":
                    add_games(rows, batch, notices, first, self.with_pgn)
                else:
                    add_plies(rows, batch, first)

        return Run(self.job, work, numbering, tables.take).steps(all_blocks(sources, self.job))

    def checked(self, steps: Iterable[Step[Batches]]) -> Iterator[Step[Batches]]:
        for step in steps:
            if self.invalid == "fail" and any(name == "invalid" for name, _, _ in step.tally):
                errors = (
                    notice for notice in step.notices if notice.diagnostic.severity == "error"
                )
                raise InvalidGameError(
                    plain_line(next(errors, step.notices[0]), self.job.say).rstrip()
                )
            yield step
