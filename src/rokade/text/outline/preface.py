"""Reads what stands above a game: where the game's own text begins, and the tags that it gives."""

import re
from bisect import bisect
from functools import cached_property

from rokade.game.document import SECTION_BREAK
from rokade.game.model.block import Block
from rokade.game.model.transcript import StatedResult, TagPair, Transcript
from rokade.text.outline import headings
from rokade.text.outline.headings import SIDES, YEAR, Heading, Span, Title, title_in
from rokade.text.outline.introductions import from_results, players_in, players_over_columns
from rokade.text.results import writers_side
from rokade.text.segments import BLANK_LINE

HEADING_REACH = 2500  # bytes
MOST_TITLES = 7  # more lines above a typed score are an article, and only its preface is kept
LINE = re.compile(rb"[^\s][^\r\n]*")
_BETWEEN_SENTENCES = re.compile(r"(?<=[^\W\d]{3}|.\w\))[.!?]\s+(?=[A-Z“\"])")
_LISTED = re.compile(rb"(?m)^[^\n]{3,90}(?:\s-\s|\xe2\x80\x93)[^\n]{3,120}$")


def add_heading(game: Transcript, tags: dict[str, str], result: str | None) -> None:
    """The game's own tags and result win."""
    game.tags += [TagPair(*tag) for tag in tags.items() if not game.has_tag(tag[0])]
    if result and game.worded_result:
        game.tag_result = game.tag_result or result  # and so is held against the closing words
    elif result:
        game.worded_result = StatedResult(result, game.start, game.start)


class Article:
    """The text of one block, as a source of tags."""

    def __init__(self, block: Block) -> None:
        self.block, self.text, self.document = block, block.text, block.document

    def decoded(self, span: Span) -> str:
        return self.text[span[0] : span[1]].decode(errors="replace").strip()

    def lines(self, floor: int, head: int) -> list[Span]:
        start = max(floor, head - HEADING_REACH)
        start = max(start, self.text.rfind(SECTION_BREAK, start, head) + 1)
        while self.text[start] & 0xC0 == 0x80:
            start += 1
        lines = (found.span() for found in LINE.finditer(self.text, start, head))
        return [(first, last) for first, last in lines if self.text[first:last].strip(b"*#> ")]

    def has_title(self, start: int, end: int) -> bool:
        """Whether a heading opens that paragraph, or one of its first lines has two players."""
        if self.document and "heading" in self.document.labels_at(start):
            return True
        spans = [line.span() for line in LINE.finditer(self.text, start, end)]
        lines = map(self.decoded, spans[:3])
        return any(line.startswith("#") or title_in(line).is_pairing for line in lines)

    @cached_property
    def _results(self) -> list[Title]:
        """The rows of the article's lists of results."""
        lines = _LISTED.finditer(self.text, 0, self.block.size)
        titles = (title_in(self.decoded(line.span())) for line in lines)
        return [title for title in titles if title.is_pairing and title.result]

    def _paragraph(self, lines: list[Span], end: int) -> list[Span]:
        """The lines that run on to `end` without a blank one."""
        blanks = BLANK_LINE.finditer(self.text, lines[0][0], end)
        return lines[bisect(lines, max((blank.span() for blank in blanks), default=(-1, -1))) :]

    def _start(self, lines: list[Span], head: int, heading: Heading, is_told: bool) -> int:
        """Of the game's own text. `is_told` says that a sentence introduces the players."""
        start = min(self._paragraph(lines, head), default=(head, head))[0]
        if heading.tags:
            return heading.start if self.document else min(start, heading.start)
        is_announced = self.text[slice(*lines[-1])].rstrip(b" *").endswith(b":")
        if start == head and (is_announced or is_told or not self.document):
            return self._paragraph(lines, lines[-1][1])[0][0]
        return start

    def _introduced(self, lines: list[Span]) -> tuple[dict[str, str], str | None]:
        """Reads the paragraph that the moves stand in, or the one above, from its last sentence."""
        text = " ".join(map(self.decoded, self._paragraph(lines, lines[-1][1])))
        found = map(players_in, reversed(_BETWEEN_SENTENCES.split(text)[-3:]))
        return next(filter(None, found), {}), writers_side(text)

    def _from_the_page(self, floor: int, head: int, tags: dict[str, str]) -> dict[str, str]:
        """Only the first game of a page is the one that its title names."""
        assert self.document
        metadata = self.document.metadata
        title = metadata.get("title", "")
        titles = [self.decoded(span) for span in self.document.headings if floor <= span[0] < head]
        named = [one for one in map(title_in, [title] * (not floor) + titles) if one.is_pairing]
        found = {name: value for name, value in metadata.items() if name[0].isupper() and not floor}
        if not {*SIDES} & {*tags} and named and not self._results:
            found |= named[-1].tags
        if (round_ := headings.ROUND.search(title)) and not round_[3]:
            found.setdefault("Round", round_[1] or round_[2])
        # An article may well be about an old game.
        published = YEAR.search(re.sub("[-/]", " ", metadata.get("published", "")))
        above = self.decoded((max(floor, head - HEADING_REACH), head))
        years = {*YEAR.findall(re.sub(r"\([^()]*\)", "", above)), *YEAR.findall(title)}
        if published and years <= {published[0]}:
            found.setdefault("Date", f"{published[0]}.??.??")
        return found

    def preface(self, floor: int, head: int) -> Heading:
        """Reads from `floor`, where the last game ended, to the first move at `head`."""
        lines = self.lines(floor, head)
        heading = headings.heading_of(lines, self.decoded)
        above = self.decoded((lines[0][0], head)) if lines else ""
        tags, result = heading.tags | players_over_columns(above), heading.result
        is_prose = any(headings.is_sentence(self.decoded(line)) for line in lines[-3:])
        players, writer = self._introduced(lines) if is_prose else ({}, None)
        if players and not {*SIDES} & {*tags}:
            listed = from_results(players, self._results)
            tags, result = tags | players | listed.tags, result or listed.result
        if self.document:
            tags = self._from_the_page(floor, head, tags) | tags
        start = self._start(lines, head, heading, bool(players)) if lines else head
        return Heading(start, tags, result, heading.used_up, writer)
