"""Joins the `tags` of our own games table to its other columns."""

import re
from functools import partial
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from rokade.formats.tables.cells import (
    Texts,
    cell_texts,
    combined,
    converted,
    escaped,
    is_list,
    joined,
    lists_in,
    literal_in,
    null_if_empty,
    regrouped,
    whole_number,
)
from rokade.game.headers.dates import standard_date
from rokade.pgn.tag_text import is_tag_name

_PAIRS = pa.list_(pa.struct([("key", pa.string()), ("value", pa.string())]))
_UTC_TAGS = ("UTCTime", "UTCDate")
_AS_DUCKDB_WRITES = re.compile(r"(?:^\{|, )(\w+)=('(?:[^'\\]|\\.)*'|.*?)(?=, \w+=|\}\Z)", re.DOTALL)


def _pair(entry: Any) -> dict[str, str] | None:
    parts = list(entry.values()) if isinstance(entry, dict) else entry
    is_pair = isinstance(parts, list | tuple) and len(parts) == 2 and None not in parts
    return {"key": str(parts[0]), "value": str(parts[1])} if is_pair else None


def _pairs_in(cell: Any) -> list[Any]:
    """Rokade writes a map as JSON, Python as a dictionary, and DuckDB in a way of its own."""
    found = literal_in(cell) if isinstance(cell, str) else cell
    if isinstance(found, dict):
        return list(found.items())
    return [
        (name, re.sub(r"\\(.)", r"\1", value[1:-1]) if value[:1] == "'" else value)
        for name, value in _AS_DUCKDB_WRITES.findall(cell)
    ]


def as_pairs(column: pa.Array) -> pa.Array:
    """Polars keeps a map as a list of structs, pandas as lists of two, and CSV as text."""
    kind = column.type
    if pa.types.is_map(kind):
        return column.cast(pa.list_(pa.struct([("key", kind.key_type), ("value", kind.item_type)])))
    if is_list(column) and pa.types.is_struct(kind.value_type) and kind.value_type.num_fields == 2:
        return column
    rows = lists_in(column)
    for place, cell in enumerate(column.to_pylist()):
        if isinstance(cell, dict) or (isinstance(cell, str) and cell.startswith("{")):
            rows[place] = _pairs_in(cell)
    return pa.array([list(filter(None, map(_pair, row))) for row in rows], _PAIRS)


def _date(text: str, column: str | None, utc_date: str | None, year: str | None) -> str | None:
    standard = standard_date(text) or "????.??.??"
    if column:
        is_from_utc = column == utc_date and column.startswith(standard.rstrip("?."))
        return text if standard == column or is_from_utc else column
    if "?" not in standard:
        return None
    number = whole_number(year)
    return (
        f"{number:04}.??.??"
        if number and not standard.startswith(f"{number:04}") and standard[0] != "?"
        else text
    )


def _kept(
    tag: str, text: str, column: str | None, utc_date: str | None, year: str | None
) -> str | None:
    """The text that the game had stays as long as the column still says the same."""
    if tag == "Date":
        return _date(text, column, utc_date, year)
    if tag == "Result":
        return text
    if tag.endswith("Elo"):
        rating = int(text) if text.strip().isdecimal() and 0 < int(text) < 10_000 else None
        return text if rating == whole_number(column) else column
    if tag == "UTCDate" and column:
        return text if standard_date(text) == column else column
    if tag in ("UTCDate", "UTCTime"):
        return text if (column or text).lstrip("0") == text.strip().lstrip("0") else column or text
    is_same = text.strip() == column.strip() if column else text.strip() in ("", "?")
    return text if is_same else column


def _text_of(pairs: pa.Array, names: Texts, values: Texts, name: str) -> Texts:
    """For each row, that tag's value in the map. It may be empty, and is null if it is absent."""
    marked = regrouped(pairs, pc.if_else(pc.equal(names, name), joined("=", values), None), "")
    return pc.utf8_slice_codeunits(null_if_empty(marked), 1)


def _as_tag_name(key: str) -> str:
    """Puts `_` for each character that no name may go on with."""
    return "".join(character if is_tag_name(f"A{character}") else "_" for character in key)


def merge_tag_map(batch: pa.RecordBatch, tags: dict[str, Texts]) -> Texts:
    """Changes `tags` where the map has their original text, and returns the map's other tags."""
    pairs = as_pairs(batch["tags"])
    names, values = map(cell_texts, pairs.flatten().flatten())
    names = converted(names, _as_tag_name)
    nothing = pa.nulls(batch.num_rows, pa.string())
    year = cell_texts(batch["year"]) if "year" in batch.schema.names else nothing
    utc_date = tags.get("UTCDate", nothing)
    in_map = set(pc.unique(names).to_pylist())
    for name in in_map & set(tags):
        originals = _text_of(pairs, names, values, name)
        rows = originals.is_valid()
        cells = [
            originals,
            tags[name],
            *([utc_date, year] if name == "Date" else [nothing, nothing]),
        ]
        kept = combined([texts.filter(rows) for texts in cells], partial(_kept, name))
        tags[name] = pc.replace_with_mask(tags[name], rows, kept)
    if "UTCDate" in tags and "UTCTime" in in_map:
        # Beside a lone UTCTime, the timestamp has the day of Date.
        has_time, has_date = (_text_of(pairs, names, values, name).is_valid() for name in _UTC_TAGS)
        tags["UTCDate"] = pc.if_else(pc.and_not(has_time, has_date), None, tags["UTCDate"])
    is_merged = pc.is_in(names, pa.array(tags, pa.string()))
    lines = joined("[", names, ' "', escaped(values), '"]\n')
    return regrouped(pairs, pc.if_else(is_merged, None, lines), "")
