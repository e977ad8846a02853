"""JSON: a list of objects, such a list under "games", or objects one after another."""

import re
from collections.abc import Iterator
from typing import IO

import pyarrow as pa

from rokade.errors import ReadError
from rokade.formats.registry import OpenInput
from rokade.formats.tables.json_lines import DECODER, row_of, spelled_alike
from rokade.formats.tables.records import LONGEST_ROW, Row, broken_row, gathered, text_of

_LIST = re.compile(r'\s*(?:\{(?:\s*"\w+"\s*:[^\[\]{}]*?,)*?\s*"games"\s*:\s*)?\[')
_BETWEEN = re.compile(r"[\s,]*")
_LIST_END = re.compile(r'\](?:(?:\s*,\s*"\w+"\s*:[^\[\]{}]*)*\s*\})?')
_FIRST_KEY = re.compile(r'\{\s*("[^"]*")')


class _Items:
    """Holds a window on the text, in which a whole item fits unless it is past the limit."""

    def __init__(self, file: IO[str], name: str) -> None:
        self._file, self._name = file, name
        self._text, self._place = "", 0
        self._failure: ReadError | None = None
        self._is_all_read = False
        self._next_item = re.compile(r"(?<=[\s,])\{")

    def _fill(self) -> None:
        if self._is_all_read or len(self._text) - self._place > LONGEST_ROW:
            return
        parts, size = [self._text[self._place :]], 0
        try:
            while size < 2 * LONGEST_ROW and (part := self._file.read(2048)):
                parts.append(part)
                size += len(part)
        except ReadError as error:
            self._failure = error
        self._is_all_read = size < 2 * LONGEST_ROW
        self._text, self._place = "".join(parts), 0

    def _skip(self, pattern: re.Pattern[str]) -> bool:
        self._fill()
        found = pattern.match(self._text, self._place)
        self._place = found.end() if found else self._place
        return bool(found)

    def _item(self) -> Row | None:
        """After a broken item it goes on at the next that begins as the others do."""
        start = self._place
        if key := _FIRST_KEY.match(self._text, start):
            self._next_item = re.compile(rf"\{{\s*{re.escape(key[1])}")
        try:
            value, self._place = DECODER.raw_decode(self._text, start)
        except (ValueError, RecursionError):
            text = self._text[start : start + LONGEST_ROW]
            self._place += 1
            while not (found := self._next_item.search(self._text, self._place)):
                if self._is_all_read:
                    return self._last_item(text)
                self._place = len(self._text) - 1000
                self._fill()
            self._place = found.start()
            is_near = self._text.startswith(text[:100], start) and start < self._place
            return broken_row("not-json", text[: self._place - start] if is_near else text)
        return row_of(value, self._text[start : self._place])

    def _last_item(self, text: str) -> Row | None:
        """Returns None if the file is cut off within it."""
        end = self._text.rstrip().removesuffix("}").rstrip()
        self._place = len(end) - 1 if end.endswith("]") else len(self._text)
        return None if self._failure else broken_row("not-json", text)

    def rows(self) -> Iterator[Row]:
        is_in_list = self._skip(_LIST)
        while self._skip(_BETWEEN) and self._place < len(self._text):
            if is_in_list and self._skip(_LIST_END):
                is_in_list = self._skip(_LIST)
            elif row := self._item():
                yield row
        if self._failure or is_in_list:
            raise self._failure or ReadError(self._name, "damaged", "its list is never closed")


def read(file: OpenInput) -> Iterator[pa.RecordBatch]:
    return gathered(spelled_alike(_Items(text_of(file), file.name).rows()))
