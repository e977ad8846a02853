"""Markdown."""

import re

from markdown_it import MarkdownIt

from rokade.formats.documents.html import Markup
from rokade.formats.documents.pages import Page, text_page
from rokade.formats.registry import OpenInput
from rokade.game.document import PLAIN


def read(file: OpenInput) -> Page:

    # A list would swallow the move numbers, and an indented game is no code.
    parser = MarkdownIt("commonmark").disable(["list", "text_join", "code", "reference"])
    page = text_page(file)
    source = page.source
    markup = Markup(page)
    starts = [*page.line_starts, len(source)]
    for block in parser.parse(source):
        page.gap("\n\n")
        place, end = (starts[min(line, len(starts) - 1)] for line in block.map or (0, 0))
        if block.type == "html_block":
            markup.read(source[place:end], place)
        elif block.type == "fence":
            first = starts[min((block.map or [0])[0] + 1, len(starts) - 1)]
            page.add(re.sub(r"(```+|~~~+)\s*\Z", "", source[first:end]), PLAIN, first)
        for token in block.children or ():
            written = token.markup if token.type == "text_special" else token.content
            # The parser gives lines alone, so each piece is looked up in them.
            found = source.find(written, place, min(end, place + len(written) + 2000))
            place = max(place, found)
            if token.tag in ("strong", "em"):
                (markup.handle_endtag if token.nesting < 0 else markup.open)(token.tag)
            elif token.type.endswith("break"):
                page.gap("\n")
            elif token.type == "html_inline":
                markup.read(written, place)
            elif token.type != "image":
                size = (
                    None if found >= 0 and written == token.content else len(written) * (found >= 0)
                )
                page.add(token.content, markup.labels, place, size)
            place += len(written) * (found >= 0)
    return page
