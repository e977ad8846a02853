"""What the headers of an answer say about its file (RFC 9110)."""

import re
from collections.abc import Iterable
from datetime import timedelta
from email.message import Message
from email.utils import collapse_rfc2231_value, parsedate_to_datetime
from urllib.parse import unquote, urlsplit

# A date is strong if it lies further before the answer's than two clocks may differ (8.8.2.2).
_CLOCK_MARGIN = timedelta(seconds=60)


class Headers:
    def __init__(self, address: str, status: int, fields: Iterable[tuple[str, str]]) -> None:
        """`address` is the one that answered, after any redirects."""
        self._path = unquote(urlsplit(address).path)
        self._fields = {name.lower(): value for name, value in fields}
        # In a whole answer, an API may count its rows there.
        self._range = self["content-range"] if status == 206 else ""

    def __getitem__(self, name: str) -> str:
        return self._fields.get(name, "")

    def _parsed(self, name: str) -> Message:
        message = Message()
        message[name] = self[name]
        return message

    @property
    def size(self) -> int | None:
        """Of the whole file, also if the answer is a part of it."""
        size = (self._range or self["content-length"]).rpartition("/")[2]
        return int(size) if size.isdecimal() else None

    @property
    def start(self) -> int:
        """The place in the file of the answer's first byte."""
        found = re.match(r"bytes (\d+)-", self._range)
        return int(found[1]) if found else 0

    @property
    def version(self) -> str:
        return self["etag"] or self["last-modified"]

    @property
    def is_strong(self) -> bool:
        """Whether `version` changes with any byte. Beside a tag, a date does not count (13.1.5)."""
        if self["etag"]:
            return not self["etag"].startswith("W/")
        try:
            now, modified = (parsedate_to_datetime(self[key]) for key in ("date", "last-modified"))
        except ValueError:
            return False
        # Both are in GMT, though one of the three ways to write a date does not say so.
        return now.replace(tzinfo=None) - modified.replace(tzinfo=None) >= _CLOCK_MARGIN

    @property
    def allows_ranges(self) -> bool:
        """Whether other parts of the file can be had, and are safe to join to this one."""
        return bool(self.start) or (self["accept-ranges"] == "bytes" and self.is_strong)

    @property
    def file_names(self) -> list[str]:
        """The best first. `filename*` wins (RFC 6266), and Python lists it after `filename`."""
        parameters = self._parsed("content-disposition").get_params([], "content-disposition")
        names = [collapse_rfc2231_value(value) for key, value in parameters if key == "filename"]
        return [*reversed(names), self._path]

    @property
    def media_type(self) -> str:
        return self["content-type"].partition(";")[0].strip().lower()

    @property
    def charset(self) -> str | None:
        return self._parsed("content-type").get_content_charset()
