"""Games as a web page, to print or publish."""

from collections.abc import Callable, Iterable
from html import escape

from rokade.engine.snapshot import Snapshot
from rokade.reports.diagram import diagram
from rokade.reports.printed import Part, Run

_TOP = """<!doctype html>
<html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Rokade</title>
<style>
body { max-width: 42rem; margin: 2rem auto; padding: 0 1rem; font: 1.05rem/1.5 Georgia, serif; }
h2 { margin: 2.2rem 0 0; font-size: 1.25rem; break-after: avoid; }
p { margin: 0.35rem 0; }
pre { white-space: pre-wrap; }
figure { margin: 0.8rem 0; text-align: center; break-inside: avoid; }
svg { width: 15rem; height: 15rem; }
.subtitle { margin: 0 0 0.6rem; font-style: italic; break-after: avoid; }
.moves { font-weight: bold; }
.unseen { display: none; }
</style>
"""
_ELEMENTS = {"title": "h2", "verbatim": "pre"}


def _span(run: Run) -> str:
    classes = f"{run.style} {'unseen' * run.is_hidden}".strip()
    text = escape(run.text, quote=False)
    return f'<span class="{escape(classes)}">{text}</span>' if classes else text


def _element(part: Part) -> str:
    if isinstance(part, Snapshot):
        return f"<figure>{diagram(part)}</figure>\n"
    name = _ELEMENTS.get(part.kind, "p")
    return f'<{name} class="{part.kind}">{"".join(map(_span, part.runs))}</{name}>\n'


def write_games(games: Iterable[list[Part]], write: Callable[[bytes], None]) -> None:
    write(_TOP.encode())
    for parts in games:
        write(f"<section>\n{''.join(map(_element, parts))}</section>\n".encode())
    write(b"</html>\n")
