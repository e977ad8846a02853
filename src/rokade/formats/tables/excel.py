"""Excel workbooks. Every sheet with a column of moves is read."""

import io
from collections.abc import Iterator
from datetime import datetime, time
from itertools import islice

import openpyxl
import pyarrow as pa

from rokade.formats.documents.pages import contents_of, opening, unzipped
from rokade.formats.registry import OpenInput
from rokade.formats.tables.records import MOST_TITLE_ROWS, Row, gathered, told_apart
from rokade.formats.tables.sites import has_moves, no_moves


def _text(cell: object) -> str:
    if isinstance(cell, datetime) and cell.time() == time():
        return cell.date().isoformat()
    return "" if cell is None else str(cell).strip()


def _rows(file: OpenInput) -> Iterator[Row]:
    data, widest, has_games = contents_of(file, has_pictures=True), list[str](), False
    with opening(file):
        unzipped(data, file)
        for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True):
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = (list(map(_text, row)) for row in sheet.iter_rows(values_only=True))
            for names in islice(rows, MOST_TITLE_ROWS):
                widest = max(widest, [*filter(None, names)], key=len)
                if has_moves(names, file.options.moves_column):
                    has_games, names = True, told_apart(names)
                    yield dict.fromkeys(names)
                    yield from (
                        {own: cell or None for own, cell in zip(names, row, strict=False)}
                        for row in rows
                    )
    if widest and not has_games:
        raise no_moves(widest, file.name)


def read(file: OpenInput) -> Iterator[pa.RecordBatch]:
    return gathered(_rows(file))
