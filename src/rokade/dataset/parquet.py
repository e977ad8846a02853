"""One Parquet file, in row groups of bounded size."""

import os
from contextlib import ExitStack, suppress
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from rokade.writing.files import blaming, whole_file

ROW_GROUP_BYTES = 48 << 20  # in memory; a fifth or less of that on disk

# Values that seldom repeat gain nothing from a dictionary.
_UNIQUE = {
    "game",
    "offset",
    "site",
    "final_fen",
    "moves_hash",
    "utc_timestamp",
    "pgn",
    "fen",
    "position_hash",
}
# Nobody filters on the least or greatest of these, and finding them costs more than writing them.
_WITHOUT_STATISTICS = {
    "final_fen",
    "error_message",
    "pgn",
    "fen",
    "comment",
    "san",
    "uci",
    "from_square",
    "to_square",
    "piece",
    "color",
    "captured",
    "promotion",
}


def _leaves(field: pa.Field) -> list[str]:
    if pa.types.is_map(field.type):
        return [f"{field.name}.key_value.key", f"{field.name}.key_value.value"]
    return [f"{field.name}.list.element" if pa.types.is_list(field.type) else field.name]


def parquet_writer(file: Any, schema: pa.Schema) -> pq.ParquetWriter:
    flat = [field.name for field in schema if not pa.types.is_nested(field.type)]
    return pq.ParquetWriter(
        file,
        schema,
        compression="zstd",
        use_dictionary=[
            leaf for field in schema if field.name not in _UNIQUE for leaf in _leaves(field)
        ],
        column_encoding={
            name: "DELTA_BINARY_PACKED" for name in ("game", "offset") if name in flat
        },
        write_statistics=[name for name in flat if name not in _WITHOUT_STATISTICS],
    )


class ParquetFile:
    """Takes record batches. The file has its name only once `stack` closes without an error."""

    done = (0, 0)

    def __init__(self, path: str | os.PathLike[str], schema: pa.Schema, stack: ExitStack) -> None:
        self._path = path
        self._file = stack.enter_context(whole_file(path))
        self._writer = parquet_writer(self._file, schema)
        self._batches: list[pa.RecordBatch] = []
        self._size = 0
        stack.callback(self._abandon)

    def add(self, batch: pa.RecordBatch, reached: tuple[int, int]) -> None:
        self._batches.append(batch)
        self._size += batch.get_total_buffer_size()
        if self._size >= ROW_GROUP_BYTES:
            self._write_row_group()

    def _write_row_group(self) -> None:
        table = pa.Table.from_batches(self._batches, self._writer.schema)
        self._batches, self._size = [], 0
        if table.num_rows:
            with blaming(self._path):
                self._writer.write_table(table, row_group_size=table.num_rows)

    def finish(self) -> None:
        self._write_row_group()
        with blaming(self._path):
            self._writer.close()
            self._file.flush()

    def _abandon(self) -> None:
        """Left open, the writer would try to finish a closed file when it is collected."""
        with suppress(OSError):
            self._writer.close()
        self._writer.is_open = False
