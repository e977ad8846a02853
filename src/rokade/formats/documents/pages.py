"""Gathers the text of a document, piece by piece."""

import re
from bisect import bisect_right

from rokade.game.document import PLAIN, Labels, Piece

_RAISED = str.maketrans("0123456789)", "⁰¹²³⁴⁵⁶⁷⁸⁹⁾")
# Not text, though word processors and browsers put them between letters.
_SOFT_HYPHEN = re.compile("[\xad\0]+")
_SPACES = re.compile(r"\s{2,}|[^\S ]")


class Page:
    def __init__(self, source: str) -> None:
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
