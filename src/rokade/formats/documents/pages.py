"""Gathers the text of a document, piece by piece."""

import re
from bisect import bisect_right
from collections.abc import Callable
from functools import partial

from rokade import limits
from rokade.errors import ReadError
from rokade.formats.registry import OpenInput
from rokade.game.document import PLAIN, Labels, Piece, Replacement
from rokade.storage.decoding import decoded

_RAISED = str.maketrans("0123456789)", "⁰¹²³⁴⁵⁶⁷⁸⁹⁾")
# Not text, though word processors and browsers put them between letters.
_SOFT_HYPHEN = re.compile("[\xad\0]+")
_SPACES = re.compile(r"\s{2,}|[^\S ]")


class Page:
    def __init__(self, source: str) -> None:
        self.source = source
        self.save: Callable[[list[Replacement]], bytes] | None = None
        self.text = bytearray()
        self.pieces = [Piece(0)]
        self.line_starts = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", source))]
        self._gap = ""

    def gap(self, white_space: str) -> None:
        """Of several in a row, the widest counts."""
        self._gap = max(self._gap, white_space, key=["", " ", "\t", "\n", "\n\n"].index)

    def line_break(self) -> None:
        self.gap("\n\n" if "\n" in self._gap else "\n")

    def add(self, text: str, labels: Labels, place: int, size: int | None = None) -> None:
        """Without `size`, the source has `text` itself at `place`."""
        if not text:
            return
        if "raised" in labels:  # a footnote's mark is no move number
            text, labels = text.translate(_RAISED), labels - {"raised"}
        line = bisect_right(self.line_starts, place)
        column = place - self.line_starts[line - 1] + 1
        if self._gap and self.text:
            self.pieces.append(Piece(len(self.text), PLAIN, line, column, place))
            self.text += self._gap.encode()
        self._gap = ""
        own = len(text) if size is None else size
        self.pieces.append(Piece(len(self.text), labels, line, column, place, own, size is None))
        self.text += text.encode(errors="replace")

    def add_flowing(self, text: str, labels: Labels, place: int) -> None:
        """As a browser does: any white space is one space."""
        done = 0
        for found in re.finditer(rf"^\s+|\s+$|{_SPACES.pattern}|{_SOFT_HYPHEN.pattern}", text):
            self.add(text[done : found.start()], labels, place + done)
            self.gap(" " * found[0].isspace())
            done = found.end()
        self.add(text[done:], labels, place + done)


def too_large(name: str) -> ReadError:
    return ReadError(name, "document-size", f"{limits.MAX_DOCUMENT_SIZE >> 20} MiB")


def contents_of(file: OpenInput, has_pictures: bool = False) -> bytes:
    limit = limits.MAX_DOCUMENT_SIZE * (10 if has_pictures else 1)
    data = b"".join(file.chunks(limit + 1))
    if len(data) > limit:
        raise too_large(file.name)
    return data


def _saved(source: str, encoding: str, changes: list[Replacement]) -> bytes:
    """A move is text in HTML and Markdown, but a repair's note may quote anything."""
    parts, done = [], 0
    for start, end, new in changes:
        parts += [source[done:start], new.replace("&", "&amp;").replace("<", "&lt;")]
        done = end
    return "".join([*parts, source[done:]]).encode(encoding, "xmlcharrefreplace")


def text_page(file: OpenInput) -> Page:
    """Begins the page of a file that is markup itself, and can be saved again with changes."""
    data = contents_of(file)
    found = re.search(
        rb"(?i)<(?:meta|\?xml)[^>]*?(?:charset|encoding)\s*=\s*[\"']?([\w:.-]+)", data[:8192]
    )
    source, encoding = decoded(data, file.name, file.options.encoding, found and found[1].decode())
    # A byte-order mark would keep a first heading from being one.
    page = Page(source.replace("\ufeff", " "))
    page.save = partial(_saved, source, encoding)
    return page
