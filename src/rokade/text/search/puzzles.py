"""Gives the solutions at the end of a text the positions that stand further up."""

import re
from itertools import takewhile
from typing import Any

from rokade.text.boards import legal_plies
from rokade.text.cues import any_of
from rokade.text.positions import StartPosition
from rokade.text.search.mention import Mention

_SOLUTIONS = re.compile(rf"\n[\s*#]*{any_of('solutions')}(?!\w)".encode())
_PUZZLE_LABEL = re.compile(rb"[^\w]*(?:[^\W\d]+ )?(\d{1,3})[.):]")


def _solved_by(run: list[Mention], named: list[Any], others: list[Any]) -> StartPosition | None:
    """The puzzle that its number names, or else the next that the moves fit best."""

    def fit(puzzle: StartPosition) -> int:
        return legal_plies([mention.written for mention in run], puzzle.fen(0, run[0].has_dots))

    return next(filter(fit, [*named, *sorted(others, key=fit, reverse=True)]), None)


def _unsolved(positions: list[StartPosition], moves: list[Mention], end: int) -> list[Any]:
    firsts = [one for one in moves if one.position and not one.words_on_line]
    in_use = {one.position.start for one in firsts if _solved_by(one.run(2), [one.position], [])}
    return [one for one in positions if one.end <= end and one.start not in in_use]


def attach_solutions(mentions: Any, end: int) -> dict[int, Mention]:
    """Returns the first move of each solution, by the place of its position."""
    text, taken, last_line = mentions.text, dict[int, Mention](), -1
    if not (heading := _SOLUTIONS.search(text, mentions.start, end)):
        return taken
    found = [*mentions.since(0)]
    above = [*takewhile(lambda mention: mention.head < heading.end(), found)]
    puzzles = _unsolved(mentions.positions, above, heading.end())
    for first in found[len(above) :] if puzzles else ():
        if first.position and first.position.start > heading.start():
            break  # each puzzle has its solution below it
        line = text.rfind(b"\n", 0, first.head) + 1
        if line == last_line:
            continue
        later = found[first.index + 1 : first.index + 12]
        run, last_line = [first, *takewhile(lambda other: not other.breaks, later)], line
        number = int(label[1]) if (label := _PUZZLE_LABEL.match(text, line, first.start)) else 0
        named = [one for one in puzzles[number - 1 : number] if one.start not in taken]
        others = [one for one in puzzles if one.start not in taken][:20]
        is_label = named and label and label.end() <= first.head  # and not the move's own number
        if puzzle := _solved_by(run, named, others) or (named[0] if is_label else None):
            taken[puzzle.start] = first
            first.position = puzzle._replace(start=first.head, end=first.head)
            first.previous = found[first.index - 1].following = None
            if not (first.has_dots or any(later.number for later in run[1:])):
                first.number = first.ply = 0  # that was its label
    return taken
