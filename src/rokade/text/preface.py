"""Reads what stands above a game: where the game's own text begins, and the tags that it gives."""

import re
from functools import cached_property
from typing import NamedTuple

from rokade.game.document import SECTION_BREAK
from rokade.game.model.block import Block
from rokade.text.headings import (
    ROUND,
    SIDES,
    YEAR,
    Heading,
    Title,
    heading_of,
    is_sentence,
    title_in,
)
from rokade.text.introductions import from_results, players_in, players_over_columns
from rokade.text.results import own_side

HEADING_REACH = 2500  # bytes
LINE = re.compile(rb"[^\s][^\r\n]*")
_BLANK_LINE = re.compile(rb"\n[ \t\r]*\n|\r[ \t]*\r")
_SENTENCE_END = re.compile(r"(?<=[^\W\d]{3}|.\w\))[.!?]\s+(?=[A-Z“\"])|\n\n")
_LISTED = re.compile(rb"(?m)^[^\n]{3,90}(?:\s-\s|\xe2\x80\x93)[^\n]{3,120}$")

Span = tuple[int, int]


class Preface(NamedTuple):
    start: int  # of the game's own text
    tags: dict[str, str]
    result: str | None
    comments: list[Span]  # its own text, less the lines that became tags
    writer: str | None = None  # the side of the one who says "I"


class Article:
    """The text of one block, as a source of tags."""

    def __init__(self, block: Block) -> None:
        self._text = block.text
        self._size = block.size
        self._document = block.document

    def _decoded(self, span: Span) -> str:
        return self._text[span[0] : span[1]].decode(errors="replace").strip()

    def lines(self, floor: int, head: int) -> list[Span]:
        start = max(floor, head - HEADING_REACH)
        start = max(start, self._text.rfind(SECTION_BREAK, start, head) + 1)
        while self._text[start] & 0xC0 == 0x80:
            start += 1
        lines = (found.span() for found in LINE.finditer(self._text, start, head))
        return [(first, last) for first, last in lines if self._text[first:last].strip(b"*#> ")]

    def heading(self, lines: list[Span]) -> Heading:
        return heading_of([self._decoded(line) for line in lines[-12:]], max(0, len(lines) - 12))

    @property
    def is_document(self) -> bool:
        return self._document is not None

    def has_title(self, start: int, end: int) -> bool:
        """Whether a heading opens that paragraph, or a line with two players."""
        if self._document and "heading" in self._document.labels_at(start):
            return True
        line = LINE.search(self._text, start, end)
        return line is not None and (
            line[0].startswith(b"#") or title_in(self._decoded(line.span())).is_pairing
        )

    @cached_property
    def _results(self) -> list[Title]:
        """The rows of the article's lists of results."""
        titles = (
            title_in(self._decoded(line.span()))
            for line in _LISTED.finditer(self._text, 0, self._size)
        )
        return [title for title in titles if title.is_pairing and title.result]

    def _paragraph_start(self, lines: list[Span], end: int) -> int:
        """Returns the first of the lines that run on to `end` without a blank one."""
        place = len(lines)
        while place and not _BLANK_LINE.search(self._text, lines[place - 1][1], end):
            place -= 1
            end = lines[place][0]
        return place

    def _first_own_line(
        self, lines: list[Span], head: int, heading: Heading, is_introduced: bool
    ) -> int:
        own = self._paragraph_start(lines, head)
        if heading.tags:
            return min(own, heading.first) if not self._document else heading.first
        is_announced = own and self._text[slice(*lines[own - 1])].rstrip(b" *").endswith(b":")
        if own == len(lines) and own and (is_announced or is_introduced or not self._document):
            return self._paragraph_start(lines, lines[-1][1])
        return own

    def _introduced(self, lines: list[Span], head: int) -> tuple[dict[str, str], str | None]:
        """Reads the paragraph that the moves stand in, or the one above, from its last sentence."""
        own = self._paragraph_start(lines, lines[-1][1]) if lines else 0
        text = " ".join(self._decoded(line) for line in lines[own:])
        for sentence in reversed(_SENTENCE_END.split(text)[-3:]):
            if players := players_in(sentence):
                return players, own_side(text)
        return {}, own_side(text)

    def _from_the_page(self, floor: int, head: int, tags: dict[str, str]) -> dict[str, str]:
        """Only the first game of a page is the one that its title names."""
        assert self._document
        title = self._document.metadata.get("title", "")
        titles = [
            self._decoded(span) for span in self._document.headings if floor <= span[0] < head
        ]
        named = [own for own in map(title_in, [title] * (not floor) + titles) if own.is_pairing]
        found = {
            name: value
            for name, value in self._document.metadata.items()
            if name[0].isupper() and not floor
        }
        if not {*SIDES} & {*tags} and named and not self._results:
            found |= named[-1].tags
        if (round_ := ROUND.search(title)) and not round_[3]:
            found.setdefault("Round", round_[1] or round_[2])
        # An article may well be about an old game.
        published = YEAR.search(
            self._document.metadata.get("published", "").replace("-", " ").replace("/", " ")
        )
        above = self._decoded((max(floor, head - HEADING_REACH), head))
        years = {*YEAR.findall(re.sub(r"\([^()]*\)", "", above)), *YEAR.findall(title)}
        if published and years <= {published[0]}:
            found.setdefault("Date", f"{published[0]}.??.??")
        return found

    def preface_across(self, floor: int, head: int) -> Preface:
        """Reads the text above the section break that opens a viewer's game."""
        while head > floor and self._text[head - 1] in b" \t\r\n" + SECTION_BREAK:
            head -= 1
        return self.preface(floor, head)

    def preface(self, floor: int, head: int, keeps_all: bool = False) -> Preface:
        """Reads from `floor`, where the last game ended, to the first move at `head`."""
        lines = self.lines(floor, head)
        heading = self.heading(lines)
        above = self._decoded((lines[0][0], head)) if lines else ""
        tags, result = heading.tags | players_over_columns(above), heading.result
        is_prose = any(is_sentence(self._decoded(line)) for line in lines[-3:])
        players, writer = self._introduced(lines, head) if is_prose else ({}, None)
        if players and not {*SIDES} & {*tags}:
            listed = from_results(players, self._results)
            tags, result = tags | players | listed.tags, result or listed.result
        if self._document:
            tags = self._from_the_page(floor, head, tags) | tags
        first = 0 if keeps_all else self._first_own_line(lines, head, heading, bool(players))
        comments = [
            line
            for place, line in enumerate(lines)
            if place >= first and place not in heading.used_up
        ]
        return Preface(
            lines[first][0] if first < len(lines) else head, tags, result, comments, writer
        )
