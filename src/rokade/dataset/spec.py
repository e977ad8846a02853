"""All that there is to know of a column."""

from typing import Any, NamedTuple

import pyarrow as pa

TEXT = pa.string()
CODED_TEXT = pa.dictionary(pa.int32(), TEXT)


class ColumnSpec(NamedTuple):
    name: str
    type: Any
    filler: int  # the address of a compiled function that adds one value
    argument: int = 0  # for the filler
    tag: str | None = None  # the tag that it holds
    needs: str = ""  # work beyond replay: san, stats, times or openings
    is_default: bool = True
    # Values that seldom repeat gain nothing from a dictionary, and counters are best as deltas.
    # With "codes" the filler makes the dictionary, which spares Parquet a search for each value.
    encoding: str = "dictionary"
    # Finding the least and the greatest value can cost more than writing them all.
    statistics: bool = True

    @property
    def coded_type(self) -> Any:
        if self.encoding != "codes":
            return self.type
        return pa.list_(CODED_TEXT) if pa.types.is_list(self.type) else CODED_TEXT
