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
    escaped,
    is_list,
    joined,
    lists_in,
    null_if_empty,
    regrouped,
    whole_number,
)
from rokade.game.headers.dates import standard_date

_PAIRS = pa.list_(pa.struct([("key", pa.string()), ("value", pa.string())]))
_AS_DUCKDB_WRITES = re.compile(r"(?:^\{|, )(\w+)=('(?:[^'\\]|\\.)*'|.*?)(?=, \w+=|\}\Z)", re.DOTALL)


def _pair(entry: Any) -> dict[str, str] | None:
    parts = list(entry.values()) if isinstance(entry, dict) else entry
    is_pair = isinstance(parts, list | tuple) and len(parts) == 2 and None not in parts
    return {"key": str(parts[0]), "value": str(parts[1])} if is_pair else None


def _as_pairs(column: pa.Array) -> pa.Array:
    """Polars keeps a map as a list of structs, pandas as lists of two, and CSV as text."""
    kind = column.type
    if pa.types.is_map(kind):
        return column.cast(pa.list_(pa.struct([("key", kind.key_type), ("value", kind.item_type)])))
    if is_list(column) and pa.types.is_struct(kind.value_type) and kind.value_type.num_fields == 2:
        return column
    rows = lists_in(column)
    for place, cell in enumerate(column.to_pylist()):
        if isinstance(cell, str) and cell.startswith("{"):
            rows[place] = [
                (name, re.sub(r"\\(.)", r"\1", value[1:-1]) if value[:1] == "'" else value)
                for name, value in _AS_DUCKDB_WRITES.findall(cell)
            ]
    return pa.array([list(filter(None, map(_pair, row))) for row in rows], _PAIRS)


def _date(text: str, column: str | None, utc_date: str | None, year: str | None) -> str | None:
    own = standard_date(text) or "????.??.??"
    if column:
        is_from_utc = column == utc_date and column.startswith(own.rstrip("?."))
        return text if own == column or is_from_utc else column
    if "?" not in own:
        return None
    number = whole_number(year)
    return (
        f"{number:04}.??.??"
        if number and not own.startswith(f"{number:04}") and own[0] != "?"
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
    return column or text


def merge_tag_map(batch: pa.RecordBatch, tags: dict[str, Texts]) -> Texts:
    """Changes `tags` where the map has their original text, and returns the map's other tags."""
    pairs = _as_pairs(batch["tags"])
    names, values = map(cell_texts, pairs.flatten().flatten())
    names = pc.replace_substring_regex(names, r"[^\w+#=:-]", "_")
    nothing = pa.nulls(batch.num_rows, pa.string())
    year = cell_texts(batch["year"]) if "year" in batch.schema.names else nothing
    utc_date = tags.get("UTCDate", nothing)
    for name in set(pc.unique(names).to_pylist()) & set(tags):
        own = regrouped(pairs, pc.if_else(pc.equal(names, name), joined("=", values), None), "")
        own = pc.utf8_slice_codeunits(null_if_empty(own), 1)
        rows = own.is_valid()
        cells = [own, tags[name], *([utc_date, year] if name == "Date" else [nothing, nothing])]
        kept = combined([texts.filter(rows) for texts in cells], partial(_kept, name))
        tags[name] = pc.replace_with_mask(tags[name], rows, kept)
    is_merged = pc.is_in(names, pa.array(tags, pa.string()))
    lines = joined("[", names, ' "', escaped(values), '"]\n')
    return regrouped(pairs, pc.if_else(is_merged, None, lines), "")
