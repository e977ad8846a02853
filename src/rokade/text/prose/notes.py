"""Turns what stands between the moves of the main line into comments and variations."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from operator import attrgetter
from typing import Any, NamedTuple

from cython.cimports.rokade.text.search.clues import has_false_mark
from cython.cimports.rokade.text.search.mention import Mention
from cython.cimports.rokade.text.search.path import Path

from rokade.game.model.transcript import Item
from rokade.text.cues import CUES
from rokade.text.moves import nag_of
from rokade.text.search.main_line import MainLine

_ABBREVIATED = "".join(rf"(?<!\b{word}.)" for word in sorted(CUES["abbreviations"]))
_SENTENCE_END = re.compile(
    rf"[.!?](?<!\b\w.){_ABBREVIATED}[.!?]*(?=[\s*]|\Z)(?!\s+[a-z])|\n\s*\n|[)\]}};]".encode()
)
_SENTENCE_START = re.compile(_SENTENCE_END.pattern + rb"|(?=[(\[][^)\]]*\Z)")
_LEADING = rb"(?:[\s,;:.*|)\]]|\xc2\xa0|\xef\xbb\xbf)*+"
_COMMENT = re.compile(rb"\{%s([^{}]*+)\}|%s((?:[^{]++|\{(?![^{}]*+\}))*+)" % (_LEADING, _LEADING))
_MOST_OPEN = 12  # side lines that a later one may branch from


class Branch(NamedTuple):
    """The main line or a side line."""

    steps: list[Path]
    nesting: int = 0


def comments_in(text: bytearray, start: int, end: int) -> list[Item]:
    """Without the brackets and punctuation that the moves around it have left."""
    comments = []
    for found in _COMMENT.finditer(text, start, end):
        first, last = found.span(found.lastindex or 0)
        words = bytes(text[first:last]).rstrip(b" \t\r\n,;*|([")
        for opening, closing in (b"()", b"[]"):
            surplus = words.count(opening) - words.count(closing)
            is_wrapped = words.count(opening) == 1 and words[:1] + words[-1:] == b"()"
            if (surplus < 0 or is_wrapped) and words.rstrip(b".")[-1:] == bytes([closing]):
                words = words.rstrip(b".")[:-1].rstrip()
            if (surplus > 0 or is_wrapped) and words[:1] == bytes([opening]):
                words, first = words[1:], first + 1
        if re.search(rb"[\w\x80-\xff]", words):
            comments.append(Item("comment", first, first + len(words)))
    return comments


def _runs_in(mentions: Sequence[Mention]) -> list[list[Mention]]:
    runs: list[list[Mention]] = []
    for mention in mentions:
        last = runs[-1][-1] if runs and mention.previous is runs[-1][-1] else None
        if last and (mention.is_in_run() or (mention.ply == last.ply + 1 and not mention.breaks)):
            runs[-1].append(mention)
        else:
            runs.append([mention])
    return runs


class Notes:
    """Hangs the notes on a main line, whose legal part alone can have side lines."""

    def __init__(self, text: bytearray, line: MainLine) -> None:
        self._text, self._letters, self.main = text, line.letters, Branch(line.steps)
        self._legal = legal = [*takewhile(attrgetter("move"), line.steps)]
        self._main_places = {legal[-1].ply: len(legal)} if legal == line.steps else {}
        self._main_places |= {step.ply - 1: place for place, step in enumerate(legal)}
        self.after: dict[Path, list[Item | Branch]] = defaultdict(list)

    def _move(self, step: Path, is_main: bool = False) -> Item:
        """Replay checks the numbers of the main line."""
        mention, number = step.mention, step.mention.number * is_main
        if not (written := self._letters.written(mention, step.language, step.move)):
            return Item("finding", mention.start, mention.end, reason="unknown-word")
        numbering = "resumes" if number and mention.has_dots else ""
        return Item("move", mention.start, mention.end, number, written, numbering)

    def items(self, branch: Branch) -> Iterator[Item]:
        for step in branch.steps:
            yield self._move(step, branch is self.main)
            for sign in step.mention.signs:
                yield Item("nag", sign.start, sign.end, nag_of(sign))
            for note in self.after.get(step, ()):
                if isinstance(note, Item):
                    yield note
                else:
                    end = note.steps[-1].mention.tail
                    yield from (*self.items(note), Item("close", end, end))

    def _played(self, run: list[Mention], path: Path, first_ply: int) -> list[Path] | None:
        steps = []
        for ply, mention in enumerate(run, first_ply):
            moves, language = self._letters.readings(path.position, mention)
            if len(moves) != 1 or has_false_mark(mention, moves[0]):
                return None
            path = path.step(mention, moves[0], path.position.after(moves[0]), ply, True)
            path.language = language
            steps.append(path)
        return steps

    def _places(self, ply: int) -> Iterator[tuple[Branch, int]]:
        """The lines that have or need a move with this number, the likeliest first."""
        for branch in reversed(self._open):
            place, size = ply + 1 - branch.steps[0].ply, len(branch.steps)
            if place == size or (0 < place < size and branch.nesting < _MOST_OPEN):
                yield branch, place
        if ply in self._main_places:
            yield self.main, self._main_places[ply]

    def _place(self, run: list[Mention], last: Path) -> tuple[Branch, int, Any] | None:
        """Where the run is legal. Moves that only repeat a line refer to it."""
        for ply in run[0].plies() if run[0].ply else [last.ply - 1, last.ply] * (len(run) > 2):
            for branch, place in self._places(ply):
                before = branch.steps[place - 1] if place else last.beginning
                if steps := self._played(run, before, ply):
                    known = [other.move for other in branch.steps[place : place + len(steps)]]
                    is_new = known != [other.move for other in steps]
                    return (branch, place, steps) if is_new else None
        return None

    def read(self, last: Path, mentions: Sequence[Mention], start: int, end: int) -> None:
        """The text from `start` to `end`, which follows the move of `last`."""
        self._open: list[Branch] = []
        holder = main_notes = self.after[last]
        for run in _runs_in(mentions) if last.length <= len(self._legal) else ():
            self._open = [one for one in self._open if one.steps[0].mention.depth <= run[0].depth]
            found = self._place(run, last) if start <= run[0].head and run[-1].tail <= end else None
            if not found:
                continue
            branch, place, steps = found
            follows = place == len(branch.steps)
            step = branch.steps[place - follows]
            tail_end, lead_start = self._divide(start, run[0].head, holder is not main_notes)
            goes_on = follows and branch is not self.main
            tail_end = run[0].head if goes_on and holder is self.after[step] else tail_end
            holder += comments_in(self._text, start, tail_end)
            if goes_on:
                self.after[step] += comments_in(self._text, tail_end, run[0].head)
                branch.steps.extend(steps)
            else:
                between = main_notes if branch is self.main else holder
                between += comments_in(self._text, tail_end, lead_start)
                # PGN can only go on after the last move by repeating it.
                lead = [self._move(step)] if follows else []
                lead += comments_in(self._text, lead_start, run[0].head)
                new = Branch(steps, branch.nesting + 1)
                self.after[step] += [Item("open", run[0].head, run[0].head), *lead, new]
                self._open = [*self._open[-_MOST_OPEN:], new]
            holder, start = self.after[steps[-1]], run[-1].tail
        stop = _SENTENCE_END.search(self._text, start, end)
        tail_end = start if holder is main_notes else stop.end() if stop else end
        holder += comments_in(self._text, start, tail_end)
        main_notes += comments_in(self._text, tail_end, end)

    def _divide(self, start: int, end: int, after_side_line: bool) -> tuple[int, int]:
        """Where the sentence of the moves before it ends, and that of the next ones begins."""
        starts = _SENTENCE_START.finditer(self._text, max(start, end - 600), end)
        lead_start = max((found.end() for found in starts), default=start)
        first = _SENTENCE_END.search(self._text, start, end) if after_side_line else None
        return min(first.end() if first else start, lead_start), lead_start
