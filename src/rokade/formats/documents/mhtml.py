"""A web page that a browser has saved as one file."""

from email import message_from_bytes

from rokade.errors import ReadError
from rokade.formats.documents.html import read_markup
from rokade.formats.documents.pages import Page, contents_of, decoded_markup
from rokade.formats.registry import OpenInput


def read(file: OpenInput) -> Page:
    """The first part is the page, and the others are its frames."""
    sources = [
        decoded_markup(data, file, part.get_content_charset())[0]
        for part in message_from_bytes(contents_of(file, has_pictures=True)).walk()
        if part.get_content_type() == "text/html"
        and isinstance(data := part.get_payload(decode=True), bytes)
    ]
    if not sources:
        raise ReadError(file.name, "not-document", "MHTML")
    return read_markup(
        Page("\n".join([sources[0], *(f"<aside>{html}</aside>" for html in sources[1:])]))
    )
