"""The two tables. Compiled code knows a column by its place here."""

from collections.abc import Sequence

import pyarrow as pa

SCHEMA_VERSION = "1"
_METADATA = {"rokade.schema_version": SCHEMA_VERSION}
_TEXT = pa.string()

# The string columns that hold one tag each.
TAG_COLUMNS = {
    "event": "Event",
    "site": "Site",
    "round": "Round",
    "white": "White",
    "black": "Black",
    "white_title": "WhiteTitle",
    "black_title": "BlackTitle",
    "eco": "ECO",
    "opening": "Opening",
    "time_control": "TimeControl",
    "termination": "Termination",
    "variant": "Variant",
    "start_fen": "FEN",
}

GAMES = pa.schema(
    [
        ("source", _TEXT),
        ("game", pa.int64()),
        ("offset", pa.int64()),
        *((name, _TEXT) for name in TAG_COLUMNS),
        ("date", pa.date32()),
        ("year", pa.int16()),
        ("utc_timestamp", pa.timestamp("us", tz="UTC")),
        ("white_elo", pa.int16()),
        ("black_elo", pa.int16()),
        ("time_base", pa.int32()),
        ("time_increment", pa.int32()),
        ("tags", pa.map_(_TEXT, _TEXT)),
        ("valid", pa.bool_()),
        ("language", _TEXT),
        ("plies", pa.int32()),
        ("result", _TEXT),
        ("ending", _TEXT),
        ("draw_reason", _TEXT),
        ("final_fen", _TEXT),
        ("moves_san", pa.list_(_TEXT)),
        ("moves_uci", pa.list_(_TEXT)),
        ("clocks_ms", pa.list_(pa.int32())),
        ("evals_cp", pa.list_(pa.int32())),
        ("evals_mate", pa.list_(pa.int32())),
        ("first_threefold_ply", pa.int32()),
        ("first_fifty_moves_ply", pa.int32()),
        ("material_balance", pa.int16()),
        ("moves_hash", pa.int64()),
        ("error_code", _TEXT),
        ("error_ply", pa.int32()),
        ("error_message", _TEXT),
        ("pgn", _TEXT),
    ],
    _METADATA,
)

MOVES = pa.schema(
    [
        ("source", _TEXT),
        ("game", pa.int64()),
        ("ply", pa.int32()),
        ("color", _TEXT),
        ("san", _TEXT),
        ("uci", _TEXT),
        ("piece", _TEXT),
        ("from_square", _TEXT),
        ("to_square", _TEXT),
        ("captured", _TEXT),
        ("promotion", _TEXT),
        ("is_check", pa.bool_()),
        ("is_castling", pa.bool_()),
        ("is_en_passant", pa.bool_()),
        ("fen", _TEXT),
        ("position_hash", pa.int64()),
        ("clock_ms", pa.int32()),
        ("eval_cp", pa.int32()),
        ("eval_mate", pa.int32()),
        ("nags", pa.list_(pa.int16())),
        ("comment", _TEXT),
        ("material_balance", pa.int16()),
        ("repetitions", pa.int32()),
        ("halfmove_clock", pa.int32()),
        ("exchange", pa.int16()),
    ],
    _METADATA,
)
TABLES = {"games": GAMES, "moves": MOVES}


def chosen_schemas(tables: Sequence[str], columns: Sequence[str] | None) -> dict[str, pa.Schema]:
    """Each table takes those of `columns` that it has, or all of its own if it has none."""
    for table in tables:
        if table not in TABLES:
            raise ValueError(f"unknown table {table!r}; choose from {', '.join(TABLES)}")
    known = dict.fromkeys(name for table in tables for name in TABLES[table].names)
    for name in columns or ():
        if name not in known:
            raise ValueError(f"unknown column {name!r}; choose from {', '.join(known)}")
    schemas = {}
    for table in tables:
        full = TABLES[table]
        fields = [full.field(name) for name in dict.fromkeys(columns or ()) if name in full.names]
        schemas[table] = pa.schema(fields, _METADATA) if fields else full
    return schemas
