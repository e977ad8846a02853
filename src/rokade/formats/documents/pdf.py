"""PDF with a text layer. A page counts as a line of the source."""

import ctypes
import math
import re
import threading
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import pypdfium2
from pypdfium2 import raw

from rokade.errors import ReadError
from rokade.formats.documents.figurines import in_chess_font, is_chess_font
from rokade.formats.documents.pages import Page, contents_of, opening, size_limit, too_large
from rokade.formats.documents.typesetting import Face, Line, Run, add_pages
from rokade.formats.registry import OpenInput

_ONE_AT_A_TIME = threading.Lock()  # PDFium is not thread-safe
_BOLD = re.compile(r"(?i)bold|black|heavy|demi|[a-z]{2}bx|-medi")
_ITALIC = re.compile(r"(?i)ital|oblique|[a-z]{2}ti\d")
_SOFT_HYPHENS = str.maketrans("\x02\ufffe\xad", "---")
Glyph = tuple[str, str, float, float, float, float]  # its font, left, right, bottom and height


def _character(text_page: Any, index: int) -> str:
    character = chr(min(raw.FPDFText_GetUnicode(text_page.raw, index), 0x10FFFF))
    return " " if character.isspace() or not character.strip("\0\uf020") else character


def _directions(text_page: Any) -> list[int | None]:
    """In which way each character runs, in quarter turns to the left. None for a space."""
    matrix = raw.FS_MATRIX()
    directions: list[int | None] = [None] * text_page.count_chars()
    for index in range(len(directions)):
        if _character(text_page, index) != " ":
            raw.FPDFText_GetMatrix(text_page.raw, index, matrix)
            is_reversed = raw.FPDFText_GetFontSize(text_page.raw, index) < 0
            turns = round(math.atan2(matrix.b, matrix.a) / (math.pi / 2))
            directions[index] = (turns + 2 * is_reversed) % 4
    return directions


def _glyphs(text_page: Any, directions: list[int | None]) -> Iterator[Glyph]:
    """Those that stand upright."""
    name, box = ctypes.create_string_buffer(128), raw.FS_RECTF()
    for index, direction in enumerate(directions):
        if direction != 0:
            yield " ", "", 0, 0, 0, 0
            continue
        raw.FPDFText_GetFontInfo(text_page.raw, index, name, len(name), None)
        raw.FPDFText_GetLooseCharBox(text_page.raw, index, box)
        font = name.value.decode(errors="replace")
        character = _character(text_page, index)
        yield character, font, box.left, box.right, box.bottom, max(box.top - box.bottom, 1)


def _line(glyphs: list[Glyph]) -> Line:
    runs = []
    for font, group in groupby(glyphs, key=lambda glyph: glyph[1]):
        text = "".join(glyph[0] for glyph in group).translate(_SOFT_HYPHENS)
        labels = {"bold" * bool(_BOLD.search(font)), "italic" * bool(_ITALIC.search(font))} - {""}
        runs.append(
            Run(in_chess_font(text, font) if is_chess_font(font) else text, frozenset(labels))
        )
    squares = sum(is_chess_font(glyph[1]) for glyph in glyphs)
    is_diagram = squares > 5 and not any(re.search(r"\w\w|[♔-♟]", run.text) for run in runs)
    return Line([] if is_diagram else runs, glyphs[0][2], glyphs[-1][3], *glyphs[0][4:])


def _lines(glyphs: Iterator[Glyph]) -> list[Line]:
    """Cuts at a new baseline, and at a gap that is wider than any between words."""
    lines: list[list[Glyph]] = []
    has_space = False
    for glyph in glyphs:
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


def _turn_right(sheet: Any) -> None:
    """Turns what is drawn, since PDFium finds spaces and lines well only in upright text."""
    left, bottom, right, top = sheet.get_bbox()
    for index in range(raw.FPDFPage_CountObjects(sheet.raw)):
        drawn = raw.FPDFPage_GetObject(sheet.raw, index)
        raw.FPDFPageObj_Transform(drawn, 0, -1, 1, 0, -bottom, right)
    sheet.set_mediabox(0, 0, top - bottom, right - left)
    sheet.set_cropbox(0, 0, top - bottom, right - left)


def _faces(sheet: Any, text_page: Any) -> list[Face]:
    """Reads the page once for each way in which text runs on it, and puts the fullest first."""
    directions = _directions(text_page)
    counts = Counter(way for way in directions if way is not None)
    faces = {0: _lines(_glyphs(text_page, directions))}
    for turns in range(1, max(counts, default=0) + 1):
        _turn_right(sheet)
        if turns in counts:
            turned = sheet.get_textpage()
            faces[turns] = _lines(_glyphs(turned, _directions(turned)))
    return [faces[turns] for turns, _ in counts.most_common() if faces[turns]]


def read(file: OpenInput) -> Page:
    data, pages, size = contents_of(file, has_pictures=True), [], 0
    with _ONE_AT_A_TIME, opening(file):
        document = pypdfium2.PdfDocument(data)
        try:
            for sheet in document:
                sheet.set_rotation(0)  # it says how the page is shown, and not how its text runs
                text_page = sheet.get_textpage()
                if (size := size + text_page.count_chars()) > size_limit(file):
                    raise too_large(file)
                pages.append(_faces(sheet, text_page))
                sheet.close()
        finally:
            document.close()
    if not any(pages):
        raise ReadError(file.name, "no-text-layer", "")
    page = Page()
    add_pages(page, pages)
    return page
