"""JSON Lines: an object on each line."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

import pyarrow as pa

from rokade.formats.registry import OpenInput
from rokade.formats.tables.records import Row, broken_row, gathered, lines_of
from rokade.formats.tables.sites import key_of

_MOST_NAMES = 10_000
# Numbers stay text, so that none is too long. NaN is how pandas writes a gap.
DECODER = json.JSONDecoder(
    parse_int=str,
    parse_float=lambda text: text.removesuffix(".0"),
    parse_constant=lambda _: None,
    strict=False,
)


def _cells(value: Any, name: str) -> Iterator[tuple[str, str | None]]:
    if isinstance(value, dict) and name != "tags":
        for key, inner in value.items():
            yield from _cells(inner, f"{name}_{key}" if name else key)
        return
    if isinstance(value, dict):
        value = list(value.items())
    if isinstance(value, list) and all(isinstance(item, str) for item in value):
        value = " ".join(value)
    text = value if value is None or isinstance(value, str) else json.dumps(value)
    yield name.encode(errors="replace").decode(), text and text.encode(errors="replace").decode()


def row_of(value: Any, text: str) -> Row:
    """The fields of a nested object are columns too."""
    try:
        return dict(_cells(value, "")) if isinstance(value, dict) else broken_row("not-json", text)
    except RecursionError:
        return broken_row("not-json", text)


def _row_in(line: str) -> Row:
    try:
        return row_of(DECODER.decode(line), line)
    except (ValueError, RecursionError):
        return broken_row("not-json", line)


def spelled_alike(rows: Iterable[Row]) -> Iterator[Row]:
    """`Moves` in one object is the column `moves` of the others."""
    first: dict[str, str] = {}
    usual: set[str] = set()
    for row in rows:
        if usual.issuperset(row):
            yield row
            continue
        if len(first) > _MOST_NAMES:
            first, usual = {}, set()
        renamed = {first.setdefault(key_of(name) or name, name): cell for name, cell in row.items()}
        usual.update(renamed)
        yield renamed if len(renamed) == len(row) else row


def read(file: OpenInput) -> Iterator[pa.RecordBatch]:
    return gathered(spelled_alike(map(_row_in, filter(str.strip, lines_of(file)))))
