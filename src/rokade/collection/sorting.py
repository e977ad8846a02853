"""Sorts games by tags and columns. Each game costs four bytes for each key."""

import re
import threading
from array import array
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from rokade.dataset.layout import Layout
from rokade.dataset.rows import Rows
from rokade.dataset.schema import COLUMNS, Table
from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.game.headers.dates import dated, standard_date
from rokade.game.model.batch import Batch
from rokade.game.model.values import tags_in
from rokade.selection.players import plain_words

_FROM_TAGS = {name: column.tag for name, column in COLUMNS["games"].items() if column.tag} | {
    "year": "Date"
}
# Where the tag and the column differ, the column says what is proved.
_FROM_COLUMNS = COLUMNS["games"].keys() - _FROM_TAGS.keys() | {"result"}
_NUMBER = re.compile(r"[-+−]?[0-9]+(?:\.[0-9]+(?![.0-9]))?")


def _natural(key: str, value: Any, is_descending: bool) -> Any:
    """Numbers in a text count as numbers. Returns None for an unknown value."""
    if not isinstance(value, str):
        return value
    if key in ("date", "year") or key.endswith("date"):
        value = (standard_date(value) or "")[: 4 if key == "year" else 10]
        value = value.replace("?", "0" if is_descending else "9")  # what is unknown comes last
    if not value.strip("?.*- ") or (key.endswith("elo") and not value.strip("0")):
        return None
    # The figures of a round or a date are parts, so that 2.10 comes after 2.3.
    number = None if key == "round" or key.endswith("date") else _NUMBER.match(value.strip())
    rest = " ".join(plain_words(value.strip()[number.end() :] if number else value))
    words = re.sub(r"\d+", lambda found: found[0].zfill(12), rest)
    return (0, Decimal(number[0].replace("−", "-")), words) if number else (1, 0, words)


class SortKeys:
    def __init__(self, keys: Sequence[str]) -> None:
        self._names = [key.removeprefix("-").lower() for key in keys]
        self._orders = ["descending" if key.startswith("-") else "ascending" for key in keys]
        self._columns = [name for name in dict.fromkeys(self._names) if name in _FROM_COLUMNS]
        for name in self._columns:
            if pa.types.is_nested(COLUMNS["games"][name].type) or COLUMNS["games"][name].needs:
                raise ValueError(f"games cannot be sorted by the column {name}")
        self._codes: list[dict[Any, int]] = [{} for _ in keys]
        self._games = [array("i") for _ in keys]
        self._local = threading.local()

    def _of_tags(self, tags: Mapping[str, str]) -> list[Any]:
        lowered = {name.lower(): value for name, value in dated(dict(tags)).items()}
        return [lowered.get(_FROM_TAGS.get(name, name).lower()) for name in self._names]

    def values(
        self, batch: Batch, games: list[int], found: list[PlacedDiagnostic]
    ) -> list[list[Any]]:
        """May be called on any thread."""
        values = [self._of_tags(tags_in(batch, index)) for index in games]
        if self._columns:
            rows = vars(self._local).setdefault(
                "rows", Rows(Table("games", self._columns), Layout())
            )
            rows.add(batch, found)
            for keys, row in zip(values, rows.take().to_pylist(), strict=True):
                keys[:] = [
                    row.get(name, value) for name, value in zip(self._names, keys, strict=True)
                ]
        return values

    def add(self, values: list[Any]) -> None:
        for codes, games, value in zip(self._codes, self._games, values, strict=True):
            games.append(codes.setdefault(value, len(codes)))

    def change(self, number: int, tags: Mapping[str, str]) -> None:
        """Takes the fuller tags of a game that was joined."""
        for name, codes, games, value in zip(
            self._names, self._codes, self._games, self._of_tags(tags), strict=True
        ):
            if name not in _FROM_COLUMNS or name == "result":
                games[number] = codes.setdefault(value, len(codes))

    def unused(self) -> list[str]:
        """Lists the keys that are no column, and that no game has as a tag."""
        pairs = zip(self._names, self._codes, strict=True)
        return [
            name for name, codes in pairs if name not in COLUMNS["games"] and [*codes] == [None]
        ]

    def order(self) -> Iterable[int]:
        """Unknown values come last, and equal games stay in their order."""
        columns = {}
        for place, (name, codes, games) in enumerate(
            zip(self._names, self._codes, self._games, strict=True)
        ):
            naturals = [
                _natural(name, value, self._orders[place] == "descending") for value in codes
            ]
            ranks = {natural: rank for rank, natural in enumerate(sorted({*naturals} - {None}))}
            indices = pa.Array.from_buffers(pa.int32(), len(games), [None, pa.py_buffer(games)])
            columns[str(place)] = pa.array(map(ranks.get, naturals), pa.int32()).take(indices)
        order = pc.sort_indices(pa.table(columns), list(zip(columns, self._orders, strict=True)))
        return chain.from_iterable(
            order[start : start + 10_000].to_pylist() for start in range(0, len(order), 10_000)
        )
