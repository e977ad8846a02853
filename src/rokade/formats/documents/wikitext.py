"""The source of a wiki's page."""

import re

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from rokade.formats.documents.html import Markup
from rokade.formats.documents.pages import Page, text_page
from rokade.formats.documents.viewers import pgn_in
from rokade.formats.registry import OpenInput

_SHOWS_ITS_TEXT = re.compile(r"(?i)chess ?(?:gloss|punc|an)|nowrap|nobr|lang|ill")
_NO_ARTICLE = re.compile(r"(?i)(?:file|image|category|bestand|categorie|datei|kategorie|\w\w):")


def _shown(node: nodes.Node) -> Wikicode | None:
    if isinstance(node, nodes.Wikilink) and not _NO_ARTICLE.match(str(node.title)):
        return node.text or node.title
    if isinstance(node, nodes.Template) and _SHOWS_ITS_TEXT.fullmatch(node.name.strip()):
        return next((own.value for own in node.params[::-1] if not own.showkey), None)
    if isinstance(node, nodes.Heading | nodes.ExternalLink):
        return node.title
    return node.contents if isinstance(node, nodes.Tag) and node.tag not in ("ref", "pgn") else None


def _read(markup: Markup, code: Wikicode, place: int) -> None:
    for node in code.nodes:
        source, shown = str(node), _shown(node)
        tag = "h2" if isinstance(node, nodes.Heading) else str(getattr(node, "tag", "span"))
        if isinstance(node, nodes.Text | nodes.HTMLEntity):
            text = source if isinstance(node, nodes.Text) else node.normalize()
            if "dropped" not in markup.labels:
                markup.page.add(text, markup.labels, place, None if text == source else len(source))
        elif shown is not None:
            markup.open(tag)
            _read(markup, shown, place + max(0, source.rfind(str(shown))))
            markup.handle_endtag(tag)
        else:
            values = [own.value for own in getattr(node, "params", ())] or [
                getattr(node, "contents", "")
            ]
            for pgn in filter(None, (pgn_in(str(value)) for value in values if tag != "ref")):
                markup.page.embed(pgn, place + max(0, source.find(pgn)))
        place += len(source)


def read(file: OpenInput) -> Page:
    page = text_page(file)
    _read(Markup(page), mwparserfromhell.parse(page.source), 0)
    return page
