"""A folder of Parquet parts, and the record from which a broken run is resumed."""

import hashlib
import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import pyarrow as pa
import pyarrow.compute as pc

from rokade.dataset.parquet import parquet_writer
from rokade.writing.files import TEMPORARY_SUFFIX, blaming, whole_file

PART_BYTES = 96 << 20  # in memory
MAX_PARTITIONS = 2000
NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
RECORD_VERSION = 1
FINISHED = (sys.maxsize, 0)
_RECORD = re.compile(r"_resume-v(\d+)-(\w+)-(\w+)-(\d+)-(\d+)-(\d+)")
_PART = re.compile(r"part-(\d+)-(\d+)\.parquet")


class Record(NamedTuple):
    """It is the name of an empty file, the only kind that Polars lets pass in a dataset."""

    inputs: str
    options: str
    parts: int = 0
    done: tuple[int, int] = (0, 0)  # the place of a file among the inputs, and its last game

    @property
    def name(self) -> str:
        facts = (self.inputs, self.options, self.parts, *self.done)
        return f"_resume-v{RECORD_VERSION}-" + "-".join(map(str, facts))


def digest(facts: object) -> str:
    return hashlib.sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def check_partitioning(schemas: Iterable[pa.Schema], columns: Sequence[str]) -> None:
    fields = {field.name: field for schema in schemas for field in schema}
    for name in columns:
        if name not in fields or pa.types.is_nested(fields[name].type):
            raise ValueError(
                f"cannot partition by {name!r}: it must be a written column of single values"
            )
    if any(set(schema.names) <= set(columns) for schema in schemas):
        raise ValueError("cannot partition by every column that is written")


def _folder_name(column: str, value: object) -> str:
    """Percent-encoded and behind the column's name, so no value leads out of the dataset."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    name = f"{column}={NULL_PARTITION if value is None else quote(text, safe='')}"
    if len(name) > 255:
        raise ValueError(f"cannot partition by {column!r}: a value is too long for a folder's name")
    return name


class Parts:
    """Takes record batches, and writes a part to each partition whenever enough have come."""

    def __init__(
        self, folder: Path, schema: pa.Schema, partition_by: Sequence[str], task: int = 0
    ) -> None:
        self.count = 0
        self._folder = folder
        self._schema = schema
        self._keys = [name for name in dict.fromkeys(partition_by) if name in schema.names]
        self._task = task
        self._partitions: set[Path] = set()
        self._batches: list[pa.RecordBatch] = []
        self._size = 0

    def add(self, batch: pa.RecordBatch) -> bool:
        """True if all that was added is now on disk."""
        self._batches.append(batch)
        self._size += batch.get_total_buffer_size()
        if self._size >= PART_BYTES:
            self.flush()
        return not self._batches

    def flush(self, even_if_empty: bool = False) -> None:
        table = pa.Table.from_batches(self._batches, self._schema)
        self._batches, self._size = [], 0
        if table.num_rows or even_if_empty:
            for folder, rows in self._split(table):
                self._write(folder, rows)
            self.count += 1

    def _split(self, table: pa.Table) -> Iterator[tuple[Path, pa.Table]]:
        if not self._keys or not table.num_rows:
            yield self._folder, table
            return
        numbered = table.select(self._keys).append_column(
            "row", pa.array(range(table.num_rows), pa.int32())
        )
        groups = numbered.group_by(self._keys, use_threads=False).aggregate([("row", "list")])
        keys = groups.select(self._keys).slice(0, MAX_PARTITIONS + 1).to_pylist()
        folders = [
            self._folder.joinpath(*(_folder_name(*pair) for pair in key.items())) for key in keys
        ]
        self._partitions.update(folders)
        if len(self._partitions) > MAX_PARTITIONS:
            raise ValueError(
                f"cannot partition by {', '.join(self._keys)}: over {MAX_PARTITIONS} values"
            )
        rest = table.drop_columns(self._keys).combine_chunks()
        for folder, rows in zip(folders, groups["row_list"], strict=True):
            yield folder, pc.take(rest, rows.values)

    def _write(self, folder: Path, table: pa.Table) -> None:
        # Encoding first keeps short the time in which an unfinished file lies in the folder.
        encoded = pa.BufferOutputStream()
        with parquet_writer(encoded, table.schema) as writer:
            writer.write_table(table, row_group_size=max(table.num_rows, 1))
        with blaming(folder):
            folder.mkdir(parents=True, exist_ok=True)
        with whole_file(folder / f"part-{self._task:05}-{self.count:06}.parquet") as file:
            file.write(encoded.getvalue())
            file.flush()
            os.fsync(file.fileno())


class PartsFolder:
    """Parts count only once the record says so; a resumed run removes those that do not."""

    def __init__(
        self,
        folder: Path,
        schema: pa.Schema,
        partition_by: Sequence[str],
        fresh: Record,
        resume: bool,
    ) -> None:
        self.folder = folder
        with blaming(folder):
            self._record = self._open(fresh, resume)
        self._parts = Parts(folder, schema, partition_by)
        self._parts.count = self._record.parts
        self.done = self._record.done

    def _open(self, fresh: Record, resume: bool) -> Record:
        self.folder.mkdir(parents=True, exist_ok=True)
        found = next(filter(None, map(_RECORD.fullmatch, os.listdir(self.folder))), None)
        has_parts = any(self.folder.rglob("*.parquet"))
        if has_parts and not (resume and found):
            advice = (
                "pass --resume to finish it, or remove it"
                if found
                else "remove it or choose another"
            )
            raise ValueError(f"{self.folder} already holds a dataset; {advice}")
        if not (found and resume):
            if found:
                (self.folder / found[0]).unlink()
            (self.folder / fresh.name).touch()
            self._remove_strays(0)
            return fresh
        version, inputs, options, parts, ordinal, game = found.groups()
        if int(version) != RECORD_VERSION:
            raise ValueError(f"cannot resume {self.folder}: a later release of Rokade began it")
        if (inputs, options) != fresh[:2]:
            changed = "input files" if inputs != fresh.inputs else "options"
            raise ValueError(f"cannot resume {self.folder}: the {changed} have changed")
        record = Record(inputs, options, int(parts), (int(ordinal), int(game)))
        if record.done != FINISHED:
            self._remove_strays(record.parts)
        return record

    def _remove_strays(self, parts: int) -> None:
        for path in list(self.folder.rglob("*part-*")):
            part = _PART.fullmatch(path.name)
            if path.name.endswith(TEMPORARY_SUFFIX) or (part and int(part[2]) >= parts):
                path.unlink()

    def add(self, batch: pa.RecordBatch, reached: tuple[int, int]) -> None:
        if reached > self.done and self._parts.add(batch):
            self._commit(reached)

    def finish(self) -> None:
        if self.done == FINISHED:
            return
        self._parts.flush()
        if not any(self.folder.rglob("part-*.parquet")):
            self._parts.flush(even_if_empty=True)  # so that readers find the schema
        self._remove_strays(sys.maxsize)
        self._commit(FINISHED)

    def _commit(self, done: tuple[int, int]) -> None:
        record = self._record._replace(parts=self._parts.count, done=done)
        with blaming(self.folder):
            os.replace(self.folder / self._record.name, self.folder / record.name)
        self._record = record
