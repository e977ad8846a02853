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
from rokade.formats.tables.records import (
    MOST_TITLE_ROWS,
    Row,
    Unread,
    broken_row,
    fault_comment,
    gathered,
    told_apart,
)
from rokade.formats.tables.sites import are_headings, has_moves, moves_columns, no_moves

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


def _with_fault(row: Row, cells: dict[str, _Cell], moves: str) -> Row:
    """Sound moves are kept. A total has none, and no two names."""
    faulty = {name: cell for name, cell in cells.items() if cell.fault}
    reason, text = next(iter(faulty.values())).fault, " ".join(bad.text for bad in faulty.values())
    row = row | dict.fromkeys(faulty)
    if row.get(moves):
        return row | {moves: f"{row[moves]}\n{fault_comment(reason, text)}"}
    is_game = moves in faulty or len([*filter(None, row.values())]) > 1
    return row | broken_row(reason, text) if is_game else row


def _rows_under(
    headings: list[str], rows: Iterable[Sequence[_Cell]], wanted: str | None
) -> Iterator[Row]:
    names = told_apart(headings)
    yield dict.fromkeys(names)
    for cells in rows:
        texts = [cell.text for cell in cells]
        if are_headings(texts, headings, wanted):
            headings, names = texts, told_apart(texts)
            continue
        if len(cells) > len(names):
            names = told_apart(headings + [""] * (len(cells) - len(headings)))
        row: Row = {name: text or None for name, text in zip(names, texts, strict=False)}
        if any(cell.fault for cell in cells):
            moves = next(iter(moves_columns(names, wanted)), "")
            row = _with_fault(row, dict(zip(names, cells, strict=False)), moves)
        yield row


def read(file: OpenInput) -> Iterator[pa.RecordBatch | Unread]:
    data, wanted = contents_of(file, has_pictures=True), file.options.moves_column
    widest, has_games = list[str](), False
    with opening(file):
        unzipped(data, file)
        books = (
            openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=is_saved)
            for is_saved in (True, False)
        )
        for saved, typed in zip(*books, strict=True):
            rows, has_text = _cells_of(saved, typed), False
            for cells in islice(rows, MOST_TITLE_ROWS):
                names = [cell.text for cell in cells]
                widest, has_text = (
                    max(widest, [*filter(None, names)], key=len),
                    has_text or any(names),
                )
                if has_moves(names, wanted):
                    has_games = True
                    yield from gathered(_rows_under(names, rows, wanted))
                    break
            else:
                yield from [Unread("sheets", saved.title)] * has_text
    if widest and not has_games:
        raise no_moves(widest, file.name)
