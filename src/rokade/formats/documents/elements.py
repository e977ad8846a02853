"""What an HTML element means for the text in it: its emphasis, and whether it is the article's."""

import re
from collections.abc import Mapping

from rokade.game.document import Labels

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_NO_TEXT = {"style", "template", "svg", "select", "nav", "rt", "del", "s", "strike", "noscript"}
_LABELS = {
    **dict.fromkeys(("b", "strong"), ("bold",)),
    **dict.fromkeys(HEADINGS, ("bold", "heading")),
    **dict.fromkeys(("i", "em"), ("italic",)),
    **dict.fromkeys(_NO_TEXT, ("dropped",)),
    **dict.fromkeys(("script", "title", "textarea"), ("hidden",)),
    **dict.fromkeys(("footer", "aside"), ("margin",)),
    **dict.fromkeys(("article", "main"), ("article",)),
    "sup": ("raised",),
    "pre": ("verbatim",),
}
# Whole names only: viewers call a note "comment", and themes call the body "has-sidebar".
_REPLIES = re.compile(
    "comments(?:-area|-section|-list)?|comment-?list|comment-(?:respond|thread|form)|respond"
    "|disqus_thread|reacties|replies"
)
_MARGIN = re.compile(
    r"(?:(?:site|page|main|post|entry|top|primary)[-_]?)?(?:footer|sidebar|menu|nav(?:bar|igation)?)"
    r"|site-header|masthead|breadcrumbs?|(?:social-)?shar(?:e|ing|edaddy)(?:-buttons)?"
    r"|related(?:-posts)?|cookie[\w-]*|widget-area|pagination|pager|author-bio"
)
_ROLES = {
    "navigation": "dropped",
    "banner": "margin",
    "contentinfo": "margin",
    "complementary": "margin",
}


def _part_of_page(tag: str, attributes: Mapping[str, str], outer: Labels) -> set[str]:
    if tag in ("html", "body", "span"):
        return set()
    names = f"{attributes.get('class', '')} {attributes.get('id', '')}".lower().split()
    parts = {_ROLES.get(attributes.get("role", ""), "")} - {""}
    if any(map(_MARGIN.fullmatch, names)) or (tag == "header" and "article" not in outer):
        parts.add("margin")
    return parts | ({"dropped"} if tag != "p" and any(map(_REPLIES.fullmatch, names)) else set())


def _styled(labels: set[str], style: str, colour: str | None) -> set[str]:
    for label, name, on in (("bold", "weight", "bold|[6-9]00"), ("italic", "style", "italic")):
        if found := re.search(rf"font-{name}\s*:\s*(\w+)", style):
            (labels.add if re.match(on, found[1]) else labels.discard)(label)
    if re.search(r"display\s*:\s*none|visibility\s*:\s*hidden", style):
        labels.add("hidden")
    if "line-through" in style:
        labels.add("dropped")
    found = re.search(r"(?<![\w-])color\s*:\s*([^;]+)", style)
    if colour := found[1] if found else colour:
        return {label for label in labels if not label.startswith("color ")} | {f"color {colour}"}
    return labels


def labels_of(tag: str, attributes: Mapping[str, str], outer: Labels) -> Labels:
    """Dropped text is not read. Hidden text is, if it is PGN."""
    labels = {*outer, *_LABELS.get(tag, ()), *_part_of_page(tag, attributes, outer)}
    if attributes:
        # Digits in a class mostly count the moves, but may give the depth of a variation.
        labels |= {
            "." + re.sub(r"\d\d+", "", name) for name in attributes.get("class", "").split()[:8]
        }
        labels |= {"hidden"} & attributes.keys()
        labels = _styled(labels, attributes.get("style", "").lower(), attributes.get("color"))
    return frozenset(labels) if len(labels) < 64 else outer
