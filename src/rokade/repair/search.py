"""Combines single edits, the most promising first, into repairs that make the whole game legal."""

import heapq
import itertools
import sys
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from rokade.diagnostics.explain import move_number
from rokade.engine.snapshot import Played, Snapshot
from rokade.notation.languages import Language
from rokade.notation.san import MoveWriter
from rokade.repair.sheet import Cell, Change, Sheet

POSITION_BUDGET = 400_000
MOST_PROPOSALS = 3
REACH = 300  # how many plies before an illegal move its cause is looked for
# The least that a further edit usually costs, and how much dearer than the best a rival may be.
_NEXT_EDIT = 10
_MARGIN = 9


class Edit(NamedTuple):
    ply: int  # in the repaired game
    written: str | None  # None for a move that was left out
    proposed: str | None  # None for one that is dropped
    number: str
    start: int
    end: int

    @property
    def kind(self) -> str:
        return "insert" if self.written is None else "replace" if self.proposed else "delete"


class Proposal(NamedTuple):
    cost: int
    edits: list[Edit]
    moves_uci: list[str]


class _Reading(NamedTuple):
    cells: tuple[Cell, ...]
    price: int = 0


def _changed(reading: _Reading, change: Change) -> _Reading:
    """Cells keep their places in the text, so that the edits can be told from them afterwards."""
    cells, place = list(reading.cells), change.place
    cell, operand = cells[place], change.operands[0]
    if change.kind == "replace":
        cells[place] = cell._replace(fixed=operand)
    elif change.kind == "insert":
        cells[place:place] = [
            Cell("", cell.start, cell.start, fixed=move) for move in change.operands
        ]
    elif change.kind == "delete":
        del cells[place : place + operand]
    else:
        other = cells[place + operand]
        cells[place] = cell._replace(text=other.text, spelling=other.spelling)
        cells[place + operand] = other._replace(text=cell.text, spelling=cell.spelling)
    return _Reading(tuple(cells), reading.price + change.price)


def _solutions(sheet: Sheet, cells: Sequence[Cell], budget: int) -> list[tuple[int, _Reading]]:
    order = itertools.count()
    solved: list[tuple[int, int, _Reading, Change]] = []
    frontier: list[tuple[float, int, int, _Reading, Change]] = []
    seen: set[tuple[Cell, ...]] = set()
    reading, best = _Reading(tuple(cells)), sys.maxsize
    while sheet.positions < budget:
        for change in sheet.changes(reading.cells, REACH) if reading.cells not in seen else ():
            cost = reading.price + change.price + change.evidence
            if change.left:
                # Every cell that is still to be played may hold another slip.
                promise = cost + _NEXT_EDIT + 0.4 * change.left
                heapq.heappush(frontier, (promise, next(order), cost, reading, change))
            else:
                solved.append((cost, next(order), reading, change))
                best = min(best, cost)
        seen.add(reading.cells)
        while frontier and frontier[0][2] + _NEXT_EDIT > best + _MARGIN - 1:
            heapq.heappop(frontier)
        if not frontier:
            break
        reading = _changed(*heapq.heappop(frontier)[3:])
    return [
        (cost, _changed(reading, change))
        for cost, _, reading, change in heapq.nsmallest(40, solved)
    ]


def _edits(
    start: Snapshot,
    original: Sequence[Cell],
    cells: Sequence[Cell],
    moves: Sequence[Played],
    language: Language,
) -> list[Edit]:
    write = MoveWriter(language)
    first = 2 * start.fullmove_number + start.turn
    unseen = deque(original)
    edits = []

    def add(index: int, cell: Cell, proposed: str | None) -> None:
        edits.append(
            Edit(
                index + 1,
                cell.text or None,
                proposed,
                move_number(first + index),
                cell.start,
                cell.end,
            )
        )

    for index, (cell, move) in enumerate(zip(cells, moves, strict=True)):
        while unseen and unseen[0].start < cell.start:
            add(index, unseen.popleft(), None)
        written = unseen.popleft() if cell.end > cell.start else cell
        if cell.fixed or cell.text != written.text:
            add(index, written, write(move))
    for cell in unseen:
        add(len(moves), cell, None)
    return edits


def _material_given_away(start: Snapshot, moves: Sequence[Played]) -> int:
    position, lost = start, 0
    for move in moves:
        lost -= min(0, position.exchange(move))
        position = position.after(move)
    return lost


def propose(
    start: Snapshot, cells: Sequence[Cell], languages: Sequence[Language]
) -> list[Proposal]:
    """The cheapest first. Among equals, the game in which the least material is left hanging."""
    found = []
    for language in languages:
        sheet = Sheet(start, cells, language)
        for cost, reading in _solutions(sheet, cells, POSITION_BUDGET // len(languages)):
            found.append((cost, reading, sheet, language))
    found.sort(key=lambda solution: solution[0])
    games: dict[tuple[Played, ...], tuple[int, _Reading, Language]] = {}
    for cost, reading, sheet, language in found:
        if len(games) >= MOST_PROPOSALS and cost > max(kept[0] for kept in games.values()):
            break
        games.setdefault(tuple(sheet.moves(reading.cells)), (cost, reading, language))
    ranked = sorted(games, key=lambda moves: (games[moves][0], _material_given_away(start, moves)))
    proposals = []
    for moves in ranked[:MOST_PROPOSALS]:
        cost, reading, language = games[moves]
        uci = list(map(MoveWriter(language, "uci"), moves))
        proposals.append(Proposal(cost, _edits(start, cells, reading.cells, moves, language), uci))
    return proposals


def clear_winner(proposals: Sequence[Proposal]) -> Proposal | None:
    is_clear = len(proposals) == 1 or (proposals and proposals[0].cost < proposals[1].cost)
    return proposals[0] if is_clear else None
