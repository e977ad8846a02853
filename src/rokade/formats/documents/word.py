"""Word files. A paragraph counts as a line of the source."""

import io
import zipfile
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache
from typing import Any

import docx
from docx.oxml.ns import qn
from docx.text.paragraph import Paragraph
from docx.text.run import Run

from rokade import limits
from rokade.errors import ReadError
from rokade.formats.documents.pages import Page, contents_of, too_large
from rokade.formats.registry import OpenInput
from rokade.game.document import PLAIN, Labels, Replacement

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}


def unpacked_size(data: bytes) -> int:
    """Of the XML, which takes many times that in memory. Pictures count for a tenth."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(
            member.file_size // (10 if "/media/" in member.filename else 1)
            for member in archive.infolist()
        )


class WordFile:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._document = docx.Document(io.BytesIO(data))
        self._counts: Counter[int] = Counter()
        self._styles = {style.style_id: style for style in self._document.styles}
        self._font_of = cache(self._inherited)
        self._first_number = cache(self._numbering)

    def _paragraphs(self) -> Iterator[tuple[Any, list[tuple[Any, Any]]]]:
        """With the parts of their runs, also in tables, links, text boxes and tracked changes."""
        for paragraph in self._document.element.body.iter(qn("w:p")):
            if next(paragraph.iterancestors(_FALLBACK), None) is None:
                yield (
                    paragraph,
                    [
                        (run, part)
                        for run in paragraph.iter(qn("w:r"))
                        if next(run.iterancestors(qn("w:p"))) is paragraph
                        and run.getparent().tag != qn("w:moveFrom")
                        for part in run
                        if part.tag == qn("w:t") or part.tag in _SIGNS
                    ],
                )

    def _inherited(self, style_id: str | None, name: str) -> bool | None:
        style: Any = self._styles.get(style_id or "")
        for _ in range(20):
            if not hasattr(style, "font"):
                break
            if (value := getattr(style.font, name)) is not None:
                return bool(value)
            style = style.base_style
        return None

    def _labels(self, run: Any, paragraph: Any) -> Labels:
        font = Run(run, Paragraph(paragraph, self._document)).font
        labels = {f".{style}" for style in (run.style, paragraph.style) if style}
        for name in ("bold", "italic"):
            values = (
                getattr(font, name),
                *(self._font_of(style, name) for style in (run.style, paragraph.style)),
            )
            if next((value for value in values if value is not None), False):
                labels.add(name)
        return frozenset(labels | ({"raised"} if font.superscript else set()))

    def _numbering(self, list_id: int) -> int:
        """Word turns a typed "1. e4" into a list. 0 if this one has no numbers."""
        lists = self._document.part.numbering_part.element
        own = f'./w:num[@w:numId="{list_id}"]'
        level = f"./w:abstractNum[@w:abstractNumId=..{own[1:]}/w:abstractNumId/@w:val]/w:lvl[1]"
        starts = lists.xpath(f"{own}//w:startOverride/@w:val") or lists.xpath(
            f"{level}/w:start/@w:val"
        )
        is_numbered = lists.xpath(f"{level}/w:numFmt/@w:val") == ["decimal"]
        return int((starts or [1])[0]) if is_numbered else 0

    def _number(self, paragraph: Any) -> str:
        style: Any = self._styles.get(paragraph.style or "")
        for holder in (paragraph, style.element if style else None):
            found = holder.xpath("./w:pPr/w:numPr/w:numId/@w:val") if holder is not None else ()
            if found and (list_id := int(found[0])) and (first := self._first_number(list_id)):
                self._counts[list_id] += 1
                return f"{first + self._counts[list_id] - 1}. "
        return ""

    def read(self) -> Page:
        page, place = Page(""), 0
        for paragraph, parts in self._paragraphs():
            is_in_row = paragraph.getparent().tag == qn("w:tc")
            follows_cell = is_in_row and paragraph.getparent().getprevious() is not None
            follows_cell = follows_cell and paragraph.getparent().getprevious().tag == qn("w:tc")
            page.gap("\t" if follows_cell else "\n" if is_in_row else "\n\n")
            page.add(self._number(paragraph), PLAIN, place, 0)
            for run, part in parts:
                if part.tag in _SIGNS:
                    page.add(_SIGNS[part.tag], PLAIN, place, 0)
                else:
                    page.add(part.text or "", self._labels(run, paragraph), place)
                    place += len(part.text or "")
            place += 1
            page.line_starts.append(place)
        return page

    def saved(self, changes: list[Replacement]) -> bytes:
        copy = WordFile(self._data)
        starts, texts, place = [], [], 0
        for _, parts in copy._paragraphs():
            for _, part in parts:
                if part.tag == qn("w:t") and part.text:
                    starts.append(place)
                    texts.append(part)
                    place += len(part.text)
            place += 1
        for start, end, new in reversed(changes):
            index = bisect_right(starts, start) - 1
            part, first = texts[index], starts[index]
            part.text = part.text[: start - first] + new + part.text[end - first :]
            part.set(qn("xml:space"), "preserve")
        file = io.BytesIO()
        copy._document.save(file)
        return file.getvalue()


def read(file: OpenInput) -> Page:
    data = contents_of(file, has_pictures=True)
    try:
        is_small = unpacked_size(data) <= limits.MAX_DOCUMENT_SIZE
        word = WordFile(data) if is_small else None
    except Exception as error:  # zipfile, lxml and python-docx each have their own
        raise ReadError(file.name, "not-word", str(error)) from error
    if not word:
        raise too_large(file.name)
    page = word.read()
    page.save = word.saved
    return page
