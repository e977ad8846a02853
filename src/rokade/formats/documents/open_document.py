"""OpenDocument text, as LibreOffice saves it. A paragraph counts as a line of the source."""

from xml.etree.ElementTree import Element, fromstring

from rokade.formats.documents.figurines import in_chess_font, is_chess_font
from rokade.formats.documents.list_numbers import ListNumbers, attributes_of, local_name
from rokade.formats.documents.pages import Page, contents_of, opening, unzipped
from rokade.formats.registry import OpenInput

_SIGNS = {"s": " ", "tab": "\t", "line-break": "\n"}
_NO_TEXT = {"tracked-changes", "annotation", "note-citation", "table-of-content", "desc", "title"}
Style = dict[str, str]


class _Reader:
    def __init__(self, roots: list[Element], body: Element) -> None:
        self.page, self._place = Page(), 0
        self._styles: dict[str, Style] = {}
        self._numbers = ListNumbers(roots, body, _NO_TEXT).labels
        for style in (node for root in roots for node in root.iterfind(".//{*}style")):
            attributes = attributes_of(style)
            font = map(attributes_of, style.iterfind("{*}text-properties"))
            self._styles[attributes["name"]] = self._styles.get(
                attributes.get("parent-style-name", ""), {}
            ) | next(font, {})

    def _add(self, text: str | None, style: Style) -> None:
        if (
            not text
            or style.get("text-line-through-style", "none") != "none"
            or style.get("display") == "none"
        ):
            return
        labels = {style.get("font-weight"), style.get("font-style"), style.get("role")} & {
            "bold",
            "italic",
            "heading",
        }
        is_raised = (
            style.get("text-position", "0")[0] not in "0-" and "sub" not in style["text-position"]
        )
        font = style.get("font-name", "")
        text = in_chess_font(text, font) if is_chess_font(font) else text
        self.page.add(text, frozenset(filter(None, [*labels, "raised" * is_raised])), self._place)
        self._place += len(text)

    def _begin(self, name: str, path: tuple[str, ...]) -> None:
        if name in ("p", "h") and "note" not in path:
            self._place += 1
            self.page.line_starts += [self._place] * (self._place > 1)
            self.page.gap("\t" if "table-cell" in path else "\n\n")
        if name == "table-row":
            self.page.gap("\n")

    def read(self, element: Element, style: Style, path: tuple[str, ...] = ()) -> None:
        name, attributes = local_name(element.tag), attributes_of(element)
        if name in _NO_TEXT:
            return
        style = style | self._styles.get(attributes.get("style-name", ""), {})
        style |= {"role": "heading"} if name == "h" else {}
        self._begin(name, path)
        has_text = name in ("p", "h") or bool({"p", "h"} & {*path})
        self._add(self._numbers.get(element), {})
        self._add(" {" if name == "note" else _SIGNS.get(name), {})
        self._add(element.text if has_text else "", style)
        for child in element:
            self.read(child, style, (*path, name))
            self._add(child.tail if has_text else "", style)
        self._add("} " * (name == "note"), {})


def read(file: OpenInput) -> Page:
    with opening(file):
        archive = unzipped(contents_of(file, has_pictures=True), file)
        names = ["styles.xml"] * ("styles.xml" in archive.namelist()) + ["content.xml"]
        roots = [fromstring(archive.read(name)) for name in names]
        body = roots[-1].findall("{*}body")[0]
        reader = _Reader(roots, body)
        reader.read(body, {})
    return reader.page
