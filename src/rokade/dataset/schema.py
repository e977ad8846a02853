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
_REPEATABLE = {
    column.name: column for column in GAME_COLUMNS if not pa.types.is_nested(column.type)
}
COLUMNS = {
    "games": {column.name: column for column in GAME_COLUMNS},
    "moves": {column.name: column for column in [*_KEYS, *MOVE_COLUMNS]},
}


class Table(NamedTuple):
    """By its names alone, so that it can go to another process."""

    name: str
    column_names: Sequence[str]
    is_coded: bool = False  # on the way to Parquet; what is stored has the plain types

    @property
    def columns(self) -> list[ColumnSpec]:
        return [COLUMNS[self.name].get(name) or _REPEATABLE[name] for name in self.column_names]

    @property
    def schema(self) -> pa.Schema:
        return pa.schema([(column.name, column.type) for column in self.columns], _METADATA)

    @property
    def batch_schema(self) -> pa.Schema:
        if not self.is_coded:
            return self.schema
        return pa.schema([(column.name, column.coded_type) for column in self.columns])

    def needs(self, work: str) -> bool:
        return any(column.needs == work for column in self.columns)


def default_table(name: str) -> Table:
    if name not in COLUMNS:
        raise ValueError(f"unknown table {name!r}; choose from {', '.join(COLUMNS)}")
    return Table(name, [column.name for column in COLUMNS[name].values() if column.is_default])


def listed_table(name: str, columns: Sequence[str]) -> Table:
    """Exactly these columns. The moves table can repeat those of the game."""
    defaults = default_table(name).column_names
    known = dict.fromkeys(["default", *COLUMNS[name], *_REPEATABLE])
    for column in columns:
        if column not in known:
            raise ValueError(
                f"unknown column {column!r} for {name}; choose from {', '.join(known)}"
            )
    listed = [own for column in columns for own in (defaults if column == "default" else [column])]
    return Table(name, list(dict.fromkeys(listed)) or defaults)


def chosen_tables(names: Sequence[str], columns: Sequence[str] | None) -> list[Table]:
    """Each table takes those of `columns` that it has, or its default ones if it has none."""
    tables = list(map(default_table, names))
    known = dict.fromkeys(["default", *(column for name in names for column in COLUMNS[name])])
    for column in columns or ():
        if column not in known:
            raise ValueError(f"unknown column {column!r}; choose from {', '.join(known)}")
    return [
        listed_table(name, [own for own in columns or () if own in (*COLUMNS[name], "default")])
        for name, *_ in tables
    ]
