"""The two tables, and the choice of their columns."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pyarrow as pa

from rokade.dataset.game_columns import GAME_COLUMNS
from rokade.dataset.layout import Layout
from rokade.dataset.move_columns import MOVE_COLUMNS
from rokade.dataset.spec import ColumnSpec
from rokade.dataset.tag_columns import POSITION_TAGS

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
    has_positions: bool = False  # a position without moves has a row: a null move and its tags

    @property
    def columns(self) -> list[ColumnSpec]:
        named = [COLUMNS[self.name].get(name) or _REPEATABLE[name] for name in self.column_names]
        return named + [POSITION_TAGS] * self.has_positions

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


def _refuse_unknown(columns: Sequence[str], known: Iterable[str], table: str) -> None:
    names = dict.fromkeys(["default", *known])
    for column in columns:
        if column.removeprefix("-") not in names:
            raise ValueError(f"unknown column {column!r}{table}; choose from {', '.join(names)}")


def listed_table(name: str, columns: Sequence[str]) -> Table:
    """Takes exactly these columns. `default` stands for the usual ones, and `-tags` leaves one out.

    The moves table can repeat the columns of the game.
    """
    defaults = default_table(name).column_names
    _refuse_unknown(columns, [*COLUMNS[name], *_REPEATABLE], f" for {name}")
    wanted = [column for column in columns if not column.startswith("-")] or ["default"]
    listed = (col for column in wanted for col in (defaults if column == "default" else [column]))
    if not (names := [col for col in dict.fromkeys(listed) if f"-{col}" not in columns]):
        raise ValueError(f"no column is left for {name}")
    return Table(name, names)


def chosen_tables(
    shared: Sequence[str],
    games: Sequence[str],
    moves: Sequence[str],
    has_moves: bool,
    layout: Layout,
) -> list[Table]:
    """A table with no list of its own takes those of the `shared` columns that it has."""
    if not has_moves and (moves or layout[1:] != Layout()[1:]):
        raise ValueError("--move-columns, --plies and --perspective need --moves")
    if shared and (games or moves):
        raise ValueError("--columns cannot go with --game-columns or --move-columns")
    lists = {"games": games} | ({"moves": moves} if has_moves else {})
    _refuse_unknown(shared, [column for name in lists for column in COLUMNS[name]], "")
    return [
        listed_table(
            name,
            ours or [one for one in shared if one.removeprefix("-") in (*COLUMNS[name], "default")],
        )
        for name, ours in lists.items()
    ]
