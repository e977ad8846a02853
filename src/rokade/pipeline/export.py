"""Leads the tables into files or folders, from one process or from a cluster."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from functools import cached_property, partial
from itertools import permutations
from operator import attrgetter
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rokade.dataset.layout import Layout
from rokade.dataset.parquet import ParquetFile
from rokade.dataset.partitions import check_partitioning
from rokade.dataset.parts import Parts, PartsFolder, StagedPart
from rokade.dataset.resume import FINISHED, Checkpoint, RunIdentity, digest
from rokade.dataset.text_tables import TEXT_FORMATS, TextFile
from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import find_sources
from rokade.game.model.block import NOWHERE
from rokade.pipeline.cluster import cluster_steps, refuse_on_cluster
from rokade.pipeline.identity import identity_of
from rokade.pipeline.job import for_worker
from rokade.pipeline.observer import Observer
from rokade.pipeline.outputs import promised_format, refuse_other_name
from rokade.pipeline.run import Numbering, Step
from rokade.pipeline.tables import Batches, TableJob
from rokade.storage.folders import open_folder, staging_beside, unstage
from rokade.storage.output_files import Output, is_folder, is_path, output_name, refuse_to_overwrite
from rokade.storage.sources import Source

Sink = ParquetFile | PartsFolder | TextFile
Load = tuple[Batches, Checkpoint]


def _task(
    table_job: TableJob,
    targets: list[tuple[str, Sequence[str]]],
    source: Source,
    numbering: Numbering,
    number: int,
) -> list[Step[list[list[StagedPart]]]]:
    """It only stages parts. The client puts them in place, so none arrives after its end."""
    writers = [
        Parts(staging, table, keys, number)
        for (staging, keys), table in zip(targets, table_job.tables, strict=True)
    ]
    steps: list[Step[Any]] = []
    for step in table_job.steps([source], numbering=numbering):
        pairs = zip(writers, step.product or (), strict=False)
        steps.append(replace(step, product=[writer.add(batch) for writer, batch in pairs]))
    return [*steps, Step(product=[writer.take()() for writer in writers])]


def _with_checkpoints(steps: Iterable[Step[Batches]], summary: Summary) -> Iterator[Load]:
    for step in steps:
        if step.product:
            yield (
                step.product,
                Checkpoint(step.reached, () if summary.problems else summary.as_tally()),
            )


def _through_what_is_written(
    steps: Generator[Step[Batches], None, None], games: Sink, summary: Summary
) -> Generator[Step[Batches], None, None]:
    """For a run that counts the games in its folder by reading their inputs again."""
    assert isinstance(games, PartsFolder)
    reached = NOWHERE
    with closing(steps):
        for step in steps:
            reached = max(reached, step.reached)
            if step.problem and not step.problem.is_lack_of_games and reached < games.done:
                rows = games.row_count()
                vars(summary).update(vars(Summary()))
                summary.add(games.counted.tally or [("games", "", rows), ("written", "", rows)])
                yield step
                return
            yield step
    if games.done == FINISHED and (rows := games.row_count()) != summary.written:
        raise ValueError(
            f"the folder holds {rows} games, but its inputs give {summary.written}; "
            "remove it and export again"
        )


def format_for(output: Output, asked: str | None) -> str:
    """By default the name says it, and else it is Parquet."""
    known = {"parquet": "Parquet", **TEXT_FORMATS}
    if asked and asked not in known:
        raise ValueError(f"unknown format {asked!r}; choose from {', '.join(known)}")
    promised = promised_format(output)
    return (
        known[asked]
        if asked
        else promised
        if promised and promised in known.values()
        else "Parquet"
    )


class Export:
    def __init__(
        self,
        table_job: TableJob,
        paths: list[Any],
        outputs: list[Output],
        partition_by: Sequence[str],
        resume: bool,
        formats: list[str],
    ) -> None:
        self._formats = formats
        # With codes, every partition would store the words of all the others.
        table_job.tables = [
            table._replace(is_coded=not partition_by and format == "Parquet")
            for table, format in zip(table_job.tables, formats, strict=True)
        ]
        self._table_job = table_job
        self._paths = paths
        self._sources = sources = find_sources(paths)
        self._outputs = outputs
        self._partition_by = partition_by
        self._resume = resume
        refuse_to_overwrite(sources, *outputs)
        places = [Path(output_name(output)).resolve() for output in outputs if is_path(output)]
        if any(place.is_relative_to(other) for place, other in permutations(places, 2)):
            raise ValueError("the games and the moves need a place each, neither inside the other")
        for output, format in zip(outputs, formats, strict=True):
            refuse_other_name(output, format)
            if format != "Parquet" and (partition_by or is_folder(output)):
                raise ValueError(f"a folder of parts holds Parquet, and not {format}")
        if resume and not is_folder(outputs[0]):
            raise ValueError("--resume needs a folder as the output: end its name with a slash")
        if resume and any(source.size() is None and not source.is_remote for source in sources):
            raise ValueError("--resume needs files as input: a pipe cannot be read again")
        check_partitioning([table.schema for table in table_job.tables], partition_by)

    @cached_property
    def _identity(self) -> RunIdentity:
        table_job, job = self._table_job, self._table_job.job
        # Options that are left at their defaults do not count, so that a release may add some.
        given = {
            name: value
            for options in (
                replace(job.options, jobs=None, ignore=tuple(job.options.ignored)),
                job.selection,
            )
            for name, value in asdict(options).items()
            if value != getattr(type(options)(), name)
        }
        columns = {table.name: table.column_names for table in table_job.tables}
        options = [
            given,
            columns,
            table_job.invalid,
            table_job.layout.with_pgn,
            self._partition_by,
        ]
        if table_job.layout[1:] != Layout()[1:] or job.openings:
            options += [table_job.layout, job.openings]
        return identity_of(self._paths, self._sources, digest(options))

    def _sinks(self, stack: ExitStack, observer: Observer, is_shared: bool = False) -> list[Sink]:
        sinks: list[Sink] = []
        threads = self._table_job.job.options.threads
        for output, table, format in zip(
            self._outputs, self._table_job.tables, self._formats, strict=True
        ):
            may_replace = observer.may_replace(output, holds_games=not sinks)
            # Partitions make a folder of the games table, whatever it is called.
            if is_folder(output) or (self._partition_by and not sinks):
                if not is_path(output):
                    raise ValueError("partitions need a folder, and not an open file")
                folder = open_folder(output, stack, self._resume, is_shared)
                parts = PartsFolder(
                    folder, table, self._partition_by, self._identity, self._resume, threads
                )
                sinks.append(stack.enter_context(closing(parts)))
            elif format == "Parquet":
                sinks.append(ParquetFile(output, table, stack, may_replace, threads))
            else:
                sinks.append(TextFile(output, table, stack, may_replace, format))
        return sinks

    def run(self, observer: Observer, scheduler: str | None) -> Summary:
        if scheduler:
            self._run_on_cluster(scheduler, observer)
        else:
            self._run_here(observer)
        return observer.summary

    def _run_here(self, observer: Observer) -> None:
        table_job = self._table_job
        with ExitStack() as stack:
            sinks = self._sinks(stack, observer)
            stored = min((sink.counted for sink in sinks), key=attrgetter("reached"))
            selection = table_job.job.selection
            needs_all = selection.unique or selection.unique_by or selection.limit is not None
            counted = Checkpoint() if needs_all else stored
            observer.summary.add(counted.tally)
            done = [sink.done for sink in sinks]
            steps = table_job.steps(self._sources, done, counted=counted.reached)
            if not counted.tally and done[0] != NOWHERE:
                steps = _through_what_is_written(steps, sinks[0], observer.summary)
            checked = table_job.checked(observer.follow(self._sources, steps))
            for batches, checkpoint in _with_checkpoints(checked, observer.summary):
                for sink, batch in zip(sinks, batches, strict=True):
                    sink.add(batch, checkpoint)
            for sink in sinks:
                sink.finish(is_whole=not observer.summary.problems)

    def _run_on_cluster(self, address: str, observer: Observer) -> None:
        """Tasks write parts. For a single file they are joined here."""
        table_job = self._table_job
        refuse_on_cluster(table_job.job, self._sources, resume=self._resume)
        with ExitStack() as stack:
            sinks = self._sinks(stack, observer, is_shared=True)
            targets = [
                (sink.staging, self._partition_by)
                if isinstance(sink, PartsFolder)
                else (staging_beside(output if is_path(output) else "parts", stack), ())
                for sink, output in zip(sinks, self._outputs, strict=True)
            ]
            table_job.job = for_worker(table_job.job)
            task = partial(_task, table_job, targets)
            steps = cluster_steps(address, self._sources, table_job.job, task, observer)
            try:
                for step in table_job.checked(observer.follow(self._sources, steps)):
                    for sink, (staging, _), parts in zip(
                        sinks, targets, step.product or (), strict=False
                    ):
                        _take_over(sink, staging, parts)
            except BaseException:
                steps.close()
                for sink in sinks:
                    if isinstance(sink, PartsFolder):
                        sink.withdraw()
                raise
            for sink in sinks:
                sink.finish(is_whole=not observer.summary.problems)


def _take_over(sink: Sink, staging: str, parts: list[StagedPart]) -> None:
    if isinstance(sink, PartsFolder):
        sink.admit(parts)
        return
    for part in parts:
        for batch in (
            pq.read_table(pa.BufferReader(unstage(staging, part.file)))
            .cast(sink.schema)
            .to_batches()
        ):
            sink.add(batch, Checkpoint())
