"""CSV, also as spreadsheets save it and as people type it."""

import csv
import io
import re
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import pyarrow as pa

from rokade.formats.registry import OpenInput
from rokade.formats.tables.records import (
    LONGEST_ROW,
    MOST_TITLE_ROWS,
    Row,
    broken_row,
    gathered,
    lines_of,
    told_apart,
)
from rokade.formats.tables.sites import are_headings, has_moves, no_moves
from rokade.storage.formulas import unguarded

_MOST_ODD_CELLS = 10  # in one row
_SEPARATORS = ",;\t|"


def _header(lines: list[str], wanted: str | None, name: str) -> tuple[int, str, list[str]]:
    """Finds the first line that names a column of moves, and its separator."""
    widest: list[str] = []
    for place, line in enumerate(lines):
        readings = [
            (
                [cell.strip() for cell in next(csv.reader([line[: 1 << 16]], delimiter=sign), [])],
                sign,
            )
            for sign in _SEPARATORS
        ]
        names, sign = max(readings, key=lambda reading: len(reading[0]))
        is_title = len([*filter(None, names)]) == 1 < len(names) and any(
            has_moves(re.split(f"[{_SEPARATORS}]", later[: 1 << 16]), wanted)
            for later in lines[place + 1 :]
        )
        if has_moves(names, wanted) and not is_title:
            return place, sign, names
        widest = max(widest, [*filter(None, names)], key=len)
    raise no_moves(widest, name)


class _Records:
    """Reads strictly, since a lenient reader lets one stray quote swallow the rows below it."""

    def __init__(self, lines: Iterator[str], ahead: list[str], sign: str, width: int) -> None:
        self._lines, self._ahead = lines, deque(ahead)
        self._sign, self._width = sign, width
        self._taken: list[str] = []
        sign = re.escape(sign)
        self._sound_cells = re.compile(rf'(?:(?: *"(?:[^"]|"")*+"|(?! *")[^{sign}\r\n]*+){sign})*+')
        self._bare_cell = re.compile(rf"[^{sign}\r\n]*")

    def _take(self) -> Iterator[str]:
        while line := self._ahead.popleft() if self._ahead else next(self._lines, ""):
            self._taken.append(line)
            yield line

    def _strictly(self) -> list[str] | None:
        self._taken = []
        reader = csv.reader(
            self._take(), delimiter=self._sign, skipinitialspace=self._sign != "\t", strict=True
        )
        with suppress(csv.Error):
            cells = next(reader, [])
            if len(self._taken) <= 1 or len(cells) == self._width or not any(cells[self._width :]):
                return cells
        return None

    def _quote_odd_cell(self) -> bool:
        """Takes the quotes of a cell such as `"Big" Al` for text, and has the row read again."""
        text = "".join(self._taken)
        sound = self._sound_cells.match(text)
        odd = self._bare_cell.match(text, sound.end() if sound else 0)
        if not odd or '"' not in odd[0]:
            return False
        cell = odd[0].strip().replace('"', '""')
        mended = f'{text[: odd.start()]}"{cell}"{text[odd.end() :]}'
        self._ahead.extendleft(reversed(list(io.StringIO(mended, newline=""))))
        return True

    def next(self) -> list[str] | str | None:
        """Returns the cells of a row, the text of one that has none, or None at the end."""
        for turn in range(_MOST_ODD_CELLS, -1, -1):
            cells = self._strictly()
            if not self._taken:
                return None
            if cells is not None and not any(cells[self._width :]):
                return cells
            if cells is not None:
                return "".join(self._taken)
            if not turn or len(self._taken[0]) > LONGEST_ROW or not self._quote_odd_cell():
                break
        self._ahead.extendleft(reversed(self._taken[1:]))
        return self._taken[0]


def _rows(file: OpenInput) -> Iterator[Row]:
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_ROW))
    lines = lines_of(file)
    first = list(islice(lines, MOST_TITLE_ROWS))
    if not "".join(first).strip():
        return
    wanted = file.options.moves_column
    place, sign, names = _header(first, wanted, file.name)
    names, width = told_apart(names), len(names)
    records = _Records(lines, first[place + 1 :], sign, width)
    yield dict.fromkeys(names)  # so that the columns are known, whatever follows
    while (cells := records.next()) is not None:
        if isinstance(cells, str):
            yield broken_row("bad-row", cells)
        elif are_headings(cells := [cell.strip() for cell in cells], names, wanted):
            names = told_apart(cells + [""] * (width - len(cells)))
        else:
            yield {name: unguarded(cell) or None for name, cell in zip(names, cells, strict=False)}


def read(file: OpenInput) -> Iterator[pa.RecordBatch]:
    return gathered(_rows(file))
