"""Web pages."""

import html
import re
from html.parser import HTMLParser

from rokade.formats.documents.pages import Page, text_page
from rokade.formats.registry import OpenInput
from rokade.game.document import PLAIN, Labels

_NO_TEXT = {"script", "style", "title", "template", "svg", "select", "nav", "rt"}
_EMPTY = {
    "area",
    "base",
    "br",
    "col",
    "embed",
    "hr",
    "img",
    "input",
    "link",
    "meta",
    "source",
    "wbr",
}
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_GAPS = {
    **dict.fromkeys(("td", "th"), "\t"),
    **dict.fromkeys(("tr", "li", "dt", "dd"), "\n"),
    **dict.fromkeys(
        (
            *_HEADINGS, "p", "div", "pre", "textarea", "blockquote", "table", "caption", "ul", "ol",
            "dl", "hr", "section", "article", "header", "footer", "aside", "main", "figure",
            "figcaption", "center", "form", "details", "summary", "address",
        ),
        "\n\n",
    ),
}  # fmt: skip
_LABELS = {
    **dict.fromkeys(("b", "strong", *_HEADINGS), "bold"),
    **dict.fromkeys(("i", "em"), "italic"),
    "sup": "raised",
    "pre": "verbatim",
    "textarea": "verbatim",
}
_DEEPEST = 400
_ENDS_MOVE = re.compile(rb"(?:[a-h]\d(?:=?[A-Z])?|[O0]-[O0])[+#!?]*\Z")
_BEGINS_MOVE = re.compile(r"[A-Z♔-♟\d]|[a-h](?:[1-8]|x)")


def _labels(outer: Labels, tag: str, attributes: dict[str, str | None]) -> Labels:
    labels = {*outer, *([_LABELS[tag]] if tag in _LABELS else [])}
    # Digits in a class mostly count the moves, but may give the depth of a variation.
    classes = (attributes.get("class") or "").split()[:8]
    labels |= {"." + re.sub(r"\d\d+", "", name) for name in classes}
    style = (attributes.get("style") or "").lower()
    for label, name, on in (("bold", "weight", "bold|[6-9]00"), ("italic", "style", "italic")):
        if found := re.search(rf"font-{name}\s*:\s*(\w+)", style):
            (labels.add if re.match(on, found[1]) else labels.discard)(label)
    colour = re.search(r"(?<![\w-])color\s*:\s*([^;]+)", style)
    if value := colour[1] if colour else attributes.get("color"):
        labels = {label for label in labels if not label.startswith("color ")} | {f"color {value}"}
    return frozenset(labels) if len(labels) < 64 else outer


class Markup(HTMLParser):
    """Markdown feeds it the HTML that it holds, a part at a time."""

    def __init__(self, page: Page) -> None:
        super().__init__(convert_charrefs=False)
        self.page = page
        self._open: list[tuple[str, Labels]] = [("", PLAIN)]
        self._counters: list[int] = []  # of the lists that are open; 0 for one without numbers
        self._source, self._offset, self._lines = "", 0, [0]
        self._may_touch = False

    @property
    def labels(self) -> Labels:
        return self._open[-1][1]

    def read(self, source: str, offset: int = 0) -> None:
        self._source, self._offset = source, offset
        self._lines = [0, *(found.end() for found in re.finditer("\n", source))]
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

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        if tag in ("p", "li", "td", "tr", "dd", "dt") and self._open[-1][0] == tag:
            self._open.pop()
        self.page.gap(_GAPS.get(tag, ""))
        if tag == "br":
            self.page.line_break()
        elif tag == "img" and re.fullmatch("[A-Z♔-♟]", letter := attributes.get("alt") or ""):
            self._add(letter, len(self.get_starttag_text() or ""))
        elif tag in ("ol", "ul"):
            start = attributes.get("start") or "1"
            self._counters.append(int(start[:4]) if tag == "ol" and start.isdecimal() else 0)
        elif tag == "li" and self._counters and self._counters[-1]:
            self._add(f"{self._counters[-1]}. ", 0)
            self._counters[-1] += 1
        if tag not in _EMPTY and len(self._open) < _DEEPEST:
            labels = _labels(self.labels, tag, attributes)
            self._open.append((tag, labels | {"hidden"} if tag in _NO_TEXT else labels))

    def handle_endtag(self, tag: str) -> None:
        self.page.gap(_GAPS.get(tag, ""))
        self._may_touch = True
        if tag in ("ol", "ul"):
            del self._counters[-1:]
        for depth in range(len(self._open) - 1, 0, -1):
            if self._open[depth][0] == tag:
                del self._open[depth:]
                break

    def _part_moves(self, text: str) -> None:
        """Where each move is an element, the space between two may be a margin."""
        if self._may_touch and _BEGINS_MOVE.match(text) and _ENDS_MOVE.search(self.page.text[-8:]):
            self.page.gap(" " * ("raised" not in self.labels))
        self._may_touch = False

    def _add(self, text: str, size: int) -> None:
        if text.isspace():
            self.page.gap(" ")
        elif "hidden" not in self.labels and text != "\xad":
            self._part_moves(text)
            self.page.add(text, self.labels, self._place(), size)

    def handle_data(self, data: str) -> None:
        if "verbatim" in self.labels and "hidden" not in self.labels:
            self.page.add(data, self.labels, self._place())
        elif "hidden" not in self.labels:
            self._part_moves(data)
            self.page.add_flowing(data, self.labels, self._place())

    def handle_entityref(self, name: str) -> None:
        start = self._place() - self._offset
        end = start + 1 + len(name)
        end += self._source[end : end + 1] == ";"
        self._add(html.unescape(self._source[start:end]), end - start)

    def handle_charref(self, name: str) -> None:
        self.handle_entityref(f"#{name}")

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Word writes "<![if …]>". Browsers take any such section for a comment."""
        return self.parse_bogus_comment(i, report)


def read(file: OpenInput) -> Page:
    page = text_page(file)
    Markup(page).read(page.source)
    return page
