"""Gives the solutions at the end of a text the positions that stand further up."""

import re
from functools import partial
from itertools import takewhile
from typing import Any

from rokade.text.boards import legal_plies
from rokade.text.cues import any_of
from rokade.text.positions import StartPosition
from rokade.text.search.mention import Mention

_SOLUTIONS = re.compile(rf"\n[\s*#]*{any_of('solutions')}(?!\w)".encode())
_BY_CHANCE = 3  # plies of a solution that may be legal from the start of a game too
_PUZZLE_LABEL = re.compile(rb"[^\w]*(?:[^\W\d]+ )?(\d{1,3})[.):]")


def _fit(run: list[Mention], puzzle: StartPosition) -> int:
    return legal_plies(run, puzzle.fen(0, run[0].has_dots))


def _solved_by(run: list[Mention], label: Any, puzzles: list[Any], taken: Any) -> Any:
    """The puzzle that its label names, or else the next that the moves fit best."""
    number, fit = int(label[1]) if label else 0, partial(_fit, run)
    named = [one for one in puzzles[number - 1 : number] if one.start not in taken]
    others = sorted([one for one in puzzles if one.start not in taken][:20], key=fit, reverse=True)
    is_beside = named and 0 <= run[0].head - label.end() <= 2  # then a slip is no reason to doubt
    others = [one for one in others if not is_beside or fit(one) == len(run)]
    return next(filter(fit, [*named, *others]), named[0] if is_beside else None)


def _unsolved(positions: list[StartPosition], moves: list[Mention], end: int) -> list[Any]:
    """Among several, a move in a sentence under a position is no solution."""
    given = [one for one in positions if one.end <= end]
    firsts = [one for one in moves if one.position and not (one.words_on_line and given[1:])]
    in_use = {one.position.start for one in firsts if _fit(one.run(2), one.position)}
    return [one for one in given if one.start not in in_use]


def attach_solutions(mentions: Any, end: int) -> dict[int, Mention]:
    """Returns the first move of each solution, by the place of its position."""
    text, taken, last_line = mentions.text, dict[int, Mention](), -1
    if not (heading := _SOLUTIONS.search(text, mentions.start, end)):
        return taken
    found = [*mentions.since(0)]
    above = [*takewhile(lambda mention: mention.head < heading.end(), found)]
    puzzles = _unsolved(mentions.positions, above, heading.end())
    below = found[len(above) :]
    if len(puzzles) < 2:  # the search can tell a lone puzzle's solution from its tries
        below = [first for first in below[:1] if first.opens_sentence]
    for first in below:
        if first.position and first.position.start > heading.start():
            break  # each puzzle has its solution below it
        line = text.rfind(b"\n", 0, first.head) + 1
        if line == last_line:
            continue
        later = found[first.index + 1 : first.index + 12]
        run, last_line = [first, *takewhile(lambda other: not other.breaks, later)], line
        puzzle = _solved_by(run, _PUZZLE_LABEL.match(text, line, first.start), puzzles, taken)
        if puzzle and legal_plies(run) <= max(_BY_CHANCE, _fit(run, puzzle)):
            taken[puzzle.start] = first
            first.position = puzzle._replace(start=first.head, end=first.head)
            first.previous = found[first.index - 1].following = None
            if not (first.has_dots or any(later.number for later in run[1:])):
                first.number = first.ply = 0  # that was its label
    return taken
