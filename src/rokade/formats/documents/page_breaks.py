"""Finds the elements with which e-books and web pages mark where a printed page began."""

import html
import re

from rokade.notation.patterns import pattern

_START_TAG = re.compile(
    r"""(?ix) <([\w:]++) (?=[^<>]{0,500}\s(?:
        (?:\w+:type|role) \s*=\s* (?:["'][\w\s:-]{0,99}?)? \b(?:doc-)?pagebreak\b
        | class \s*=\s* (?:["'][\w\s-]{0,99}?)? \bpagenum\b
    )) [^<>]*+>"""
)
_TAG = re.compile(r"<(/?)([\w:]*)[^<>]*>")
_PAGE_LABEL = re.compile(r"(?i)\W*+(?:(?:[^\W\d]+\b\W*+)?(?:\d+|[ivxlc]+)(?:\D{1,5}\d+)?\W*)?")
_OF_GAME = r"(?<!\w)(?=\D)<move>(?!\w)|<game.RESULT>"
_LONGEST = 1000  # characters between its tags


def page_break_at(source: str, place: int, void_tags: set[str]) -> tuple[str, int] | None:
    """Returns its tag and its end. One that holds more than a page's number is ordinary text."""
    if not (start := _START_TAG.match(source, place)):
        return None
    name, depth = start[1].lower(), 1
    if name in void_tags or start[0].endswith("/>"):
        return name, start.end()
    for tag in _TAG.finditer(source, start.end(), start.end() + _LONGEST):
        if tag[2].lower() == name and not tag[0].endswith("/>"):
            depth += -1 if tag[1] else 1
        if not depth:
            return (name, tag.end()) if _is_page_number(source[start.end() : tag.start()]) else None
    return None


def _is_page_number(markup: str) -> bool:
    text = html.unescape(_TAG.sub("", re.sub(r"<!\[CDATA\[|\]\]>", "", markup)))
    return bool(_PAGE_LABEL.fullmatch(text)) and not pattern(_OF_GAME).search(text)
