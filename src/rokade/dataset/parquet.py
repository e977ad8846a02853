"""One Parquet file, in row groups of bounded size."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rokade.dataset.resume import Checkpoint
from rokade.dataset.schema import Table
from rokade.game.model.block import NOWHERE
from rokade.storage.output_files import Output, blaming, output_name, whole_file

ROW_GROUP_BYTES = 48 << 20  # in memory; a fifth or less of that on disk
# Arrow's default gives memory back at once, and the system then clears it for every row group.
POOL = pa.system_memory_pool()


def _leaves(field: pa.Field) -> list[str]:
    if pa.types.is_map(field.type):
        return [f"{field.name}.key_value.key", f"{field.name}.key_value.value"]
    return [f"{field.name}.list.element" if pa.types.is_nested(field.type) else field.name]


def parquet_writer(file: Any, table: Table) -> pq.ParquetWriter:
    schema = table.schema
    flat = [column for column in table.columns if not pa.types.is_nested(column.type)]
    writer = pq.ParquetWriter(
        file,
        table.batch_schema,
        store_schema=False,
        memory_pool=POOL,
        write_batch_size=1 << 16,
        compression="zstd",
        use_dictionary=[
            leaf
            for column in table.columns
            if column.encoding in ("dictionary", "codes")
            for leaf in _leaves(schema.field(column.name))
        ],
        column_encoding={
            column.name: "DELTA_BINARY_PACKED" for column in flat if column.encoding == "delta"
        },
        write_statistics=[column.name for column in flat if column.statistics],
    )
    # What `store_schema` would write, but with text where the batches have codes.
    writer.add_key_value_metadata(
        {**schema.metadata, b"ARROW:schema": b64encode(schema.serialize())}
    )
    return writer


def write_row_group(writer: pq.ParquetWriter, rows: pa.Table) -> None:
    writer.write_table(rows.unify_dictionaries(POOL), row_group_size=max(rows.num_rows, 1))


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
    ) -> None:
        self.schema = table.batch_schema
        self._path = output_name(output)
        self._file = stack.enter_context(whole_file(output, may_replace))
        self._writer = parquet_writer(self._file, table)
        self._batches: list[pa.RecordBatch] = []
        self._size = 0
        stack.callback(self._abandon)

    def add(self, batch: pa.RecordBatch, checkpoint: Checkpoint) -> None:
        self._batches.append(batch)
        self._size += batch.get_total_buffer_size()
        if self._size >= ROW_GROUP_BYTES:
            self._write_row_group()

    def _write_row_group(self) -> None:
        table = pa.Table.from_batches(self._batches, self._writer.schema)
        self._batches, self._size = [], 0
        if table.num_rows:
            with blaming(self._path):
                write_row_group(self._writer, table)

    def finish(self, is_whole: bool) -> None:
        self._write_row_group()
        with blaming(self._path):
            self._writer.close()
            self._file.flush()

    def _abandon(self) -> None:
        """Left open, the writer would try to finish a closed file when it is collected."""
        with suppress(OSError):
            self._writer.close()
        self._writer.is_open = False
