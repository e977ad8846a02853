"""E-books. Their chapters are read in order, as one page."""

import posixpath
import re
from mimetypes import guess_type
from urllib.parse import unquote
from xml.etree.ElementTree import Element, fromstring

from rokade.formats.documents.html import read_markup
from rokade.formats.documents.pages import Page, contents_of, decoded_markup, opening, unzipped
from rokade.formats.registry import OpenInput

_TEXT_TYPE = re.compile(r"(?i)html|dtbook|oeb1-document|/xml|text/plain")
_TEXT_NAME = re.compile(r"(?i)\.x?html?$")


def _chapter_of(item: Element, items: dict[str, Element]) -> str | None:
    """A picture or a sound has no text, but may name a chapter that stands in for it."""
    seen = set()
    while item not in seen:
        seen.add(item)
        name = unquote(item.attrib["href"])
        kind = item.get("media-type") or guess_type(name)[0] or "text/html"
        if _TEXT_TYPE.search(kind) or _TEXT_NAME.search(name):
            return name
        item = items.get(item.get("fallback", ""), item)
    return None


def read(file: OpenInput) -> Page:
    with opening(file):
        book = unzipped(contents_of(file, has_pictures=True), file)
        container = fromstring(book.read("META-INF/container.xml"))
        path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
        package = fromstring(book.read(path))
        items = {item.get("id", ""): item for item in package.iterfind(".//{*}item")}
        spine = (items[ref.attrib["idref"]] for ref in package.iterfind(".//{*}itemref"))
        names = dict.fromkeys(filter(None, (_chapter_of(item, items) for item in spine)))
        folder = posixpath.dirname(path)
        chapters = [book.read(posixpath.normpath(posixpath.join(folder, name))) for name in names]
    page = read_markup(Page("\n".join(decoded_markup(data, file)[0] for data in chapters)))
    page.metadata.clear()  # a chapter's title and date say nothing of the book's games
    return page
