"""One Parquet file, in row groups of bounded size."""

from base64 import b64encode
from collections.abc import Callable, Mapping
from contextlib import ExitStack, closing
from functools import partial
from typing import TypeVar

import pyarrow as pa
import pyarrow.parquet as pq

from rokade.dataset.footer import MAGIC, Footer
from rokade.dataset.resume import Checkpoint
from rokade.dataset.schema import Table
from rokade.game.model.block import NOWHERE
from rokade.storage.output_files import Output, blaming, output_name, whole_file
from rokade.workers import Workers

T = TypeVar("T")
ROW_GROUP_BYTES = 24 << 20  # in memory; a third or less of that on disk
# Arrow's default gives memory back at once, and the system then clears it for every row group.
POOL = pa.system_memory_pool()
_ENCODINGS = {"plain": "PLAIN", "delta": "DELTA_BINARY_PACKED"}


def _leaves(field: pa.Field) -> list[str]:
    if pa.types.is_map(field.type):
        return [f"{field.name}.key_value.key", f"{field.name}.key_value.value"]
    return [f"{field.name}.list.element" if pa.types.is_nested(field.type) else field.name]


def encoded(rows: pa.Table, table: Table, footer: Mapping[str, str] | None = None) -> pa.Buffer:
    """A whole Parquet file, with one row group."""
    schema, out = table.schema, pa.BufferOutputStream(POOL)
    leaves = {
        leaf: column for column in table.columns for leaf in _leaves(schema.field(column.name))
    }
    with pq.ParquetWriter(
        out,
        table.batch_schema,
        store_schema=False,
        write_page_index=False,  # it holds places in the file, which `Footer` cannot move
        memory_pool=POOL,
        write_batch_size=1 << 16,
        compression={
            leaf: "zstd" if column.compresses else "none" for leaf, column in leaves.items()
        },
        use_dictionary=[leaf for leaf, column in leaves.items() if column.encoding == "dictionary"],
        column_encoding={
            leaf: _ENCODINGS[column.encoding]
            for leaf, column in leaves.items()
            if column.encoding in _ENCODINGS
        },
        write_statistics=[
            leaf for leaf, column in leaves.items() if column.statistics and leaf == column.name
        ],
    ) as writer:
        writer.write_table(rows.unify_dictionaries(POOL), row_group_size=max(rows.num_rows, 1))
        # What `store_schema` would write, but with text where the batches have codes.
        writer.add_key_value_metadata(
            {**schema.metadata, b"ARROW:schema": b64encode(schema.serialize()), **(footer or {})}
        )
    return out.getvalue()


def encoders(threads: int) -> Workers[T]:
    """Encoding is up to two thirds of the work. With one thread, the caller does it."""
    most = -(-2 * threads // 3) if threads > 1 else 0
    return Workers(most, backlog=most)


class ParquetFile:
    """Takes record batches. The file has its name only once `stack` closes without an error."""

    done = NOWHERE
    counted = Checkpoint()

    def __init__(
        self,
        output: Output,
        table: Table,
        stack: ExitStack,
        may_replace: Callable[[], bool],
        threads: int = 1,
    ) -> None:
        self.schema = table.batch_schema
        self._table = table
        self._path = output_name(output)
        self._file = stack.enter_context(whole_file(output, may_replace))
        self._encoders: Workers[pa.Buffer] = stack.enter_context(closing(encoders(threads)))
        self._batches: list[pa.RecordBatch] = []
        self._size = 0
        self._footer = Footer(memoryview(encoded(self._take(), table)))
        self._write(MAGIC)
        # Once it has freed this much, glibc keeps a row group's memory for the next.
        bytes(31 << 20)

    def add(self, batch: pa.RecordBatch, checkpoint: Checkpoint) -> None:
        self._batches.append(batch)
        self._size += batch.get_total_buffer_size()
        if self._size >= ROW_GROUP_BYTES:
            self._encode()
        self._write_encoded()

    def _take(self) -> pa.Table:
        rows = pa.Table.from_batches(self._batches, self.schema)
        self._batches, self._size = [], 0
        return rows

    def _encode(self) -> None:
        if (rows := self._take()).num_rows:
            self._encoders.add(partial(encoded, rows, self._table))

    def _write_encoded(self, to_the_end: bool = False) -> None:
        for file in self._encoders.results(to_the_end):
            self._write(self._footer.add(memoryview(file)))

    def _write(self, data: bytes | memoryview) -> None:
        with blaming(self._path):
            self._file.write(data)

    def finish(self, is_whole: bool) -> None:
        self._encode()
        self._write_encoded(to_the_end=True)
        self._write(bytes(self._footer))
        with blaming(self._path):
            self._file.flush()
