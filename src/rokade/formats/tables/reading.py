"""Reads a table of any format as batches of rows, and those as blocks."""

import json
import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from rokade.dataset.partitions import NULL_PARTITION
from rokade.errors import ReadError
from rokade.formats.options import InputOptions
from rokade.formats.tables.headers import header_of, moves_columns
from rokade.formats.tables.rows import laid_out
from rokade.formats.tables.services import Row, json_values, row_of
from rokade.formats.tables.spreadsheets import csv_rows, text_lines
from rokade.game.model.block import NOT_JSON, Block, block_of
from rokade.storage.sources import Source

Batches = Iterator[pa.RecordBatch]

_BATCH_ROWS = 1024
_BATCH_BYTES = 2 << 20
_OWN_PART = re.compile(r"part-\d+-\d+\.parquet")


def _partitions(source: Source) -> dict[str, str]:
    """A partitioned dataset keeps some columns in the names of its folders, but none above them."""
    *folders, name = Path(os.path.abspath(source.path)).parts
    top = len(Path(os.path.abspath(source.folder)).parts if source.folder else folders)
    is_within = bool(source.folder or _OWN_PART.fullmatch(name))
    while is_within and top and "=" in folders[top - 1]:
        top -= 1
    pairs = (folder.partition("=") for folder in folders[top:])
    return {
        name: unquote(value) for name, equals, value in pairs if equals and value != NULL_PARTITION
    }


def _parquet_batches(file: IO[bytes], source: Source, name: str, wanted: str | None) -> Batches:
    # Left to itself, Arrow would hold a whole row group, which may be the whole file.
    table = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
    names = table.schema_arrow.names
    shared = {own: value for own, value in _partitions(source).items() if own not in names}
    needed = header_of([*names, *shared], wanted, name).needed(names)
    for batch in table.iter_batches(
        _BATCH_ROWS, source.row_groups, columns=needed, use_threads=False
    ):
        for own, value in shared.items():
            batch = batch.append_column(own, pa.repeat(value, batch.num_rows))
        yield batch


def _arrow_batches(table: Any) -> Batches:
    for batch in pa.RecordBatchReader.from_stream(table):
        for first in range(0, batch.num_rows, _BATCH_ROWS):
            yield batch.slice(first, _BATCH_ROWS)


def _gathered(rows: Iterator[Row]) -> Batches:
    """If the file breaks off, the rows before that come first."""

    def batch() -> pa.RecordBatch:
        names = dict.fromkeys(chain(known, *waiting))
        known.update(dict.fromkeys(moves_columns(list(names), None)))
        return pa.record_batch(
            {name: pa.array([row.get(name) for row in waiting], pa.string()) for name in names}
        )

    waiting: list[Row] = []
    known: dict[str, None] = {}  # a later batch may by chance have no row with moves
    size = 0
    try:
        for row in rows:
            waiting.append(row)
            size += sum(map(len, filter(None, row.values())))
            if len(waiting) == _BATCH_ROWS or size > _BATCH_BYTES:
                yield batch()
                waiting, size = [], 0
    except Exception:
        if waiting:
            yield batch()
        raise
    if waiting:
        yield batch()


def _json_rows(values: Iterator[Any], is_text: bool, wanted: str | None) -> Iterator[Row]:
    """A row that is no game keeps its place, as an invalid one."""
    for value in values:
        try:
            yield row_of(json.loads(value) if is_text else value)
        except (ValueError, RecursionError):
            yield {wanted or "pgn": f"{NOT_JSON}{value}"}


def _batches(
    file: Any, suffix: str, source: Source, name: str, input_options: InputOptions
) -> Batches:
    wanted = input_options.moves_column
    if suffix == ".parquet":
        return _parquet_batches(file, source, name, wanted)
    if suffix == ".arrow":
        return _arrow_batches(file)
    if suffix == ".json":
        return _gathered(_json_rows(json_values(file, name, input_options.encoding), False, wanted))
    lines = text_lines(file, name, input_options.encoding)
    if suffix in (".csv", ".tsv"):
        return _gathered(csv_rows(lines, wanted, name))
    return _gathered(_json_rows(filter(str.strip, lines), True, wanted))


def _flattened(batch: pa.RecordBatch) -> pa.RecordBatch:
    """The fields of a struct are columns too."""
    if not any(pa.types.is_struct(field.type) for field in batch.schema):
        return batch
    return _flattened(pa.Table.from_batches([batch]).flatten().to_batches()[0])


def table_blocks(
    file: Any, suffix: str, source: Source, name: str, input_options: InputOptions
) -> Iterator[Block]:
    details = {"source": name, "encoding": "utf-8"}
    yield block_of(
        b"", is_first=not (source.row_groups and source.row_groups.start), is_last=False, **details
    )
    names, header = None, None
    try:
        for batch in map(_flattened, _batches(file, suffix, source, name, input_options)):
            if not header or names != batch.schema.names:
                names = batch.schema.names
                header = header_of(names, input_options.moves_column, name)
            if batch.num_rows:
                text, rows = laid_out(batch, header)
                yield Block(text, rows.ends[-1], name, 0, "utf-8", False, False, rows=rows)
    except (pa.ArrowException, TypeError, ValueError) as error:
        raise ReadError(name, "cannot-read", str(error)) from error
    yield block_of(b"", is_first=False, **details)
