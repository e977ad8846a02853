"""Reads a page's title and date of publication, and the tags that its front matter gives."""

import re
from collections.abc import Mapping

from rokade.formats.documents.pages import Page
from rokade.formats.documents.viewers import blanked, pgn_in
from rokade.text.cues import TAG_BY_LABEL

_FIELDS = {
    **dict.fromkeys(("title", "og:title", "headline"), "title"),
    **dict.fromkeys(
        ("date", "pubdate", "article:published_time", "datepublished", "dc.date", "published"),
        "published",
    ),
}
_FRONT_MATTER = re.compile(
    r"\A\s*(---|\+\+\+)[ \t]*\r?\n(?=[\w#\"'][^\n]*[:=]).*?\n\1[ \t]*(?=[\r\n]|\Z)", re.S
)
_FIELD = re.compile(r"(?m)^(\w+) ?[:=][ \t]*(?:[|>]-?\s*\n)?(.*(?:\n(?:[ \t].*|(?=\n[ \t])))*)")
_IN_JSON = re.compile(r'"(headline|datePublished)"\s*:\s*"([^"\\]{1,300})"')


def note(page: Page, name: str, value: str) -> None:
    if (field := _FIELDS.get(name.lower())) and value.strip():
        page.metadata.setdefault(field, " ".join(value.split()))


def note_element(page: Page, tag: str, attributes: Mapping[str, str]) -> None:
    if tag == "meta":
        name = attributes.get("property") or attributes.get("name") or attributes.get("itemprop")
        note(page, name or "", attributes.get("content", ""))
    elif tag == "time":
        note(page, "date", attributes.get("datetime", ""))


def note_json_ld(page: Page, script: str) -> None:
    for name, value in _IN_JSON.findall(script):
        note(page, name, value)


def without_front_matter(page: Page) -> str:
    """Returns the source with its front matter blanked."""
    if not (found := _FRONT_MATTER.match(page.source)):
        return page.source
    for field in _FIELD.finditer(found[0]):
        value = field[2].strip().strip("\"'")
        note(page, field[1], value)
        tag = TAG_BY_LABEL.get(field[1].lower())
        if tag in ("White", "Black", "Event", "Round") and value and "\n" not in value:
            page.metadata[tag] = value
        elif field[1] != "title" and (pgn := pgn_in(value, found[0])):
            page.embed(pgn, max(0, found[0].find(value, field.start())))
    return blanked(found) + page.source[found.end() :]
