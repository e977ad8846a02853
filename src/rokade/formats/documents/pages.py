"""Gathers the text of a document, piece by piece."""

import io
import re
import zipfile
from bisect import bisect_right
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache, partial

from rokade import limits
from rokade.errors import ReadError
from rokade.formats.registry import OpenInput
from rokade.game.document import (
    COMMENT_STYLE,
    DECOR_STYLE,
    PLAIN,
    SECTION_BREAK,
    TAG_STYLE,
    Labels,
    Piece,
    Replacement,
)
from rokade.game.model.transcript import escaped
from rokade.storage.decoding import decoded

SECTION = f"\n\n{SECTION_BREAK.decode()}\n\n"
_GAP_WIDTH = {gap: width for width, gap in enumerate(["", " ", "\t", "\n", "\n\n", SECTION])}
_RAISED = str.maketrans("0123456789)", "⁰¹²³⁴⁵⁶⁷⁸⁹⁾")
# Word processors and browsers put soft hyphens between letters.
_NO_TEXT = re.compile(r"^\s+|\s+$|\s{2,}|[^\S ]|[\xad\0]+")


@lru_cache(maxsize=1024)
def style_among(labels: Labels) -> str:
    return next((label[1:] for label in labels if label.startswith(".Pgn")), "")


class Page:
    def __init__(self, source: str = "") -> None:
        self.source = source
        self.save: Callable[[list[Replacement]], bytes] | None = None
        self.metadata: dict[str, str] = {}
        self.text = bytearray()
        self.pieces = [Piece(0)]
        self.line_starts = [0, *(found.end() for found in re.finditer(r"\r\n?|\n", source))]
        self.viewers: deque[tuple[int, str]] = deque()  # games that wait for their place
        self._gap = self._style = ""

    @cached_property
    def margin(self) -> "Page":
        """Holds footers and sidebars. They come last, so their text is no part of the article."""
        margin = Page(self.source)
        margin.line_starts = self.line_starts
        return margin

    def finish(self) -> None:
        self._as_pgn("", PLAIN, 0)
        self._add_viewers(len(self.source))
        if "margin" in vars(self) and self.margin.text:
            self.text += SECTION.encode()
            size = len(self.text)
            self.pieces += [run._replace(start=run.start + size) for run in self.margin.pieces]
            self.text += self.margin.text

    def embed(self, pgn: str, place: int) -> None:
        """Adds the PGN that a viewer would show there."""
        is_literal = self.source.startswith(pgn, place)
        labels = frozenset({"embedded"} if is_literal else {"embedded", "escaped"})
        self.gap(SECTION)
        self._append(pgn, labels, place, None if is_literal else 0)
        self.gap(SECTION)

    def _add_viewers(self, place: int) -> None:
        while self.viewers and self.viewers[0][0] <= place:
            start, pgn = self.viewers.popleft()
            self.embed(pgn, start)

    def gap(self, white_space: str) -> None:
        """Of several in a row, the widest counts."""
        if _GAP_WIDTH[white_space] > _GAP_WIDTH[self._gap]:
            self._gap = white_space

    def line_break(self) -> None:
        self.gap("\n\n" if "\n" in self._gap else "\n")

    def add(self, text: str, labels: Labels, place: int, size: int | None = None) -> None:
        """Without `size`, the source has `text` itself at `place`."""
        if text:
            self._add_viewers(place)
            self._append(text, labels, place, size)

    def _as_pgn(self, text: str, labels: Labels, size: int | None) -> tuple[str, int | None]:
        """Puts back the braces and brackets that a style of our own stands for."""
        style, last = style_among(labels), self._style
        if style != last:
            self.text += b"} " if last == COMMENT_STYLE else b'"]\n' * last.startswith(TAG_STYLE)
            self.text += self._gap.encode()
            self.text += (
                b" {"
                if style == COMMENT_STYLE
                else f'[{style.removeprefix(TAG_STYLE)} "'.encode() * style.startswith(TAG_STYLE)
            )
            self._style, self._gap = style, ""
        pgn = (
            ""
            if style == DECOR_STYLE
            else escaped(text.strip("\u200b"))
            if style.startswith(TAG_STYLE)
            else text
        )
        pgn = pgn.replace("}", ")") if style == COMMENT_STYLE else pgn
        return pgn, size if pgn == text else 0

    def _append(self, text: str, labels: Labels, place: int, size: int | None) -> None:
        if self._style or (style_among(labels)):
            text, size = self._as_pgn(text, labels, size)
        if "raised" in labels:  # a footnote's mark is no move number
            text, labels = text.translate(_RAISED), labels - {"raised"}
        line = bisect_right(self.line_starts, place)
        column = place - self.line_starts[line - 1] + 1
        if self._gap and self.text:
            self.pieces.append(Piece(len(self.text), PLAIN, line, column, place))
            self.text += self._gap.encode()
        self._gap = ""
        length = len(text) if size is None else size
        self.pieces.append(Piece(len(self.text), labels, line, column, place, length, size is None))
        self.text += text.encode(errors="replace")

    def add_flowing(self, text: str, labels: Labels, place: int) -> None:
        """As a browser does: any white space is one space."""
        done = 0
        for found in _NO_TEXT.finditer(text):
            self.add(text[done : found.start()], labels, place + done)
            self.gap(" " * found[0].isspace())
            done = found.end()
        self.add(text[done:], labels, place + done)


def size_limit(file: OpenInput) -> int:
    return file.options.most_unpacked or limits.MAX_DOCUMENT_SIZE


def too_large(file: OpenInput) -> ReadError:
    return ReadError(file.name, "document-size", f"{size_limit(file) >> 20} MiB")


def contents_of(file: OpenInput, has_pictures: bool = False) -> bytes:
    limit = size_limit(file) * (10 if has_pictures else 1)
    data = b"".join(file.chunks(limit + 1))
    if len(data) > limit:
        raise too_large(file)
    return data


@contextmanager
def opening(file: OpenInput) -> Iterator[None]:
    """Turns the many errors of the libraries that open documents into one."""
    try:
        yield
    except ReadError:
        raise
    except Exception as error:
        raise ReadError(file.name, "not-document", str(error)) from error


def unzipped(data: bytes, file: OpenInput) -> zipfile.ZipFile:
    """Refuses one whose text unpacks to too much. Pictures count for a tenth."""
    archive = zipfile.ZipFile(io.BytesIO(data))
    is_text = re.compile(r"(?i)\.(?:xml|x?html?|rels|opf)$").search
    parts = archive.infolist()
    size = sum(part.file_size // (1 if is_text(part.filename) else 10) for part in parts)
    if size > size_limit(file):
        raise too_large(file)
    return archive


def _saved(source: str, encoding: str, changes: list[Replacement]) -> bytes:
    """A move is text in HTML and Markdown, but a repair's note may quote anything."""
    parts, done = [], 0
    for start, end, new in sorted(changes):
        parts += [source[done:start], new.replace("&", "&amp;").replace("<", "&lt;")]
        done = end
    return "".join([*parts, source[done:]]).encode(encoding, "xmlcharrefreplace")


def decoded_markup(data: bytes, file: OpenInput, stated: str | None = None) -> tuple[str, str]:
    """Returns the text and its encoding."""
    found = re.search(
        rb"(?i)<(?:meta|\?xml)[^>]*?(?:charset|encoding)\s*=\s*[\"']?([\w:.-]+)", data[:8192]
    )
    stated = stated or file.options.charset or (found[1].decode() if found else None)
    return decoded(data, file.name, file.options.encoding, stated)


def text_page(file: OpenInput) -> Page:
    """Begins the page of a file that is markup itself, and can be saved again with changes."""
    source, encoding = decoded_markup(contents_of(file), file)
    # A byte-order mark would keep a first heading from being one.
    page = Page(source.replace("\ufeff", " "))
    page.save = partial(_saved, source, encoding)
    return page
