"""Undoes the layout of printed pages: columns, running heads, hyphens and line ends."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from rokade.formats.documents.pages import Page
from rokade.game.document import Labels
from rokade.notation.languages import FIGURINES
from rokade.notation.patterns import pattern
from rokade.text.boundaries import FIRST_MOVE, NUMBERED_MOVE
from rokade.text.outline.headings import title_in

_COORDINATES = re.compile(r"(?:a ?b ?c ?d ?e ?f ?g ?h ?|h ?g ?f ?e ?d ?c ?b ?a ?)+")
_OF_GAME = r"<move>|<game.RESULT>|\d+\.+|\[.*"
_KING_CASTLES = re.compile(r"♔(?=[O0]-[O0])")
_PAGE_NUMBER = re.compile(
    r"(?i)[-–\s]*(?:page |pagina |seite |p\. ?)?\d{1,4}(?: ?(?:of|van|von|/) ?\d+)?[-–\s]*"
)


class Run(NamedTuple):
    text: str
    labels: Labels


class Line(NamedTuple):
    """Words on one baseline, without a wide gap. Places are in points, from the bottom left."""

    runs: list[Run]
    left: float
    right: float
    bottom: float
    height: float

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs).strip()


Face = list[Line]  # the lines of a page that run in one direction, turned upright


def _edges(lines: list[Line]) -> list[Line]:
    """Returns the lines of the top three rows and the bottom two."""
    rows = sorted({round(line.bottom) for line in lines})
    return [line for line in lines if round(line.bottom) in rows[:2] + rows[-3:]]


def _head(line: Line) -> tuple[str, int]:
    return re.sub(r"\d+", "", line.text), round(line.bottom / 4)


def _is_running_head(line: Line, lines: list[Line], near: set[tuple[str, int]]) -> bool:
    if pattern(NUMBERED_MOVE).search(line.text) or pattern(_OF_GAME).fullmatch(line.text):
        return False
    rows = [line.bottom for line in lines]
    is_outermost = min(line.bottom - min(rows), max(rows) - line.bottom) < 2
    return _head(line) in near or bool(is_outermost and _PAGE_NUMBER.fullmatch(line.text))


def _body(lines: Face, earlier: set[tuple[str, int]], near: set[tuple[str, int]]) -> Face:
    has_first_move = any(pattern(FIRST_MOVE).match(line.text) for line in lines[:12])
    dropped = [
        line
        for line in _edges(lines)
        if _is_running_head(line, lines, near)
        # The players' names above a game's first page may be its only heading.
        and not (has_first_move and title_in(line.text).is_pairing and _head(line) not in earlier)
    ]
    return [line for line in lines if line not in dropped and not _COORDINATES.fullmatch(line.text)]


def _without_running_heads(pages: list[list[Face]]) -> Iterator[list[Face]]:
    """They come back in the same place within two pages."""
    heads = [{_head(line) for face in faces for line in _edges(face)} for faces in pages]
    for number, faces in enumerate(pages):
        earlier = set[tuple[str, int]]().union(*heads[max(0, number - 2) : number])
        near = earlier.union(*heads[number + 1 : number + 3])
        yield [_body(face, earlier, near) for face in faces]


def _gutter(lines: list[Line]) -> float | None:
    """Finds the left edge of a second column of text. A table of moves has narrow cells."""
    left, right = min(line.left for line in lines), max(line.right for line in lines)
    width = right - left
    starts = Counter(
        round(line.left) for line in lines if 0.4 < (line.left - left) / max(width, 1) < 0.75
    )
    for edge, count in starts.most_common(1):
        first = [line for line in lines if line.right < edge]
        crossing = sum(line.left < edge - 1 and line.right >= edge for line in lines)
        wide = sum(line.right - line.left > 0.6 * (edge - left) for line in first)
        if count > 1 and wide > max(1, len(first) / 5) and crossing < len(first):
            return edge - 1
    return None


def _columns(lines: list[Line]) -> list[list[Line]]:
    """A line across the page, such as a title, ends the columns above it."""
    if not lines or (gutter := _gutter(lines)) is None:
        return [lines]
    columns: list[list[Line]] = [[], []]
    for line in sorted(lines, key=lambda line: (-round(line.bottom / 4), line.left)):
        if line.left < gutter < line.right:
            columns += [[line], [], []]
        else:
            columns[-1 if line.left >= gutter else -2].append(line)
    return columns


def _gap(last: Line, line: Line, margin: float, width: float) -> str:
    drop = last.bottom - line.bottom
    if abs(drop) < 0.5 * line.height:
        return "\t"
    if drop > 1.6 * max(line.height, last.height) and drop < 200:
        return "\n\n"
    is_full = width > 15 * line.height and last.right > margin - 0.12 * width
    return (
        " "
        if is_full and not (line.text.startswith("[") or title_in(line.text).is_pairing)
        else "\n"
    )


def _add_line(page: Page, line: Line, place: int) -> int:
    for run, following in pairwise([*line.runs, Run("", frozenset())]):
        if run.text in FIGURINES and following.text[:1].isalnum() and page.text[-1:] not in b"x:(.":
            page.gap(" ")  # a tight line may have no room for the space before a figurine
        castles = _KING_CASTLES.match(run.text[-1:] + following.text)
        page.add_flowing(run.text[:-1] + " " if castles else run.text, run.labels, place)
        place += len(run.text)
    return place + 1


def add_pages(page: Page, pages: list[list[Face]]) -> None:
    place, last, margin, width = 0, None, 0.0, 0.0
    for faces in _without_running_heads(pages):
        for column in (lines for face in faces for lines in _columns(face) if lines):
            for line in column:
                if (
                    last
                    and re.search(r"[^\W\d]{2}-$", last.text)
                    and line.text[:1].islower()
                    and not pattern("<square>").match(line.text)
                ):
                    del page.text[-1]  # the hyphen of a word that is broken off
                elif last and not re.search(r"[\w½]-$", last.text):
                    page.gap(_gap(last, line, margin, width))
                place, last = _add_line(page, line, place), line
                if line is column[0]:
                    margin = max(line.right for line in column)
                    width = margin - min(line.left for line in column)
        place += 1
        page.line_starts.append(place)
