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
    needs: str = ""  # work beyond replay: san, commands, times or openings
    is_default: bool = True
    # Values that seldom repeat gain nothing from a dictionary, and counters are best as deltas.
    encoding: str = "dictionary"
    # Finding the least and the greatest value can cost more than writing them all.
    statistics: bool = True
