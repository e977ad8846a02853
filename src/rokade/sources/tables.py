"""Reads a games table as batches of rows."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import IO
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from rokade.dataset.partitions import NULL_PARTITION
from rokade.errors import ReadError
from rokade.game.block import Block, block_of
from rokade.sources.paths import Source
from rokade.sources.rows import laid_out, needed_columns

_BATCH_ROWS = 1024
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


def _parquet_batches(file: IO[bytes], source: Source) -> Iterator[pa.RecordBatch]:
    table = pq.ParquetFile(file)
    names = table.schema_arrow.names
    shared = {name: value for name, value in _partitions(source).items() if name not in names}
    for batch in table.iter_batches(_BATCH_ROWS, columns=needed_columns(names, source.name)):
        for name, value in shared.items():
            batch = batch.append_column(name, pa.repeat(value, batch.num_rows))
        yield batch


def table_blocks(file: IO[bytes], source: Source) -> Iterator[Block]:
    details = {"source": source.name, "encoding": "utf-8"}
    yield block_of(b"", is_last=False, **details)
    try:
        for batch in _parquet_batches(file, source):
            text, rows = laid_out(batch)
            yield block_of(text, is_first=False, is_last=False, rows=rows, **details)
    except (pa.ArrowException, TypeError, ValueError) as error:
        raise ReadError(source.name, "cannot-read", str(error)) from error
    yield block_of(b"", is_first=False, **details)
