"""Word files. A paragraph counts as a line of the source."""

import io
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from typing import Any

import docx
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from rokade.formats.documents.figurines import UNKNOWN_PIECE, in_chess_font, is_chess_font
from rokade.formats.documents.pages import Page, contents_of, opening, unzipped
from rokade.formats.registry import OpenInput
from rokade.game.document import PLAIN, Labels, Replacement

_FALLBACK = "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback"
_SIGNS = {qn("w:tab"): "\t", qn("w:br"): "\n", qn("w:cr"): "\n", qn("w:noBreakHyphen"): "-"}
_NOTES = {qn("w:footnoteReference"): "footnote", qn("w:endnoteReference"): "endnote"}
_PARAGRAPH, _RUN, _TEXT, _SYMBOL, _VALUE = map(qn, ("w:p", "w:r", "w:t", "w:sym", "w:val"))
_PARTS = {_TEXT, _SYMBOL, *_SIGNS, *_NOTES}
_SWITCHES = {
    "b": "bold",
    "i": "italic",
    "strike": "dropped",
    "dstrike": "dropped",
    "vanish": "dropped",
}
Properties = dict[str, str]


def _properties(holder: Any) -> Properties:
    """Reads the formatting that a run or a style sets itself."""
    return {
        child.tag.rpartition("}")[2]: child.get(_VALUE) or child.get(qn("w:ascii")) or ""
        for child in holder.iterfind(f"{qn('w:rPr')}/*")
    }


def _runs(element: Any) -> Iterator[Any]:
    """Also those in links and tracked changes, but not those of a text box within it."""
    for child in element:
        if child.tag == _RUN:
            yield child
        elif child.tag != qn("w:moveFrom") and child.tag != qn("w:del"):
            yield from _runs(child)


class WordFile:
    def __init__(self, data: bytes) -> None:
        self._data = data
        self._document = docx.Document(io.BytesIO(data))
        self._counts: Counter[int] = Counter()
        self._styles = {style.style_id: style for style in self._document.styles}
        self._style = cache(self._inherited)
        self._first_number = cache(self._numbering)
        self._notes = {
            (note.tag.rpartition("}")[2], note.get(qn("w:id"))): " ".join(
                "".join(text.text or "" for text in paragraph.iter(_TEXT))
                for paragraph in note.iter(_PARAGRAPH)
            )
            for part in self._document.part.package.iter_parts()
            if part.partname.endswith(("/footnotes.xml", "/endnotes.xml"))
            for note in parse_xml(part.blob)
        }

    def _paragraphs(self) -> Iterator[tuple[Any, list[tuple[Any, Any]]]]:
        """Gives each with the parts of its runs, also in tables and text boxes."""
        for paragraph in self._document.element.body.iter(_PARAGRAPH):
            if next(paragraph.iterancestors(_FALLBACK), None) is None:
                runs = _runs(paragraph)
                yield paragraph, [(run, part) for run in runs for part in run if part.tag in _PARTS]

    def _inherited(self, style_id: str | None) -> Properties:
        style: Any = self._styles.get(style_id or "")
        properties: Properties = {}
        for _ in range(20):
            if style is not None:
                properties, style = (
                    _properties(style.element) | properties,
                    getattr(style, "base_style", None),
                )
        return properties

    def _format(self, run: Any, style_id: str | None) -> tuple[Labels, str]:
        """Returns the labels and the font."""
        settings = _properties(run)
        settings = self._style(style_id) | self._style(settings.get("rStyle")) | settings
        if settings.get("rStyle", "").startswith("Pgn"):
            settings.pop("vanish", None)  # Rokade hides what is for programs only
        labels = {f".{style}" for style in (settings.get("rStyle"), style_id) if style}
        labels |= {
            label
            for name, label in _SWITCHES.items()
            if settings.get(name, "0") not in ("0", "false", "off")
        }
        labels |= {"raised"} if settings.get("vertAlign") == "superscript" else set()
        name = getattr(self._styles.get(style_id or ""), "name", None) or ""
        labels |= {"heading"} if name.lower().startswith(("heading", "title")) else set()
        return frozenset(labels), settings.get("rFonts", "")

    def _sign(self, part: Any) -> str:
        if part.tag in _NOTES:
            note = self._notes.get((_NOTES[part.tag], part.get(qn("w:id"))), "")
            return f" {{{note.strip().replace('}', ')').replace('{', '(')}}} "
        if part.tag != _SYMBOL:
            return _SIGNS[part.tag]
        font, sign = part.get(qn("w:font"), ""), chr(int(part.get(qn("w:char"), "20"), 16))
        return (
            in_chess_font(sign, font)
            if is_chess_font(font)
            else UNKNOWN_PIECE
            if sign > "\uefff"
            else sign
        )

    def _add_parts(
        self, page: Page, parts: list[tuple[Any, Any]], style: str | None, place: int
    ) -> int:
        for (labels, font), run in groupby(parts, key=lambda pair: self._format(pair[0], style)):
            texts = [
                (part.text or "", True) if part.tag == _TEXT else (self._sign(part), False)
                for _, part in run
            ]
            if "dropped" not in labels and is_chess_font(font):
                page.add(in_chess_font("".join(text for text, _ in texts), font), labels, place, 0)
            for text, is_literal in texts:
                if "dropped" not in labels and not is_chess_font(font):
                    page.add(
                        text,
                        labels if is_literal else labels - {"raised"},
                        place,
                        None if is_literal else 0,
                    )
                place += len(text) * is_literal
        return place

    def _numbering(self, list_id: int) -> int:
        """Word turns a typed "1. e4" into a list. 0 if this one has no numbers."""
        lists = self._document.part.numbering_part.element
        path = f'./w:num[@w:numId="{list_id}"]'
        level = f"./w:abstractNum[@w:abstractNumId=..{path[1:]}/w:abstractNumId/@w:val]/w:lvl[1]"
        starts = lists.xpath(f"{path}//w:startOverride/@w:val") or lists.xpath(
            f"{level}/w:start/@w:val"
        )
        is_numbered = lists.xpath(f"{level}/w:numFmt/@w:val") == ["decimal"]
        return int((starts or [1])[0]) if is_numbered else 0

    def _number(self, paragraph: Any) -> str:
        style: Any = self._styles.get(paragraph.style or "")
        for holder in (paragraph, style.element if style else None):
            found = holder is not None and holder.xpath(
                "./w:pPr/w:numPr[not(w:ilvl/@w:val > 0)]/w:numId/@w:val"
            )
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
            place = self._add_parts(page, parts, paragraph.style, place) + 1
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
        for start, end, new in sorted(changes, reverse=True):
            index = bisect_right(starts, start) - 1
            part, first = texts[index], starts[index]
            part.text = part.text[: start - first] + new + part.text[end - first :]
            part.set(qn("xml:space"), "preserve")
        file = io.BytesIO()
        copy._document.save(file)
        return file.getvalue()


def read(file: OpenInput) -> Page:
    data = contents_of(file, has_pictures=True)
    with opening(file):
        unzipped(data, file)
        word = WordFile(data)
        page = word.read()
    page.save = word.saved
    return page
