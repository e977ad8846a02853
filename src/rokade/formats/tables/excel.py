"""Excel workbooks. Every sheet with a column of moves is read, under its own headings."""

import io
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time
from itertools import islice
from typing import Any, NamedTuple

import openpyxl
import pyarrow as pa
from openpyxl.utils.escape import unescape

from rokade.formats.documents.pages import contents_of, opening, unzipped
from rokade.formats.registry import OpenInput
from rokade.formats.tables.records import MOST_TITLE_ROWS, Row, broken_row, gathered, told_apart
from rokade.formats.tables.sites import has_moves, no_moves

_FULL_CELL = 32_767  # characters; Excel cuts off a longer text


class _Cell(NamedTuple):
    text: str
    fault: str = ""


def _cell(saved: Any, typed: Any) -> _Cell:
    """Takes the cell with its saved value, and as it was typed."""
    value = saved.value
    # A formula that gives an empty text has no value either, but it does have that type.
    if typed.data_type == "f" and value is None and saved.data_type != "str":
        return _Cell(str(getattr(typed.value, "text", typed.value)), "formula-without-value")
    if isinstance(value, datetime) and value.time() == time():
        return _Cell(value.date().isoformat())
    stored = "" if value is None else str(value)
    text = unescape(stored).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return _Cell(text.strip(), "cell-cut-short" * (_FULL_CELL in (len(text), len(stored))))


def _cells_of(saved: Any, typed: Any) -> Iterator[list[_Cell]]:
    for sheet in (saved, typed):
        sheet.reset_dimensions()  # some programs state them wrongly
    for rows in zip(saved.iter_rows(), typed.iter_rows(), strict=True):
        yield list(map(_cell, *rows))


def _rows_under(headings: list[str], rows: Iterable[Sequence[_Cell]]) -> Iterator[Row]:
    names = told_apart(headings)
    yield dict.fromkeys(names)
    for cells in rows:
        if len(cells) > len(names):
            names = told_apart(headings + [""] * (len(cells) - len(headings)))
        row: Row = {name: cell.text or None for name, cell in zip(names, cells, strict=False)}
        if fault := next((cell.fault for cell in cells if cell.fault), None):
            row |= broken_row(fault, " ".join(cell.text for cell in cells))
        yield row


def read(file: OpenInput) -> Iterator[pa.RecordBatch]:
    data, widest, has_games = contents_of(file, has_pictures=True), list[str](), False
    with opening(file):
        unzipped(data, file)
        books = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=is_saved)
            for is_saved in (True, False)
        )
        for sheets in zip(*books, strict=True):
            rows = _cells_of(*sheets)
            for cells in islice(rows, MOST_TITLE_ROWS):
                names = [cell.text for cell in cells]
                widest = max(widest, [*filter(None, names)], key=len)
                if has_moves(names, file.options.moves_column):
                    has_games = True
                    yield from gathered(_rows_under(names, rows))
    if widest and not has_games:
        raise no_moves(widest, file.name)
