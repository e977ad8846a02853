"""Markdown, also as the source of a blog's post."""

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rokade.formats.documents.html import Markup
from rokade.formats.documents.metadata import without_front_matter
from rokade.formats.documents.pages import Page, text_page
from rokade.formats.documents.viewers import blanked, games_in_script, without_shortcodes
from rokade.formats.registry import OpenInput
from rokade.game.document import PLAIN

_NO_TEXT = re.compile(
    r"(?m)^ {0,3}\[[^\]\n]{1,99}\]:[ \t]*<?(?:https?:|[/.#])\S*.*$"
    r"|!\[[^\]\n]{0,300}\]\[[^\]\n]{0,99}\]"
    r"|^import .* from .*$"
)
_COMPONENT = re.compile(r"<[A-Z]\w+\s[^<>]{0,50000}=\{[^<>]{0,50000}/>")  # of MDX


def _read_inline(markup: Markup, tokens: list[Token], source: str, place: int, end: int) -> None:
    for token in tokens:
        written = token.markup if token.type == "text_special" else token.content
        # The parser gives lines alone, so each piece is looked up in them.
        found = source.find(written, place, min(end, place + len(written) + 2000))
        place, size = max(place, found), len(written) * (found >= 0)
        if token.tag in ("strong", "em", "s"):
            (markup.handle_endtag if token.nesting < 0 else markup.open)(token.tag)
        elif token.type.endswith("break"):
            markup.page.gap("\n")
        elif token.type == "html_inline":
            markup.read(written, place)
        elif token.type != "image" and token.content:
            markup.add(token.content, place, None if size and written == token.content else size)
        place += size


def _plain_source(page: Page) -> str:
    source = without_shortcodes(page, without_front_matter(page))
    games = [
        (found.start() + start, pgn)
        for found in _COMPONENT.finditer(source)
        for start, pgn in games_in_script(found[0])
    ]
    page.viewers = type(page.viewers)(sorted([*page.viewers, *games]))
    return _NO_TEXT.sub(blanked, _COMPONENT.sub(blanked, source))


def read(file: OpenInput) -> Page:
    # A list would swallow the move numbers, and an indented game is no code.
    parser = MarkdownIt("commonmark").enable("strikethrough")
    parser.disable(["list", "text_join", "code", "reference"])
    page = text_page(file)
    source, markup = _plain_source(page), Markup(page)
    starts = [*page.line_starts, len(source)]
    is_heading = False
    for block in parser.parse(source):
        markup.page.gap("\n\n")
        place, end = (starts[min(line, len(starts) - 1)] for line in block.map or (0, 0))
        if block.type == "html_block":
            markup.read(source[place:end], place)
        elif block.type == "fence":
            first = starts[min((block.map or [0])[0] + 1, len(starts) - 1)]
            page.add(re.sub(r"(```+|~~~+)\s*\Z", "", source[first:end]), PLAIN, first)
        elif block.type == "heading_open" and (is_heading := block.markup[0] == "#"):
            markup.open(block.tag)
        elif block.type == "heading_close" and is_heading:
            markup.handle_endtag(block.tag)
        _read_inline(markup, block.children or [], source, place, end)
    return page
