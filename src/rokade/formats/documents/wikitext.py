"""The source of a wiki's page."""

import re

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from rokade.formats.documents.html import Markup
from rokade.formats.documents.pages import Page, text_page
from rokade.formats.documents.viewers import pgn_in
from rokade.formats.registry import OpenInput

_SHOWS_ITS_TEXT = re.compile(r"chess ?(?:gloss|punc|an)|nowrap|nobr|lang|ill")
_NO_ARTICLE = re.compile(r"(?i)(?:file|image|category|bestand|categorie|datei|kategorie|\w\w):")
_FRACTION = re.compile(r"s?frac(?:tion)?|breuk|bruch")
_SIGNS = {
    **dict.fromkeys(("1/2", "½", "half", "one half", "frac12"), "½"),
    **dict.fromkeys(("ndash", "en dash", "endash", "nsndns"), "–"),
    **dict.fromkeys(("snd", "spnd", "dash", "spaced ndash", "spaced en dash"), " – "),
    **dict.fromkeys(("mdash", "em dash", "emdash"), "—"),
    **dict.fromkeys(("nbsp", "space", "spaces", "thinsp", "hsp"), " "),
    "=": "=",
}


def _name(template: nodes.Template) -> str:
    name = str(template.name.strip_code()).lower().replace("_", " ")
    return name.strip().removeprefix("subst:").removeprefix("template:")


def _arguments(template: nodes.Template) -> list[Wikicode]:
    """Those without a name, which may also be written as "1=…"."""
    by_number = {param.name.strip(): param.value for param in template.params}
    return [by_number[number] for number in "123456789" if number in by_number]


def _fraction(parts: list[str]) -> str:
    """The parts are a denominator, with before it a numerator, and before that a whole number."""
    if not parts:
        return "⁄"
    *whole, numerator, denominator = ["1", *parts] if len(parts) == 1 else parts[:3]
    if (numerator, denominator) == ("1", "2"):
        return "".join([*whole, "½"])
    return " ".join([*whole, f"{numerator}⁄{denominator}"])


def _text(node: nodes.Node) -> str | None:
    """Of a node that has no others in it."""
    if isinstance(node, nodes.Template) and _FRACTION.fullmatch(_name(node)):
        return _fraction([part for arg in _arguments(node) if (part := arg.strip_code().strip())])
    if isinstance(node, nodes.Template):
        return _SIGNS.get(_name(node))
    if isinstance(node, nodes.HTMLEntity):
        return str(node.normalize())
    return str(node) if isinstance(node, nodes.Text) else None


def _shown(node: nodes.Node) -> Wikicode | None:
    if isinstance(node, nodes.Wikilink) and not _NO_ARTICLE.match(str(node.title)):
        return node.text or node.title
    if isinstance(node, nodes.Template) and _SHOWS_ITS_TEXT.fullmatch(_name(node)):
        return next(reversed(_arguments(node)), None)
    if isinstance(node, nodes.Heading | nodes.ExternalLink):
        return node.title
    return node.contents if isinstance(node, nodes.Tag) and node.tag not in ("ref", "pgn") else None


def _read(markup: Markup, code: Wikicode, place: int) -> None:
    for node in code.nodes:
        source, shown = str(node), _shown(node)
        tag = "h2" if isinstance(node, nodes.Heading) else str(getattr(node, "tag", "span"))
        if (text := _text(node)) is not None:
            if "dropped" not in markup.labels:
                markup.page.add(text, markup.labels, place, None if text == source else len(source))
        elif shown is not None:
            markup.open(tag)
            _read(markup, shown, place + max(0, source.rfind(str(shown))))
            markup.handle_endtag(tag)
        else:
            values = [param.value for param in getattr(node, "params", ())] or [
                getattr(node, "contents", "")
            ]
            for pgn in filter(None, (pgn_in(str(value)) for value in values if tag != "ref")):
                markup.page.embed(pgn, place + max(0, source.find(pgn)))
        place += len(source)


def read(file: OpenInput) -> Page:
    page = text_page(file)
    _read(Markup(page), mwparserfromhell.parse(page.source), 0)
    return page
