"""Diagnostics and boards as text: one line each, or laid out for a terminal."""

import os
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import partial
from typing import Any

import click

from rokade.diagnostics.diagnostic import Diagnostic, Picture, PlacedDiagnostic
from rokade.diagnostics.messages import Messages
from rokade.engine.pieces import Color
from rokade.engine.snapshot import Snapshot
from rokade.notation.languages import LANGUAGES, PIECES, Language
from rokade.notation.written_move import FILES

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COLORS = {"error": "red", "warning": "yellow"}
_CONTEXT = 34  # characters on either side of the marked text


def printable(text: str) -> str:
    """Control characters are spelled out, so that a file cannot steer the terminal."""
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def printable_lines(text: bytes) -> bytes:
    """For PGN that goes straight to a terminal."""
    lines = text.decode(errors="replace").replace("\r\n", "\n").replace("\t", " ").split("\n")
    return "\n".join(map(printable, lines)).encode()


def suggestion(diagnostic: Diagnostic, say: Messages) -> str:
    """Empty if there is none, or if the message already lists the moves."""
    if not diagnostic.suggestions or diagnostic.code in ("ambiguous-move", "not-canonical"):
        return ""
    return say("did-you-mean", moves=say.listing(diagnostic.suggestions, "or"))


def _message(placed: PlacedDiagnostic, say: Messages) -> str:
    """In a PDF, a page counts as a line."""
    source, _, diagnostic, _ = placed
    page = source.lower().endswith(".pdf") and say("on-page", page=diagnostic.line)
    return f"{page}: {diagnostic.message}" if page else diagnostic.message


def _in_full(placed: PlacedDiagnostic, say: Messages) -> str:
    hint = placed.diagnostic.suggestions and suggestion(placed.diagnostic, say)
    return f"{_message(placed, say)}; {hint}" if hint else _message(placed, say)


def plain_line(placed: PlacedDiagnostic, say: Messages) -> str:
    source, _, diagnostic, _ = placed
    severity, code, _, line, column = diagnostic[:5]
    return (
        printable(f"{source}:{line}:{column}: {severity}[{code}]: {_in_full(placed, say)}") + "\n"
    )


def github_line(placed: PlacedDiagnostic, say: Messages) -> str:
    """A workflow command, which GitHub shows as an annotation."""
    source, _, diagnostic, _ = placed
    message = printable(_in_full(placed, say)).replace("%", "%25")
    file = printable(source).replace("%", "%25").replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={diagnostic.line},col={diagnostic.column}"
    return f"::{diagnostic.severity} {place},title={diagnostic.code}::{message}\n"


def window(picture: Picture) -> tuple[str, str, str]:
    before, marked, after = (printable(part.replace("\t", " ")) for part in picture[:3])
    before = before if len(before) <= _CONTEXT else "…" + before[1 - _CONTEXT :]
    marked = marked if len(marked) <= 2 * _CONTEXT else marked[: 2 * _CONTEXT] + "…"
    return before, marked, after if len(after) <= _CONTEXT else after[: _CONTEXT - 1] + "…"


def _width(text: str) -> int:
    return sum(
        1 + (unicodedata.east_asian_width(char) in "WF")
        for char in text
        if not unicodedata.combining(char)
    )


def _paint(text: str, color: bool, **style: Any) -> str:
    return click.style(text, **style) if color else text


def board_lines(
    position: Snapshot, language: Language, marked: Collection[int] = (), color: bool = False
) -> list[str]:
    """White in capitals, Black in lower case, and the marked squares in brackets."""
    cells = ["."] * 64
    pawn = "o" if "P" in language.letters else "p"
    for placed in position.pieces():
        letter = language.letters[PIECES.index(placed.piece)] if placed.piece in PIECES else pawn
        cells[placed.square] = letter.upper() if placed.color is Color.WHITE else letter.lower()
    cells = [
        _paint(f"[{cell}]", color, fg="red", bold=True) if square in marked else f" {cell} "
        for square, cell in enumerate(cells)
    ]
    ranks = [
        f"{rank + 1} {''.join(cells[8 * rank : 8 * rank + 8])}".rstrip()
        for rank in range(7, -1, -1)
    ]
    return [*ranks, "   " + "  ".join(FILES)]


def illustrated(placed: PlacedDiagnostic, say: Messages, color: bool) -> str:
    source, game, diagnostic, picture = placed
    paint = partial(_paint, color=color, fg=_COLORS[diagnostic.severity], bold=True)
    place = _paint(printable(f"{source}:{diagnostic.line}:{diagnostic.column}:"), color, bold=True)
    label = paint(f"{diagnostic.severity}[{diagnostic.code}]")
    lines = [f"{place} {label}: {printable(_message(placed, say))}"]
    margin = " " * len(f"  {diagnostic.line}") + " | "
    if picture:
        before, marked, after = window(picture)
        lines.append(f"  {diagnostic.line} | {before}{paint(marked)}{after}")
        pointer = paint("^" * max(1, _width(marked)))
        lines.append(f"{margin}{' ' * _width(before)}{pointer} {say('game', game=game)}")
        if picture.position and diagnostic.severity == "error":
            board = board_lines(picture.position, LANGUAGES[say.code], picture.squares, color)
            lines += [margin + line for line in board]
    if hint := suggestion(diagnostic, say):
        lines.append(margin.replace("|", "=") + _paint(hint, color, fg="green"))
    return "\n".join(lines) + "\n\n"


def wants_color() -> bool:
    return not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def as_text(diagnostics: Iterable[PlacedDiagnostic], say: Messages, color: bool) -> str:
    """Notices that have a picture are laid out in full, and the others take a line each."""
    return "".join(
        [
            illustrated(placed, say, color) if placed.picture else plain_line(placed, say)
            for placed in diagnostics
        ]
    )
