"""Positions that no moves follow: puzzles, and the solutions that stand further down."""

import re

from rokade.engine.snapshot import FenError, Snapshot
from rokade.notation.reader import MoveReader
from rokade.text.cues import any_of
from rokade.text.positions import StartPosition
from rokade.text.prose.mention import Mention
from rokade.text.prose.mentions import Mentions

_SOLUTIONS = re.compile(rf"\n[\s*#]*{any_of('solutions')}\b".encode())
_LABEL = re.compile(rb"[^\w]*(?:[^\W\d]+ )?(\d{1,3})[.):]")


def _run_from(first: Mention) -> list[Mention]:
    run = [first]
    while (following := run[-1].following) and not following.breaks and len(run) < 12:
        run.append(following)
    return run


def _fit(position: StartPosition, run: list[Mention]) -> int:
    """Returns how many of the moves are legal from there."""
    try:
        board, read = Snapshot(position.fen(0, run[0].sides == (1,))), MoveReader()
    except FenError:
        return 0
    for place, mention in enumerate(run):
        if not mention.written or not (move := read(board, mention.written)):
            return place
        board = board.after(move)
    return len(run)


def _solved_by(
    first: Mention, label: int, puzzles: list[StartPosition], taken: set[int]
) -> StartPosition | None:
    """Its number says which, or else the next that the moves fit best."""
    run = _run_from(first)
    if (
        0 < label <= len(puzzles)
        and puzzles[label - 1].start not in taken
        and _fit(puzzles[label - 1], run)
    ):
        return puzzles[label - 1]
    open_ones = [puzzle for puzzle in puzzles if puzzle.start not in taken][:20]
    best = max(open_ones, key=lambda puzzle: _fit(puzzle, run), default=None)
    return best if best and _fit(best, run) else None


def _unsolved(mentions: Mentions, end: int) -> list[StartPosition]:
    moves = (own for own in mentions.found if own.head < end and own.is_on_own_line)
    in_use = {own.position.start for own in moves if own.position}
    return [own for own in mentions.positions if own.end <= end and own.start not in in_use]


def attach_solutions(mentions: Mentions) -> set[int]:
    """Gives each solution its position. Returns where the positions stand that were given away."""
    text = mentions.text
    if not (heading := _SOLUTIONS.search(text, mentions.start, mentions.end)):
        return set()
    found = list(mentions.since(0))
    puzzles = _unsolved(mentions, heading.end())
    taken: set[int] = set()
    line = -1
    for mention in (own for own in found if own.head >= heading.end() and len(puzzles) > 1):
        if mention.position and mention.position.start > heading.start():
            break  # each puzzle has its solution below it
        line, last_line = text.rfind(b"\n", 0, mention.head) + 1, line
        label = _LABEL.match(text, line, mention.start)
        if line != last_line and (
            puzzle := _solved_by(mention, int(label[1]) if label else 0, puzzles, taken)
        ):
            taken.add(puzzle.start)
            mention.position, mention.previous = (
                puzzle._replace(start=mention.head, end=mention.head),
                None,
            )
            if not any(later.number for later in _run_from(mention)[1:]) and mention.sides != (1,):
                mention.number, mention.ply, mention.sides = 0, 0, ()  # that was its label
    return taken
