"""E-books. Their chapters are read in order, as one page."""

import posixpath
from urllib.parse import unquote
from xml.etree.ElementTree import fromstring

from rokade.formats.documents.html import read_markup
from rokade.formats.documents.pages import Page, contents_of, decoded_markup, opening, unzipped
from rokade.formats.registry import OpenInput


def read(file: OpenInput) -> Page:
    with opening(file):
        book = unzipped(contents_of(file, has_pictures=True), file)
        container = fromstring(book.read("META-INF/container.xml"))
        path = container.findall(".//{*}rootfile")[0].attrib["full-path"]
        package = fromstring(book.read(path))
        items = {
            own.get("id"): unquote(own.attrib["href"]) for own in package.iterfind(".//{*}item")
        }
        names = dict.fromkeys(items[own.get("idref")] for own in package.iterfind(".//{*}itemref"))
        folder = posixpath.dirname(path)
        chapters = [book.read(posixpath.normpath(posixpath.join(folder, own))) for own in names]
    page = read_markup(Page("\n".join(decoded_markup(own, file)[0] for own in chapters)))
    page.metadata.clear()  # a chapter's title and date say nothing of the book's games
    return page
