"""A folder of Parquet parts."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from rokade.dataset.parquet import encoded, encoders
from rokade.dataset.partitions import PartitionNames, partitioned
from rokade.dataset.resume import (
    FINISHED,
    RECORD_VERSION,
    Checkpoint,
    Record,
    RunIdentity,
    checkpoint_in,
    reached_earlier,
    record_named,
)
from rokade.dataset.schema import Table
from rokade.game.model.block import Reached
from rokade.storage.folders import AnyFolder, stage
from rokade.storage.output_files import TEMPORARY_SUFFIX
from rokade.workers import Workers

PART_BYTES = 64 << 20  # in memory
_PART = re.compile(r"(.*/)?part-(\d+)-(\d+)\.parquet")


class StagedPart(NamedTuple):
    file: str  # in the staging folder
    partition: str
    name: str


class Parts:
    """Takes record batches, and stages a part for each partition whenever enough have come."""

    def __init__(
        self, staging: str, table: Table, partition_by: Sequence[str], task: int = 0
    ) -> None:
        self.count = 0
        self.checkpoint = Checkpoint()
        self._staging = staging
        self._table = table
        self._keys = [name for name in dict.fromkeys(partition_by) if name in table.column_names]
        self._task = task
        self._batches: list[pa.RecordBatch] = []
        self._size = 0

    def is_full_with(self, batch: pa.RecordBatch) -> bool:
        self._batches.append(batch)
        self._size += batch.get_total_buffer_size()
        return self._size >= PART_BYTES

    def add(self, batch: pa.RecordBatch) -> list[StagedPart]:
        """If there are parts, they hold all that was added."""
        return self.take()() if self.is_full_with(batch) else []

    def take(self, even_if_empty: bool = False) -> Callable[[], list[StagedPart]]:
        """The work of staging all that was added, which any thread may do."""
        rows = pa.Table.from_batches(self._batches, self._table.batch_schema)
        self._batches, self._size = [], 0
        if not rows.num_rows and not even_if_empty:
            return list
        name = f"part-{self._task:05}-{self.count:06}.parquet"
        self.count += 1
        footer = self.checkpoint.as_metadata()
        return lambda: [
            StagedPart(self._staged(part_rows, footer), folder, name)
            for folder, part_rows in partitioned(rows, self._keys)
        ]

    def _staged(self, rows: pa.Table, footer: dict[str, str]) -> str:
        table = self._table._replace(column_names=rows.schema.names)
        return stage(self._staging, encoded(rows, table, footer))


class PartsFolder:
    """Parts count only once the record says so; a resumed run removes those that do not.

    The record never passes an input that has failed, so that one is tried again.
    """

    def __init__(
        self,
        folder: AnyFolder,
        table: Table,
        partition_by: Sequence[str],
        identity: RunIdentity,
        resume: bool,
        threads: int = 1,
    ) -> None:
        self._encoders: Workers[tuple[list[StagedPart], Checkpoint, int]] = encoders(threads)
        self.staging = folder.staging
        self._folder = folder
        self._files: list[str] = []
        self._record = self._open(identity, resume)
        self._names = PartitionNames(self._files)
        self._parts = Parts(folder.staging, table, partition_by)
        self._parts.count = self._record.parts
        self.done = self._record.done
        last = max(self._files, key=lambda name: name.rpartition("/")[2], default=None)
        self.counted = checkpoint_in(folder, last) if last else Checkpoint()

    def _refuse_if_filled(self, names: list[str], has_record: bool) -> None:
        if any(name.endswith(".parquet") for name in names):
            advice = (
                "pass --resume to finish it, or remove it"
                if has_record
                else "remove it or choose another"
            )
            raise ValueError(f"{self._folder.name} already holds a dataset; {advice}")

    def _open(self, identity: RunIdentity, resume: bool) -> Record:
        names = sorted(self._folder.files())
        records = {record: name for name in names if (record := record_named(name))}
        found = max(records, key=lambda record: (record.version, record.done), default=None)
        if not (resume and found):
            self._refuse_if_filled(names, bool(found))
        parts = {name: int(part[3]) for name in names if (part := _PART.fullmatch(name))}
        record = Record(identity.inputs, identity.options)
        if found and resume:
            record = self._resumed(found, identity, parts) or record
        self._files = [
            name for name in parts if parts[name] < record.parts or record.done == FINISHED
        ]
        if found != record:
            self._folder.mark(record.name, records.get(found) if found else None)
        strays = {*parts, *(records[other] for other in records if other != found)} - {
            *self._files,
            record.name,
        }
        for name in strays | {name for name in names if name.endswith(TEMPORARY_SUFFIX)}:
            self._folder.remove(name)
        return record

    def _resumed(
        self, found: Record, identity: RunIdentity, parts: dict[str, int]
    ) -> Record | None:
        """None if the run has to begin again."""
        refusal = f"cannot resume {self._folder.name}"
        if found.version > RECORD_VERSION:
            raise ValueError(f"{refusal}: a later release of Rokade began it")
        if found.options != identity.options:
            raise ValueError(f"{refusal}: the options have changed")
        if found.inputs == identity.names:
            return None
        if identity.failure:
            raise identity.failure
        earlier = identity.earlier() if found.version < RECORD_VERSION else None
        if found.inputs not in (earlier.digests if earlier else [identity.inputs]):
            raise ValueError(f"{refusal}: the input files have changed")
        counted = {
            name: number
            for name, number in parts.items()
            if number < found.parts or found.done == FINISHED
        }
        if len(counted) < (found.files or 0) or not set(range(found.parts)) <= {*counted.values()}:
            raise ValueError(f"{refusal}: a part that was written is missing; remove the folder")
        if not earlier:
            return found
        last = [name for name, number in counted.items() if number == found.parts - 1]
        done = reached_earlier(found, self._folder, last, earlier)
        return done and Record(identity.inputs, found.options, found.parts, done, len(counted))

    def row_count(self) -> int:
        rows = 0
        for name in self._files:
            with self._folder.open(name) as part:
                rows += pq.read_metadata(part).num_rows
        return rows

    def admit(self, parts: Iterable[StagedPart]) -> None:
        names = [(part.file, self._names.distinct(part.partition) + part.name) for part in parts]
        for file, name in names:
            self._folder.admit(file, name)
            self._files.append(name)

    def withdraw(self) -> None:
        """For a run that cannot be resumed."""
        while self._files:
            self._folder.remove(self._files.pop())

    def add(self, batch: pa.RecordBatch, checkpoint: Checkpoint) -> None:
        reached, self._parts.checkpoint = checkpoint.reached, checkpoint
        if reached > self.done and self._parts.is_full_with(batch):
            stage_all, count = self._parts.take(), self._parts.count
            self._encoders.add(lambda: (stage_all(), checkpoint, count))
        self._commit_staged()

    def _commit_staged(self, to_the_end: bool = False) -> None:
        for parts, checkpoint, count in self._encoders.results(to_the_end):
            self.admit(parts)
            if checkpoint.tally:
                self._commit(checkpoint.reached, count)

    def finish(self, is_whole: bool) -> None:
        if self.done != FINISHED:
            # An empty table has a part too, so that readers find the schema.
            last = self._parts.take(even_if_empty=not self._files and not self._parts.count)()
            self._commit_staged(to_the_end=True)
            self.admit(last)
            if is_whole:
                self._commit(FINISHED, self._parts.count)

    def close(self) -> None:
        """So that nothing is staged after the folder is let go."""
        self._encoders.close()

    def _commit(self, done: Reached, parts: int) -> None:
        record = self._record._replace(parts=parts, done=done, files=len(self._files))
        self._folder.mark(record.name, self._record.name)
        self._record = record
