"""Web pages."""

import html
import re
from html.parser import HTMLParser

from rokade.formats.documents import metadata
from rokade.formats.documents.elements import HEADINGS, labels_of
from rokade.formats.documents.figurines import piece_shown_by
from rokade.formats.documents.page_breaks import page_break_at
from rokade.formats.documents.pages import SECTION, Page, text_page
from rokade.formats.documents.viewers import games_in_script, pgn_in, without_shortcodes
from rokade.formats.registry import OpenInput
from rokade.game.document import PLAIN, Labels
from rokade.notation.patterns import byte_pattern, pattern

_EMPTY = set("area base br col embed hr img input link meta source wbr".split())  # noqa: SIM905
_GAPS = {
    **dict.fromkeys(("td", "th"), "\t"),
    **dict.fromkeys(("tr", "li", "dt", "dd"), "\n"),
    **dict.fromkeys(
        (
            *HEADINGS, "p", "div", "pre", "textarea", "blockquote", "table", "caption", "ul", "ol",
            "dl", "hr", "section", "article", "header", "footer", "aside", "main", "figure",
            "figcaption", "center", "form", "details", "summary", "address",
        ),
        "\n\n",
    ),
}  # fmt: skip
_DEEPEST = 400
_CDATA, _CDATA_END = "<![CDATA[", "]]>"
# Also a mistyped square, which would otherwise swallow the move after it.
_ENDS_MOVE = (
    r"(?:<square move>|[a-z]\d|<move.KINGSIDE>|<game.DESCRIPTIVE>|[1-8]{4})"
    r"(?:<move.CHECK>|<move.MATE>|[!?])*\Z"
)
_BEGINS_MOVE = r"[A-Z♔-♟\d]|(?![a-z])<move.LETTER>|<move.FILE>(?:<move.RANK>|<move.CAPTURE>)"
# What follows a figurine. A picture before anything else is only a picture.
_AFTER_PIECE = r"<move.FILE>?<move.RANK>?<move.CAPTURE>?<square>"


class Markup(HTMLParser):
    """Other formats feed it the HTML that they hold, a part at a time.

    The standard parser is the one that tells where each piece of text stands in the source.
    """

    def __init__(self, page: Page) -> None:
        super().__init__(convert_charrefs=False)
        self._page = page
        self._open: list[tuple[str, Labels]] = [("", PLAIN)]
        self._counters: list[int] = []  # of the lists that are open; 0 for one without numbers
        self._source, self._offset, self._lines = "", 0, [0]
        self._last_cdata_end = -1
        self._may_touch = False
        self._hidden: list[tuple[int, str]] = []
        self._piece = ""  # that a picture may have shown

    @property
    def labels(self) -> Labels:
        return self._open[-1][1]

    @property
    def page(self) -> Page:
        return self._page.margin if "margin" in self.labels else self._page

    def read(self, source: str, offset: int = 0) -> None:
        self._source, self._offset = source, offset
        self._lines = [0, *(found.end() for found in re.finditer("\n", source))]
        self._last_cdata_end = source.rfind(_CDATA_END)
        self.reset()
        # A tag that never ends would have the parser search the rest again at each "<".
        end = source.find("<", source.rfind(">") + 1)
        self.feed(source if end < 0 else source[:end] + source[end:].replace("<", " "))
        self.close()

    def _place(self) -> int:
        line, column = self.getpos()
        return self._offset + self._lines[line - 1] + column

    def open(self, tag: str) -> None:
        self.handle_starttag(tag, [])

    def parse_starttag(self, i: int) -> int:
        """Passes over a page break, which may fall inside a line of moves or even a word."""
        if not (found := page_break_at(self.rawdata, i, _EMPTY)):
            return super().parse_starttag(i)
        tag, end = found
        self._may_touch = True
        self.page.gap(" " * (tag == "br" or tag in _GAPS))
        return end

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        if tag in ("p", "li", "td", "tr", "dd", "dt") and self._open[-1][0] == tag:
            self._close(len(self._open) - 1)
        labels = labels_of(tag, attributes, self.labels)
        if "margin" in labels - self.labels:
            self._page.margin.gap(SECTION)
        self._part(tag)
        if attributes and ("dropped" not in self.labels or tag == "use"):
            self._read_attributes(tag, attributes)
        if tag not in _EMPTY and len(self._open) < _DEEPEST:
            self._open.append((tag, labels))
        self._number(tag, attributes)

    def _part(self, tag: str) -> None:
        if tag == "br" or tag in _GAPS:
            self._piece = ""
            if self._hidden:
                self._hidden.append((0, "\n"))
            elif tag == "br":
                self.page.line_break()
            else:
                self.page.gap(_GAPS[tag])

    def _number(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("ol", "ul"):
            start = attributes.get("start") or "1"
            is_counted = tag == "ol" and start.isdecimal() and not any(self._counters)
            self._counters.append(int(start[:4]) if is_counted else 0)
        elif tag == "li" and self._counters and self._counters[-1]:
            if (value := attributes.get("value", "")).isdecimal():
                self._counters[-1] = int(value[:4])
            self.add(f"{self._counters[-1]}. ", self._place(), 0)
            self._counters[-1] += 1

    def _read_attributes(self, tag: str, attributes: dict[str, str]) -> None:
        if "margin" not in self.labels:
            metadata.note_element(self._page, tag, attributes)
        self._piece = piece_shown_by(tag, attributes) or self._piece
        for name, value in attributes.items():
            is_said = name in ("alt", "title", "content", "placeholder")
            if (
                len(value) > 12
                and not is_said
                and (pgn := pgn_in(value, " ".join(attributes.values())))
            ):
                self.page.embed(pgn, self._place())

    def handle_endtag(self, tag: str) -> None:
        self._may_touch = True
        if tag in ("ol", "ul"):
            del self._counters[-1:]
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth][0] == tag:
                self._close(depth)
                break
        self._part(tag if tag != "br" else "")

    def _close(self, depth: int) -> None:
        tag = self._open[depth][0]
        del self._open[depth:]
        if self._hidden and "hidden" not in self.labels:
            place, text = self._hidden[0][0], "".join(part for _, part in self._hidden)
            self._hidden = []
            for mark in (_CDATA, _CDATA_END) * (_CDATA in text):  # the parser leaves a script whole
                text = text.replace(mark, " " * len(mark))
            if tag == "title":
                metadata.note(self._page, tag, text)
            elif tag == "script" or pgn_in(text):
                metadata.note_json_ld(self._page, text)
                for start, pgn in games_in_script(text):
                    self.page.embed(pgn, place + start)
            elif tag == "textarea":
                self.page.add(
                    text,
                    self.labels,
                    place,
                    None if self._page.source.startswith(text, place) else 0,
                )

    def _is_shown(self, text: str, place: int) -> bool:
        """Also adds what must stand before the text: a figurine, or a space between moves."""
        if "dropped" in self.labels:
            return False
        if "hidden" in self.labels:
            self._hidden.append((place, text))
            return False
        piece, self._piece = self._piece, ""
        piece = piece if piece and pattern(_AFTER_PIECE).match(text) else ""
        # Where each move is an element, the space between two may be a margin.
        touches = (
            self._may_touch
            and "raised" not in self.labels
            and pattern(_BEGINS_MOVE).match(piece or text)
        )
        if touches and byte_pattern(_ENDS_MOVE).search(self.page.text[-20:]):
            self.page.gap(" ")
        self._may_touch = False
        self.page.add(piece, self.labels, place, 0)
        return True

    def add(self, text: str, place: int, size: int | None) -> None:
        if text != "\xad" and self._is_shown(text, place):
            if text.isspace():
                self.page.gap(" ")
            else:
                self.page.add(text, self.labels, place, size)

    def handle_data(self, data: str) -> None:
        self._add_text(data, self._place())

    def _add_text(self, data: str, place: int) -> None:
        if data and self._is_shown(data, place):
            add = self.page.add if "verbatim" in self.labels else self.page.add_flowing
            add(data, self.labels, place)

    def handle_entityref(self, name: str) -> None:
        start = self._place() - self._offset
        end = start + 1 + len(name)
        end += self._source[end : end + 1] == ";"
        self.add(html.unescape(self._source[start:end]), self._place(), end - start)

    def handle_charref(self, name: str) -> None:
        self.handle_entityref(f"#{name}")

    def parse_html_declaration(self, i: int) -> int:
        """CDATA is text. Any other section, such as Word's "<![if …]>", is a comment."""
        if not self.rawdata.startswith("<![", i):
            return super().parse_html_declaration(i)
        place = self._place()
        is_ended = place - self._offset < self._last_cdata_end
        if not (is_ended and self.rawdata.startswith(_CDATA, i)):
            return self.parse_bogus_comment(i)
        end = self.rawdata.index(_CDATA_END, i)
        self._add_text(self.rawdata[i + len(_CDATA) : end], place + len(_CDATA))
        return end + len(_CDATA_END)


def read_markup(page: Page) -> Page:
    Markup(page).read(without_shortcodes(page, metadata.without_front_matter(page)))
    return page


def read(file: OpenInput) -> Page:
    return read_markup(text_page(file))
