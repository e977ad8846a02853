"""Leads the tables into files or folders, from one process or from a cluster."""

import os
import shutil
from collections import deque
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import asdict, replace
from functools import partial
from operator import attrgetter
from pathlib import Path

import pyarrow.parquet as pq

from rokade.dataset.parquet import ROW_GROUP_BYTES, ParquetFile
from rokade.dataset.parts import Parts, PartsFolder, Record, check_partitioning, digest
from rokade.pipeline.cluster import cluster_steps, refuse_on_cluster
from rokade.pipeline.job import for_worker
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import Numbering, Step
from rokade.pipeline.tables import Batches, Tabulation
from rokade.reading.sources import Source
from rokade.writing.files import blaming, refuse_to_overwrite

Destination = str | os.PathLike[str]
Sink = ParquetFile | PartsFolder


def is_folder(path: Destination) -> bool:
    return os.fspath(path).endswith(("/", os.sep)) or os.path.isdir(path)


def _task(
    tabulation: Tabulation,
    targets: list[tuple[Path, Sequence[str]]],
    source: Source,
    numbering: Numbering,
    number: int,
) -> list[Step[Batches]]:
    """Run twice, it writes the same parts under the same names."""
    schemas = tabulation.schemas.values()
    writers = [
        Parts(folder, schema, keys, number)
        for (folder, keys), schema in zip(targets, schemas, strict=True)
    ]
    steps = []
    for step in tabulation.steps([source], numbering=numbering):
        for writer, batch in zip(writers, step.product or (), strict=False):
            writer.add(batch)
        steps.append(replace(step, product=None))
    for writer in writers:
        writer.flush()
    return steps


def _pour(steps: Iterable[Step[Batches]], sinks: list[Sink]) -> None:
    for step in steps:
        for sink, batch in zip(sinks, step.product or (), strict=False):
            sink.add(batch, step.reached)


def _pour_alongside(steps: Iterable[Step[Batches]], sinks: list[Sink]) -> None:
    """Replay goes on while a row group is encoded, until the next one is ready."""
    waiting: list[Step[Batches]] = []
    size = 0
    with ThreadPoolExecutor(1) as encoder:
        pouring = encoder.submit(_pour, [], sinks)
        for step in filter(attrgetter("product"), steps):
            waiting.append(step)
            size += sum(batch.get_total_buffer_size() for batch in step.product or ())
            if pouring.done() or size >= ROW_GROUP_BYTES:
                pouring.result()
                pouring, waiting, size = encoder.submit(_pour, waiting, sinks), [], 0
        pouring.result()
    _pour(waiting, sinks)


class Export:
    def __init__(
        self,
        tabulation: Tabulation,
        sources: list[Source],
        outputs: list[Destination],
        partition_by: Sequence[str],
        resume: bool,
    ) -> None:
        self._tabulation = tabulation
        self._sources = sources
        self._outputs = outputs
        self._partition_by = partition_by
        self._resume = resume
        refuse_to_overwrite(sources, *outputs)
        first, *others = (Path(output).resolve() for output in outputs)
        if any(first.is_relative_to(other) or other.is_relative_to(first) for other in others):
            raise ValueError("the games and the moves need a place each, neither inside the other")
        if resume and not is_folder(outputs[0]):
            raise ValueError("--resume needs a folder as the output: end its name with a slash")
        if resume and any(source.size() is None for source in sources):
            raise ValueError("--resume needs files as input: a pipe cannot be read again")
        check_partitioning(tabulation.schemas.values(), partition_by)

    def _fresh_record(self) -> Record:
        tabulation, job = self._tabulation, self._tabulation.job
        inputs = [
            (
                source.name,
                source.size(),
                os.path.exists(source.path) and os.stat(source.path).st_mtime_ns,
            )
            for source in self._sources
        ]
        # Options that are left at their defaults do not count, so that a release may add some.
        given = {
            name: value
            for options in (
                replace(job.reading, jobs=None, ignore=tuple(job.reading.ignored)),
                job.selection,
            )
            for name, value in asdict(options).items()
            if value != getattr(type(options)(), name)
        }
        columns = {name: schema.names for name, schema in tabulation.schemas.items()}
        options = [given, columns, tabulation.invalid, tabulation.with_pgn, self._partition_by]
        return Record(digest(inputs), digest(options))

    def _sinks(self, stack: ExitStack) -> list[Sink]:
        sinks: list[Sink] = []
        for output, schema in zip(self._outputs, self._tabulation.schemas.values(), strict=True):
            # Partitions make a folder of the games table, whatever it is called.
            if is_folder(output) or (self._partition_by and not sinks):
                sinks.append(
                    PartsFolder(
                        Path(output), schema, self._partition_by, self._fresh_record(), self._resume
                    )
                )
            else:
                sinks.append(ParquetFile(output, schema, stack))
        return sinks

    def run(self, observer: Observer) -> None:
        tabulation = self._tabulation
        with ExitStack() as stack:
            sinks = self._sinks(stack)
            steps = tabulation.steps(self._sources, [sink.done for sink in sinks])
            checked = tabulation.checked(observer.follow(self._sources, steps))
            if tabulation.job.reading.threads == 1:
                _pour(checked, sinks)
            else:
                _pour_alongside(checked, sinks)
            for sink in sinks:
                sink.finish()

    def run_on_cluster(self, address: str, observer: Observer) -> None:
        """Tasks write parts. For a single file they go to a hidden folder, and are joined here."""
        tabulation = self._tabulation
        refuse_on_cluster(tabulation.job, self._sources, resume=self._resume)
        with ExitStack() as stack:
            sinks = self._sinks(stack)
            targets = [
                (sink.folder.resolve(), self._partition_by)
                if isinstance(sink, PartsFolder)
                else (_workshop(output, stack), ())
                for sink, output in zip(sinks, self._outputs, strict=True)
            ]
            tabulation.job = for_worker(tabulation.job)
            steps = cluster_steps(
                address, self._sources, tabulation.job, partial(_task, tabulation, targets)
            )
            deque(tabulation.checked(observer.follow(self._sources, steps)), maxlen=0)
            for sink, (folder, _), schema in zip(
                sinks, targets, tabulation.schemas.values(), strict=True
            ):
                for part in sorted(folder.glob("part-*")) if isinstance(sink, ParquetFile) else ():
                    for batch in pq.ParquetFile(part).read().cast(schema).to_batches():
                        sink.add(batch, sink.done)
                sink.finish()


def _workshop(output: Destination, stack: ExitStack) -> Path:
    folder = Path(output).resolve().with_name(f".parts-{os.urandom(4).hex()}")
    with blaming(output):
        folder.mkdir()
    stack.callback(shutil.rmtree, folder, ignore_errors=True)
    return folder
