"""Lays a game out for print: paragraphs of styled text, and diagrams.

Each run has a style that says what it is in PGN, so the page reads back as the same game.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from rokade.diagnostics.explain import move_number
from rokade.engine.snapshot import Snapshot
from rokade.game.document import COMMENT_STYLE, DECOR_STYLE, TAG_STYLE
from rokade.game.headers.dates import dated
from rokade.game.model.batch import Batch
from rokade.game.model.values import Node, fields_of, is_copied_whole, nodes_of, start_position
from rokade.notation.glyphs import GLYPHS
from rokade.notation.languages import LANGUAGES
from rokade.pgn.layout import move_namer
from rokade.pgn.quoted import translate_quoted
from rokade.pgn.tag_text import tags_and_movetext
from rokade.pgn.writer import PgnWriter

_ON_MOVE, _ON_POSITION = range(1, 7), (10, *range(13, 20))  # the NAGs that are printed as signs
_GLYPHS = {nag: GLYPHS[nag].split()[0] for nag in _ON_MOVE}
_GLYPHS |= {nag: f" {GLYPHS[nag].split()[0]}" for nag in _ON_POSITION}
_DIAGRAM_NAGS = (201, 220, 221)
_ASKS_DIAGRAM = re.compile(r"(?i)\[#\]|\[%?diagram\]|^\s*(?:#|diagram\w*\.?)\s*$|\(diagram\w*\)")
_FOR_PROGRAMS = re.compile(r"(\[%[^\]]*\]|\[#\])")
_IN_SUBTITLE = ("Event", "Site", "Date", "Round", "ECO", "Result")


class Run(NamedTuple):
    text: str
    style: str = ""
    is_hidden: bool = False  # for programs only


class Paragraph(NamedTuple):
    kind: str  # title, subtitle, moves, note or verbatim
    runs: list[Run]


Part = Paragraph | Snapshot


def _heading(tags: dict[str, str]) -> Iterator[Paragraph]:
    def tag(name: str, before: str = "", after: str = "") -> list[Run]:
        value = tags.pop(name, None)
        if value is None:
            return []
        is_hidden = not value.strip("?.*") and name not in ("White", "Black")
        parts = [(before, DECOR_STYLE), (value or "\u200b", TAG_STYLE + name), (after, DECOR_STYLE)]
        return [Run(text, style, is_hidden) for text, style in parts if text]

    players = [
        *tag("White"),
        *tag("WhiteElo", " (", ")"),
        *tag("Black", " – "),
        *tag("BlackElo", " (", ")"),
    ]
    yield Paragraph("title", players)
    date = "Date" if dated(tags).get("Date") == tags.get("Date") else "UTCDate"
    about = [run for name in _IN_SUBTITLE for run in tag(name.replace("Date", date), after=" · ")]
    last = max((place for place, run in enumerate(about) if not run.is_hidden), default=None)
    about = [
        run._replace(is_hidden=run.is_hidden or place == last) for place, run in enumerate(about)
    ]
    yield Paragraph(
        "subtitle",
        about + [run._replace(is_hidden=True) for name in [*tags] for run in tag(name, after=" ")],
    )


class _Layout:
    def __init__(self, write: Callable[[Node], str]) -> None:
        self._write = write
        self.parts: list[Part] = []

    def put(self, kind: str, *runs: Run) -> None:
        last = self.parts[-1] if self.parts else None
        if not (
            isinstance(last, Paragraph)
            and (last.kind == kind or all(run.is_hidden for run in runs))
        ):
            self.parts.append(last := Paragraph(kind, []))
        last.runs.extend(runs)

    def _comment(self, text: str, position: Snapshot | None) -> bool:
        """Returns whether any of it shows."""
        pieces = _FOR_PROGRAMS.split(" ".join(text.split()))
        shows = bool("".join(pieces[::2]).strip())
        runs = [
            Run(piece, COMMENT_STYLE, place % 2 == 1 or not shows)
            for place, piece in enumerate(pieces)
            if piece
        ]
        self.put("note", *runs, Run("\u200b ", DECOR_STYLE, not shows))
        if position and _ASKS_DIAGRAM.search(text):
            self.parts.append(position)
            return True
        return shows

    def _nag(self, nag: int, kind: str, position: Snapshot | None) -> None:
        last = self.parts[-1] if self.parts else None
        follows_move = (
            isinstance(last, Paragraph)
            and last.runs[-1:] == [Run(" ")]
            and last.runs[-2].text[-1] not in "!?"
        )
        if nag in _GLYPHS and follows_move and isinstance(last, Paragraph):
            last.runs.insert(-1, Run(_GLYPHS[nag]))
        else:
            self.put(kind, Run(f" ${nag} ", is_hidden=True))
        if nag in _DIAGRAM_NAGS and position:
            self.parts.append(position)

    def line(self, nodes: Sequence[Node], position: Snapshot | None, kind: str) -> None:
        before, needs_number = position, True
        for node in nodes:
            if node.kind == "move" and position:
                number = move_number(2 * position.fullmove_number + position.turn)
                shown = f"{number}\xa0" * (needs_number or not position.turn)
                self.put(kind, Run(shown + self._write(node)), Run(" "))
                before, position, needs_number = position, position.after(node.value), False
            elif node.kind == "comment":
                needs_number |= self._comment(node.value, position)
            elif node.kind == "nag":
                self._nag(node.value, kind, position)
            elif node.kind == "variation" and node.value[0].kind == "unplayed":
                needs_number |= self._comment(node.value[0].value.comment(is_variation=True), None)
            elif node.kind == "variation":
                self.put("note", Run("("))
                self.line(node.value, before, "note")
                self._close()
                needs_number = True
            elif node.kind == "unplayed":
                self._comment(node.value.comment(), None)

    def _close(self) -> None:
        last = self.parts[-1]
        if isinstance(last, Paragraph) and last.runs[-1].text in (" ", "\u200b "):
            last.runs.pop()
        self.put("note", Run(") "))


def printed(batch: Batch, writer: PgnWriter) -> list[list[Part]]:
    """Gives the parts of each game that is wanted."""
    games: list[list[Part]] = []
    write = move_namer(batch, writer.target, writer.notation)
    for fields in fields_of(batch):
        index = fields["game"] - batch.first_game
        pgn = writer.write(batch, index)
        if is_copied_whole(batch, index):
            games.append([Paragraph("verbatim", [Run(pgn.decode(errors="replace").strip())])])
            continue
        layout, start = _Layout(write), start_position(batch, index)
        tags = {
            name: re.sub(r"\\(.)", r"\1", value)
            for name, value in tags_and_movetext(pgn)[0].items()
        }
        has_own_start = "FEN" in tags
        layout.parts += _heading(tags) if tags else ()
        layout.parts += [start] if start and has_own_start else []
        layout.line(_kept(nodes_of(batch, index), writer, fields["language"]), start, "moves")
        layout.put(
            "moves", Run(fields["result"].replace("1/2", "½"), is_hidden=fields["result"] == "*")
        )
        games.append(layout.parts)
    return games


def _kept(nodes: Sequence[Node], writer: PgnWriter, language: str) -> list[Node]:
    """Applies `--strip` and `--comments`."""
    kept = []
    for node in nodes:
        if node.kind == "variation":
            node = node._replace(value=_kept(node.value, writer, language))
        elif node.kind == "comment" and writer.comments:
            text = translate_quoted(node.value.encode(), LANGUAGES[language], writer.target)
            node = node._replace(value=text.decode())
        kept += [] if f"{node.kind}s" in writer.strip else [node]
    return kept
