"""The two tables, and the choice of their columns."""

from collections.abc import Sequence
from typing import NamedTuple

import pyarrow as pa

from rokade.dataset.game_columns import GAME_COLUMNS
from rokade.dataset.move_columns import MOVE_COLUMNS
from rokade.dataset.spec import ColumnSpec

SCHEMA_VERSION = "1"
_METADATA = {"rokade.schema_version": SCHEMA_VERSION}
_KEYS = [column for column in GAME_COLUMNS if column.name in ("source", "game")]
COLUMNS = {
    "games": {column.name: column for column in GAME_COLUMNS},
    "moves": {column.name: column for column in [*_KEYS, *MOVE_COLUMNS]},
}


class Table(NamedTuple):
    """By its names alone, so that it can go to another process."""

    name: str
    column_names: Sequence[str]

    @property
    def columns(self) -> list[ColumnSpec]:
        return [COLUMNS[self.name][name] for name in self.column_names]

    @property
    def schema(self) -> pa.Schema:
        return pa.schema([(column.name, column.type) for column in self.columns], _METADATA)

    def needs(self, work: str) -> bool:
        return any(column.needs == work for column in self.columns)


def default_table(name: str) -> Table:
    if name not in COLUMNS:
        raise ValueError(f"unknown table {name!r}; choose from {', '.join(COLUMNS)}")
    return Table(name, [column.name for column in COLUMNS[name].values() if column.is_default])


def chosen_tables(names: Sequence[str], columns: Sequence[str] | None) -> list[Table]:
    """Each table takes those of `columns` that it has, or its default ones if it has none."""
    tables = list(map(default_table, names))
    known = dict.fromkeys(column for name in names for column in COLUMNS[name])
    for column in columns or ():
        if column not in known:
            raise ValueError(f"unknown column {column!r}; choose from {', '.join(known)}")
    wanted = list(dict.fromkeys(columns or ()))
    return [
        Table(name, [column for column in wanted if column in COLUMNS[name]] or defaults)
        for name, defaults in tables
    ]
