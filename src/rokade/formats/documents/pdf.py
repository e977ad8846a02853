"""PDF with a text layer. A page counts as a line of the source."""

import ctypes
import re
import threading
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import pypdfium2
from pypdfium2 import raw

from rokade.errors import ReadError
from rokade.formats.documents.figurines import in_chess_font, is_chess_font
from rokade.formats.documents.pages import Page, contents_of, opening, size_limit, too_large
from rokade.formats.documents.typesetting import Line, Run, add_pages
from rokade.formats.registry import OpenInput

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|[a-z]{2}bx|-medi")
_ITALIC = re.compile(r"(?i)ital|oblique|[a-z]{2}ti\d")
_SOFT_HYPHENS = str.maketrans("\x02\ufffe\xad", "---")
Glyph = tuple[str, str, float, float, float, float]  # its font, left, right, bottom and height


def _glyphs(text_page: Any) -> Iterator[Glyph]:
    name, box = ctypes.create_string_buffer(128), raw.FS_RECTF()
    for index in range(text_page.count_chars()):
        character = chr(min(raw.FPDFText_GetUnicode(text_page.raw, index), 0x10FFFF))
        if character.isspace() or not character.strip("\0\uf020"):
            yield " ", "", 0, 0, 0, 0
            continue
        raw.FPDFText_GetFontInfo(text_page.raw, index, name, len(name), None)
        raw.FPDFText_GetLooseCharBox(text_page.raw, index, box)
        font = name.value.decode(errors="replace")
        yield character, font, box.left, box.right, box.bottom, max(box.top - box.bottom, 1)


def _line(glyphs: list[Glyph]) -> Line:
    runs = []
    for font, own in groupby(glyphs, key=lambda glyph: glyph[1]):
        text = "".join(glyph[0] for glyph in own).translate(_SOFT_HYPHENS)
        labels = {"bold" * bool(_BOLD.search(font)), "italic" * bool(_ITALIC.search(font))} - {""}
        runs.append(
            Run(in_chess_font(text, font) if is_chess_font(font) else text, frozenset(labels))
        )
    squares = sum(is_chess_font(glyph[1]) for glyph in glyphs)
    is_diagram = squares > 5 and not any(re.search(r"\w\w|[♔-♟]", run.text) for run in runs)
    return Line([] if is_diagram else runs, glyphs[0][2], glyphs[-1][3], *glyphs[0][4:])


def _lines(text_page: Any) -> list[Line]:
    """Cuts at a new baseline, and at a gap that is wider than any between words."""
    lines: list[list[Glyph]] = []
    has_space = False
    for glyph in _glyphs(text_page):
        if glyph[0] == " ":
            has_space = True
            continue
        last = lines[-1][-1] if lines else None
        if (
            not last
            or abs(glyph[4] - last[4]) > 0.7 * max(glyph[5], last[5])
            or not -2 * last[5] < glyph[2] - last[3] < 1.2 * last[5]
        ):
            lines.append([])
        elif has_space:
            lines[-1].append((" ", *last[1:]))
        lines[-1].append(glyph)
        has_space = False
    return [line for line in map(_line, lines) if line.text]


def read(file: OpenInput) -> Page:
    data, pages, size = contents_of(file, has_pictures=True), [], 0
    with _ONE_AT_A_TIME, opening(file):
        document = pypdfium2.PdfDocument(data)
        try:
            for sheet in document:
                text_page = sheet.get_textpage()
                if (size := size + text_page.count_chars()) > size_limit(file):
                    raise too_large(file)
                pages.append(_lines(text_page))
                sheet.close()
        finally:
            document.close()
    if not any(pages):
        raise ReadError(file.name, "no-text-layer", "")
    page = Page()
    add_pages(page, pages)
    return page
