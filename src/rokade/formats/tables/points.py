"""A column of results in numbers, which are White's."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from rokade.errors import ReadError
from rokade.formats.tables.cells import Texts, converted

_NUMBER = re.compile(r"[-+]?\d{1,9}(?:[.,]\d{1,9})?")
_SCALES: list[dict[float | None, str]] = [
    {1: "1-0", 0.5: "1/2-1/2", 0: "0-1"},
    {1: "1-0", 0: "1/2-1/2", -1: "0-1"},
]


def _number_in(text: str) -> float | None:
    return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None


class Points:
    """For one file. Its first numbers tell the scale. If they fit none, they stay as they are."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._scale: dict[float | None, str] | None = None

    def results(self, cells: Texts, is_game: pa.Array) -> Texts:
        """A total is no game, and says nothing of the scale."""
        seen = {*map(_number_in, pc.unique(cells.filter(is_game)).drop_null().to_pylist())} - {None}
        if not seen:
            return cells
        if self._scale is None:
            self._scale = next((scale for scale in _SCALES if seen <= scale.keys()), {})
        scale = self._scale
        if scale and not seen <= scale.keys():
            raise ReadError(self._source, "result-scale")
        return converted(cells, lambda cell: scale.get(_number_in(cell), cell))
