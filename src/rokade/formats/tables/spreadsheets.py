"""CSV, also as spreadsheets save it."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import IO

from rokade import limits
from rokade.errors import ReadError
from rokade.formats.plain_text import file_encoding
from rokade.formats.tables.headers import moves_columns, no_moves
from rokade.storage.decoding import encoding_of
from rokade.storage.streams import as_bytes

_MOST_TITLE_ROWS = 20


def text_lines(file: IO[bytes], name: str, encoding: str | None) -> Iterator[str]:
    if encoding := encoding or file_encoding(file.peek(64), name):  # type: ignore[attr-defined]
        file = as_bytes(codecs.getreader(encoding)(file, "replace"))
    for part in iter(lambda: file.read(1 << 18) + file.readline(limits.MAX_GAME_SIZE), b""):
        text = part.decode("utf-8" if encoding else encoding_of(part), "replace")
        yield from io.StringIO(text.removeprefix("\ufeff"), newline="")


def _header(lines: list[str], wanted: str | None, name: str) -> tuple[int, str, list[str]]:
    """The first line that names a column of moves, and its separator."""
    widest: list[str] = []
    for place, line in enumerate(lines):
        readings = [
            ([cell.strip() for cell in next(csv.reader([line], delimiter=sign), [])], sign)
            for sign in ",;\t|"
        ]
        names, sign = max(readings, key=lambda reading: len(reading[0]))
        is_title = len([*filter(None, names)]) == 1 < len(names)
        if moves_columns(names, wanted) and not (
            is_title and _has_header(lines[place + 1 :], wanted)
        ):
            return place, sign, names
        widest = max(widest, [*filter(None, names)], key=len)
    raise no_moves(widest, name)


def _has_header(lines: list[str], wanted: str | None) -> bool:
    return any(moves_columns(re.split(r"[,;\t|]", line), wanted) for line in lines)


def csv_rows(
    lines: Iterator[str], wanted: str | None, name: str
) -> Iterator[dict[str, str | None]]:
    csv.field_size_limit(max(csv.field_size_limit(), 2 * limits.MAX_GAME_SIZE))
    first = list(islice(lines, _MOST_TITLE_ROWS))
    if not "".join(first).strip():
        return
    place, sign, names = _header(first, wanted, name)
    names = [own + "_" * names[:index].count(own) for index, own in enumerate(names)]
    reader = csv.reader(
        chain(first[place + 1 :], lines), delimiter=sign, skipinitialspace=sign != "\t", strict=True
    )
    too_long = 0
    try:
        for cells in reader:
            if any(cells[len(names) :]):
                too_long = too_long or place + 1 + reader.line_num
                cells[len(names) - 1] = sign.join(cells[len(names) - 1 :])
            cells = [cell.strip() for cell in cells]
            if any(cells):
                yield {
                    own: cell or None
                    for own, cell in zip(names, cells + [""] * len(names), strict=False)
                }
    except csv.Error as error:
        raise ReadError(name, "damaged", f"line {place + 1 + reader.line_num}: {error}") from error
    if too_long:
        raise ReadError(name, "long-row", f"line {too_long}")
