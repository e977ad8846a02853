"""Leaves out the rows of our own Parquet tables that a few columns show to be unwanted."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, reduce

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rokade.formats.tables.records import BATCH_ROWS
from rokade.selection.tag_tests import Condition


def _may_cell_pass(test: Condition, text: str) -> bool:
    """On its way to a tag, a cell may lose its control characters and outer spaces."""
    return not text.isprintable() or any(map(test.passes, {text, text.strip()}))


class Pushdown:
    def __init__(self, table: pq.ParquetFile, tests: Sequence[Condition]) -> None:
        self._table = table
        kinds = dict(zip(table.schema_arrow.names, table.schema_arrow.types, strict=True))
        self._tests = [
            test._replace(passes=lru_cache(1 << 15)(test.passes))
            for test in tests
            if "game" in kinds
            and all(kinds.get(name) in (pa.string(), pa.int16(), pa.int32()) for name in test.tags)
        ]

    def _may_pass(self, test: Condition, column: pa.ChunkedArray) -> pa.ChunkedArray:
        cells = column.unique().drop_null()
        passing = bytes(_may_cell_pass(test, str(cell)) for cell in cells.to_pylist())
        # `pa.array` would import pandas, which takes longer than the whole filter.
        mask = pa.Array.from_buffers(pa.uint8(), len(cells), [None, pa.py_buffer(passing)])
        is_passing = pc.is_in(column, cells.filter(mask.cast(pa.bool_())))
        may_be_empty = any(map(test.passes, (None, "", "?")))
        return pc.or_(is_passing, column.is_null()) if may_be_empty else is_passing

    def _wanted_rows(self, group: int) -> pa.Array:
        names = {"game"}.union(*(test.tags for test in self._tests))
        rows = self._table.read_row_group(group, sorted(names), use_threads=False)
        masks = [
            reduce(pc.or_, (self._may_pass(test, rows[name]) for name in test.tags))
            for test in self._tests
        ]
        # A row without a number may be no game, and must not be counted as one that was left out.
        return pc.or_(reduce(pc.and_, masks), rows["game"].is_null()).combine_chunks()

    def batches(
        self, groups: Sequence[int] | None, names: list[str]
    ) -> Iterator[pa.RecordBatch | int]:
        """A number stands for so many rows that were left out."""
        table = self._table
        for group in range(table.num_row_groups) if groups is None else groups:
            batches = table.iter_batches(BATCH_ROWS, [group], names, use_threads=False)
            if not self._tests:
                yield from batches
                continue
            wanted = self._wanted_rows(group)
            while wanted.true_count:
                batch = next(batches)
                places = pc.indices_nonzero(wanted[: len(batch)])
                first, end = (places[0].as_py(), places[-1].as_py() + 1) if len(places) else (0, 0)
                yield from (first, batch[first:end], len(batch) - end)
                wanted = wanted[len(batch) :]
            yield len(wanted)
