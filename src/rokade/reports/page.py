"""The HTML report: one page that needs no other file."""

from collections.abc import Sequence
from pathlib import Path

from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.summary import Summary, ranked
from rokade.reports.diagram import diagram
from rokade.reports.terminal import printable, suggestion, window

MOST_FAULTS_SHOWN = 200


class ReportPage:
    """Keeps the first faults it is given, errors before warnings."""

    def __init__(self, say: Messages) -> None:
        self._say = say
        self._kept: dict[str, list[PlacedDiagnostic]] = {"error": [], "warning": []}
        self._count = 0

    def add(self, diagnostics: Sequence[PlacedDiagnostic]) -> None:
        self._count += len(diagnostics)
        for placed in diagnostics:
            kept = self._kept[placed.diagnostic.severity]
            if len(kept) < MOST_FAULTS_SHOWN:
                kept.append(placed)

    def render(self, summary: Summary) -> bytes:
        import jinja2

        say = self._say
        diagnostics = [*self._kept["error"], *self._kept["warning"]][:MOST_FAULTS_SHOWN]
        endings = [(say(name), count) for name, count in ranked(summary.endings)]
        if others := summary.valid + summary.invalid - summary.endings.total():
            endings.append((say("no-ending"), others))
        environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
        template = environment.from_string(
            Path(__file__).with_suffix(".html").read_text(encoding="utf-8")
        )
        page = template.render(
            say=say,
            summary=summary,
            endings=endings,
            diagnostics=diagnostics,
            left_out=self._count - len(diagnostics),
            diagram=diagram,
            ranked=ranked,
            window=window,
            printable=printable,
            suggestion=suggestion,
        )
        return page.encode()
