"""A table in memory: anything that gives an Arrow stream."""

from collections.abc import Iterator

import pyarrow as pa

from rokade.errors import ReadError
from rokade.formats.registry import OpenInput
from rokade.formats.tables.records import BATCH_ROWS


def read(table: OpenInput) -> Iterator[pa.RecordBatch]:
    try:
        for batch in pa.RecordBatchReader.from_stream(table.file):
            for first in range(0, batch.num_rows, BATCH_ROWS):
                yield batch.slice(first, BATCH_ROWS)
    except pa.ArrowException as error:
        raise ReadError(table.name, "cannot-read", str(error)) from error
