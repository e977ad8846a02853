"""Turns what stands between the moves of the main line into comments and variations."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from cython.cimports.rokade.text.search.clues import has_false_mark
from cython.cimports.rokade.text.search.mention import Mention

from rokade.engine.snapshot import Snapshot
from rokade.game.model.transcript import Item
from rokade.notation.written_move import WrittenMove
from rokade.text.cues import CUES
from rokade.text.moves import nag_of
from rokade.text.search.letters import Letters

_ABBREVIATED = "".join(rf"(?<!\b{word}.)" for word in sorted(CUES["abbreviations"]))
_SENTENCE_END = re.compile(
    rf"[.!?](?<!\b\w.){_ABBREVIATED}[.!?]*(?=[\s*]|\Z)(?!\s+[a-z])|\n\s*\n|[)\]}};]".encode()
)
_SENTENCE_START = re.compile(_SENTENCE_END.pattern + rb"|(?=[(\[][^)\]]*\Z)")
_LEADING = rb"(?:[\s,;:.*|)\]]|\xc2\xa0|\xef\xbb\xbf)*+"
_COMMENT = re.compile(rb"\{%s([^{}]*+)\}|%s((?:[^{]++|\{(?![^{}]*+\}))*+)" % (_LEADING, _LEADING))
_MOST_OPEN = 12  # side lines that a later one may branch from


@dataclass(eq=False, slots=True)
class Step:
    """A move in the main line or in a side line, and what follows it."""

    mention: Mention
    written: WrittenMove | None
    ply: int
    before: Snapshot | None
    move: int  # 0 from a fault on
    number: int = 0  # to be checked by replay
    notes: list["Item | Branch"] = field(default_factory=list)
    is_repeated: bool = False  # from the line that its side line goes on from


@dataclass(eq=False, slots=True)
class Branch:
    steps: list[Step]
    depth: int = 0  # of the brackets around it
    nesting: int = 0
    lead: list["Item | Branch"] = field(default_factory=list)

    def items(self) -> Iterator[Item]:
        yield from _flattened(self.lead)
        for step in self.steps:
            mention = step.mention
            if step.written:
                numbering = "resumes" if step.number and mention.has_dots else ""
                yield Item("move", mention.start, mention.end, step.number, step.written, numbering)
            else:
                yield Item("finding", mention.start, mention.end, reason="unknown-word")
            signs = () if step.is_repeated else mention.signs
            yield from (Item("nag", sign.start, sign.end, nag_of(sign)) for sign in signs)
            yield from _flattened(step.notes)


def _flattened(notes: Sequence[Item | Branch]) -> Iterator[Item]:
    for note in notes:
        if isinstance(note, Item):
            yield note
        else:
            start, end = note.steps[0].mention.head, note.steps[-1].mention.tail
            yield from (Item("open", start, start), *note.items(), Item("close", end, end))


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
    """Hangs the notes on `main`, whose legal part alone can have side lines."""

    def __init__(self, text: bytearray, main: Branch, letters: Letters) -> None:
        self._text, self._main, self._letters = text, main, letters
        self._by_ply = {step.ply: step for step in main.steps if step.move}

    def _played(self, run: list[Mention], position: Snapshot, ply: int) -> list[Step] | None:
        steps = []
        for mention in run:
            moves, language = self._letters.readings(position, mention)
            move = moves[0] if len(moves) == 1 else 0
            if not move or has_false_mark(mention, move):
                return None
            written = self._letters.written(mention, language, move)
            steps.append(Step(mention, written, ply, position, move))
            position, ply = position.after(move), ply + 1
        return steps

    def _places(self, run: list[Mention], last: Step) -> Iterator[tuple[Branch, Step, bool]]:
        """A step that the run could follow (True) or replace, the likeliest first."""
        first = run[0]
        plies = first.plies() if first.ply else [last.ply, last.ply + 1] * (len(run) > 2)
        for ply in plies:
            for branch in reversed(self._open):
                place = ply - branch.steps[0].ply
                if place == len(branch.steps):
                    yield branch, branch.steps[-1], True
                elif 0 < place < len(branch.steps) and branch.nesting < _MOST_OPEN:
                    yield branch, branch.steps[place], False
            if ply in self._by_ply:
                yield self._main, self._by_ply[ply], False
            elif self._main.steps[-1].move and ply == self._main.steps[-1].ply + 1:
                yield self._main, self._main.steps[-1], True

    def _place(self, run: list[Mention], last: Step) -> tuple[Branch, Step, bool, Any] | None:
        """Where the run is legal. Moves that only repeat a line refer to it."""
        for branch, step, follows in self._places(run, last):
            assert step.before and step.move
            position = step.before.after(step.move) if follows else step.before
            if steps := self._played(run, position, step.ply + follows):
                place = branch.steps.index(step) + follows
                known = [other.move for other in branch.steps[place : place + len(steps)]]
                is_new = known != [other.move for other in steps]
                return (branch, step, follows, steps) if is_new else None
        return None

    def read(self, last: Step, mentions: Sequence[Mention], start: int, end: int) -> None:
        """The text from `start` to `end`, which follows the move of `last`."""
        self._open: list[Branch] = []
        holder = last.notes
        for run in _runs_in(mentions) if last.move else ():  # a fault leaves no board for them
            self._open = [branch for branch in self._open if branch.depth <= run[0].depth]
            found = self._place(run, last) if start <= run[0].head and run[-1].tail <= end else None
            if not found:
                continue
            branch, step, follows, steps = found
            tail_end, lead_start = self._divide(start, run[0].head, holder is not last.notes)
            goes_on = follows and branch is not self._main
            tail_end = run[0].head if goes_on and holder is step.notes else tail_end
            holder += comments_in(self._text, start, tail_end)
            if goes_on:
                step.notes += comments_in(self._text, tail_end, run[0].head)
                branch.steps += steps
            else:
                between = last.notes if branch is self._main else holder
                between += comments_in(self._text, tail_end, lead_start)
                # PGN can only go on after the last move by repeating it.
                repeated = [replace(step, number=0, notes=[], is_repeated=True)] if follows else []
                new = Branch(repeated + steps, run[0].depth, branch.nesting + 1)
                lead = repeated[0].notes if follows else new.lead
                lead += comments_in(self._text, lead_start, run[0].head)
                step.notes.append(new)
                self._open = [*self._open[-_MOST_OPEN:], new]
            holder, start = steps[-1].notes, run[-1].tail
        stop = _SENTENCE_END.search(self._text, start, end)
        tail_end = start if holder is last.notes else stop.end() if stop else end
        holder += comments_in(self._text, start, tail_end)
        last.notes += comments_in(self._text, tail_end, end)

    def _divide(self, start: int, end: int, after_side_line: bool) -> tuple[int, int]:
        """Where the sentence of the moves before it ends, and that of the next ones begins."""
        starts = _SENTENCE_START.finditer(self._text, max(start, end - 600), end)
        lead_start = max((found.end() for found in starts), default=start)
        first = _SENTENCE_END.search(self._text, start, end) if after_side_line else None
        return min(first.end() if first else start, lead_start), lead_start
