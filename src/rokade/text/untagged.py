"""Reads the games of a text up to its first tag, one after the other."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import takewhile, zip_longest
from operator import attrgetter

from rokade.game.model.transcript import TagPair, Transcript
from rokade.text.boards import boards_of
from rokade.text.outline.last_note import end_of_last_note
from rokade.text.outline.preface import MOST_TITLES, Article
from rokade.text.positions import StartPosition
from rokade.text.prose.transcript import puzzle, told_game
from rokade.text.search.beginnings import NEAR, Beginnings
from rokade.text.search.doubts import loose_ends
from rokade.text.search.main_line import MainLine, main_lines
from rokade.text.search.mention import Mention
from rokade.text.search.mentions import BESIDE, Mentions
from rokade.text.search.puzzles import attach_solutions
from rokade.text.segments import Segments
from rokade.text.strict.draft import Draft, LimitError
from rokade.text.strict.transcript import transcript_of
from rokade.text.typed import has_notes, whole_game_at


class UntaggedReader:
    def __init__(
        self, article: Article, segments: Segments, prose: bool | None, language: str | None
    ) -> None:
        self._article, self.segments, self._prose = article, segments, prose
        self.floor = segments.start  # where the last game ended
        untagged = takewhile(lambda segment: not segment.tag, segments)
        self._mentions = mentions = Mentions(article.block, untagged, self.floor)
        self._beginnings = Beginnings(mentions, language)
        self._solved = attach_solutions(mentions, segments.tags_at) if segments.positions else {}
        self._beginnings.announced.update(self._solved.values())
        self._lines: Iterator[MainLine] | None = None  # of the search that is under way
        self._line: MainLine | None = None  # the next of those
        self._last: Transcript | None = None  # with moves

    def announce(self, fen: str) -> None:
        """Tags say that a game follows, and from where."""
        first = next((mention for mention in self._mentions.since(0) if mention.number), None)
        if first and (fields := fen.split()):
            first.position = StartPosition(self.floor, self.floor, fields[0], fields[1:])
        self._beginnings.announced.add(first)

    def next_game(self) -> Transcript | None:
        index = bisect_left(self._mentions.found, self.floor, key=attrgetter("head"))
        first, run = next(self._mentions.since(index), None), None
        self._mentions.forget(index - NEAR)
        while (kept := self.segments.kept) and kept[0].end <= self.floor:
            kept.popleft()
        if first and first.position and first.position.start < self.floor:
            first.position = None  # that has become a game of its own
        if first and not (self._prose or self._solved or self._positions(self.floor, first.head)):
            run, following = whole_game_at(self._mentions, first)
        if run or self._lines is None:
            self._lines = None if run else main_lines(self._beginnings, index)
            self._line = next(self._lines or iter(()), None)
        game = self._typed(run[0], run[-1], following) if run else self._searched()
        self._last = game if game and any(item.written for item in game.items) else self._last
        self.floor = game.end if game else self.floor
        return game

    def _positions(self, start: int, end: int) -> list[StartPosition]:
        """The first few that stand there."""
        index = bisect_left(positions := self._mentions.positions, (start,))
        return [position for position in positions[index : index + 40] if position.start < end]

    def _puzzle(self) -> Transcript | None:
        """A position without moves is a game, unless it is a picture of a game beside it."""
        steps = self._line.steps if self._line else []
        end = steps[0].mention.head if steps else self.segments.tags_at
        if not (positions := self._positions(self.floor, end)):
            return None
        shown = {step.position.fen().split()[0] for step in steps if step.position}
        shown.update(step.beginning.fen.split()[0] for step in steps[:1] if step.beginning.fen)
        shown.update(boards_of(self._last, self._article.text) if self._last else ())
        for position, later in zip_longest(positions, positions[1:]):
            is_beside = steps and BESIDE.fullmatch(self._article.text, position.end, end)
            if not (is_beside or position.board in shown or position.start in self._solved):
                return puzzle(self._article, self.floor, position, later.start if later else end)
        return None

    def _searched(self) -> Transcript | None:
        if (game := self._puzzle()) or not (line := self._line) or not self._lines:
            return game
        self._line = next(self._lines, None)
        first, between = line.mentions[0], line.between(line.steps[-1].mention)
        end = end_of_last_note(self._article, between, line.following, self.segments.tags_at)
        line.doubts.extend(loose_ends(line.steps, between[1:], end))
        is_quoting = first.index and self._mentions.found[first.index - 1].head >= self.floor
        above = self._positions(self.floor, first.head)  # in braces, one is a typed score's comment
        has_diagram = any(self._article.text[position.end] != ord("}") for position in above)
        is_in_doubt = any(doubt.reason == "other-game" for doubt in line.doubts)
        is_solution = self._solved and first.position
        is_in_article = is_quoting or has_diagram or is_solution or is_in_doubt
        is_told = is_in_article or has_notes(line, self._article.text, end)
        if is_told if self._prose is None else self._prose:
            game = told_game(self._article, line, self.floor, end)
        else:
            unplayed = (other for other in between if other.head > end and self._prose is None)
            game = self._typed(first, between[0], next(unplayed, line.following))
        if fen := line.steps[0].beginning.fen:
            game.tags.append(TagPair("FEN", fen))
        return game

    def _typed(self, first: Mention, last: Mention, following: Mention | None) -> Transcript:
        limit = following.head if following else self.segments.tags_at
        limit = min([limit, *(position.start for position in self._positions(last.end, limit))])
        above = [*takewhile(lambda line: line.end <= first.head, kept := self.segments.kept)]
        preface = self._article.preface(self.floor, max(self.floor, kept[len(above)].start))
        is_article = self._article.document or sum(not it.is_comment for it in above) > MOST_TITLES
        draft = Draft(self._article, preface.start if is_article else self.floor)
        try:
            draft.fill_from_moves(kept, first.head, last.end, limit)
        except LimitError as error:
            return Transcript(draft.start, limit, refusal=error.args[0])
        return transcript_of(draft, preface)
