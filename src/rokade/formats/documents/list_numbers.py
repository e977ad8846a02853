"""Works out the numbers that the lists of an OpenDocument text show: they may be move numbers."""

from collections.abc import Container
from typing import NamedTuple
from xml.etree.ElementTree import Element


def local_name(qualified: str) -> str:
    return qualified.rpartition("}")[2]


def attributes_of(element: Element) -> dict[str, str]:
    return {local_name(name): value for name, value in element.attrib.items()}


def _start_value(attributes: dict[str, str]) -> int | None:
    value = attributes.get("start-value", "").strip()
    return int(value) if value.isdecimal() and len(value) < 10 else None


class _List(NamedTuple):
    style: str
    counts: dict[int, int]  # the last number on each level; a list shares it with its sequels
    level: int = 1
    is_under_number: bool = False


class ListNumbers:
    """`labels` has the number of each paragraph that shows one."""

    def __init__(self, roots: list[Element], body: Element, no_text: Container[str]) -> None:
        self.labels: dict[Element, str] = {}
        self._no_text = no_text
        self._levels = {
            (attributes_of(style)["name"], int(level.get("level", place))): level
            for root in roots
            for style in root.iterfind(".//{*}list-style")
            for place, level in enumerate(map(attributes_of, style), 1)
        }
        self._list_styles: dict[str, str] = {}  # by paragraph style
        for attrs in (attributes_of(one) for root in roots for one in root.iterfind(".//{*}style")):
            inherited = self._list_styles.get(attrs.get("parent-style-name", ""), "")
            self._list_styles[attrs["name"]] = attrs.get("list-style-name", inherited)
        self._by_id: dict[str | None, _List] = {}
        self._last_by_style: dict[str, _List] = {}
        self._search(body)

    def _search(self, element: Element) -> None:
        name = local_name(element.tag)
        if name == "list":
            self._count(element, self._begin(attributes_of(element)))
        elif name not in self._no_text:
            for child in element:
                self._search(child)

    def _begin(self, attributes: dict[str, str]) -> _List:
        style = attributes.get("style-name", "")
        earlier = self._by_id.get(attributes.get("continue-list", ""))
        if not earlier and attributes.get("continue-numbering") == "true":
            earlier = self._last_by_style.get(style)
        begun = _List(style or earlier.style, earlier.counts) if earlier else _List(style, {})
        # A list without a style goes on from the one just before it.
        self._last_by_style[begun.style] = self._last_by_style[""] = begun
        self._by_id[attributes.get("id")] = begun
        return begun

    def _count(self, element: Element, state: _List) -> None:
        for item in element:
            parts = [part for part in item if local_name(part.tag) in ("p", "h", "list")]
            # An item that begins with a list only indents it.
            first = parts[0] if parts and local_name(parts[0].tag) != "list" else None
            if first is not None and local_name(item.tag) == "list-item":
                self._number(first, attributes_of(item), state)
            for child in item:
                if local_name(child.tag) == "list":
                    style = attributes_of(child).get("style-name", state.style)
                    is_under = state.is_under_number or first in self.labels
                    self._count(child, _List(style, state.counts, state.level + 1, is_under))
                else:
                    self._search(child)

    def _number(self, paragraph: Element, item: dict[str, str], state: _List) -> None:
        of_paragraph = self._list_styles.get(attributes_of(paragraph).get("style-name", ""), "")
        style = item.get("style-override") or state.style or of_paragraph
        level = self._levels.get((style, state.level), {})
        last = state.counts.get(state.level)
        choices = (_start_value(item), None if last is None else last + 1, _start_value(level), 1)
        state.counts[state.level] = number = next(count for count in choices if count is not None)
        for deeper in [depth for depth in state.counts if depth > state.level]:
            del state.counts[deeper]
        # A list under a move counts its notes, and its "1." would seem to begin a game.
        if level.get("num-format") == "1" and not state.is_under_number:
            is_for_black = level.get("num-suffix", "").strip() in ("...", "…")
            self.labels[paragraph] = f"{number}... " if is_for_black else f"{number}. "
