"""All that there is to know of a column."""

from typing import Any, NamedTuple

import pyarrow as pa

TEXT = pa.string()


class ColumnSpec(NamedTuple):
    name: str
    type: Any
    filler: int  # the address of a compiled function that adds one value
    argument: int = 0  # for the filler
    tag: str | None = None  # the tag that it holds
    needs: str = ""  # work beyond replay: san, stats, times or openings
    is_default: bool = True
    store: int = 0  # with this address, the filler is a `Measure`
    # With this type the filler makes the dictionary, and Parquet need not search for values.
    # Sixteen bits will do for moves: there are about 30,000 ways to write one.
    codes: Any = None
    # Values that seldom repeat gain nothing from a dictionary, and some do best as deltas.
    encoding: str = "dictionary"
    # Finding the least and the greatest value can cost more than writing them all.
    statistics: bool = True
    compresses: bool = True  # not where zstd saves about a tenth or less

    @property
    def coded_type(self) -> Any:
        if self.codes is None:
            return self.type
        coded = pa.dictionary(self.codes, TEXT)
        return pa.list_(coded) if pa.types.is_list(self.type) else coded
