"""Combines single edits, the most promising first, into repairs that make the whole game legal."""

import heapq
import itertools
import sys
from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from rokade.diagnostics.explain import move_number
from rokade.engine.pieces import Piece
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.notation.habits import usual_notation
from rokade.notation.languages import Language
from rokade.notation.san import MoveWriter, uci_names
from rokade.repairs.sheet import Cell, Change, Sheet, Transcribed

POSITION_BUDGET = 400_000
MOST_PROPOSALS = 3
REACH = 300  # how many plies before an illegal move its cause is looked for
# The least that a further edit usually costs, and how much dearer than the best a rival may be.
_NEXT_EDIT = 10
_MARGIN = 9
_CENTRE = (27, 28, 35, 36)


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


class _Candidate(NamedTuple):
    cells: tuple[Cell, ...]
    price: int = 0


def _changed(candidate: _Candidate, change: Change) -> _Candidate:
    """Cells keep their places in the text, so that the edits can be told from them afterwards."""
    cells, place = list(candidate.cells), change.place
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
        cells[place] = cell._replace(text=other.text, written=other.written)
        cells[place + operand] = other._replace(text=cell.text, written=cell.written)
    return _Candidate(tuple(cells), candidate.price + change.price)


def _solutions(sheet: Sheet, cells: Sequence[Cell], budget: int) -> list[tuple[int, _Candidate]]:
    order = itertools.count()
    solved: list[tuple[int, int, _Candidate, Change]] = []
    frontier: list[tuple[float, int, int, _Candidate, Change]] = []
    seen: set[tuple[Cell, ...]] = set()
    candidate, best = _Candidate(tuple(cells)), sys.maxsize
    while sheet.positions < budget:
        for change in sheet.changes(candidate.cells, REACH) if candidate.cells not in seen else ():
            cost = candidate.price + change.price + change.evidence
            if change.left:
                # Every cell that is still to be played may hold another slip, and some surely do.
                unread = sum(not cell.written for cell in candidate.cells[-change.left :])
                promise = cost + _NEXT_EDIT * max(1, 2 * unread) + 0.4 * change.left
                heapq.heappush(frontier, (promise, next(order), cost, candidate, change))
            else:
                solved.append((cost, next(order), candidate, change))
                best = min(best, cost)
        seen.add(candidate.cells)
        while frontier and frontier[0][2] + _NEXT_EDIT > best + _MARGIN - 1:
            heapq.heappop(frontier)
        if not frontier:
            break
        candidate = _changed(*heapq.heappop(frontier)[3:])
    return [
        (cost, _changed(candidate, change))
        for cost, _, candidate, change in heapq.nsmallest(40, solved)
    ]


def _edits(
    start: Snapshot,
    original: Sequence[Cell],
    cells: Sequence[Cell],
    moves: Sequence[LegalMove],
    language: Language,
) -> list[Edit]:
    # SAN may stand among any other moves, but not among figures.
    is_numeric = usual_notation(cell.text for cell in original) == "numeric"
    write = MoveWriter(language, "numeric" if is_numeric else "san")
    first = 2 * start.fullmove_number + start.turn
    unseen = deque(original)
    order = {cell.start: place for place, cell in enumerate(original)}  # columns are out of it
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
        while unseen and order[unseen[0].start] < order[cell.start]:
            add(index, unseen.popleft(), None)
        written = unseen.popleft() if cell.end > cell.start else cell
        if cell.fixed or cell.text != written.text:
            add(index, written, write(move))
    for cell in unseen:
        add(len(moves), cell, None)
    return edits


def _material_given_away(start: Snapshot, moves: Sequence[LegalMove]) -> int:
    position, lost = start, 0
    for move in moves:
        lost -= min(0, position.exchange(move))
        position = position.after(move)
    return lost


def _underpromotions(moves: Sequence[LegalMove]) -> int:
    return sum(bool(move.promotion) and move.promotion != Piece.QUEEN for move in moves)


def propose(
    line: Transcribed, languages: Sequence[Language], allows_null_moves: bool
) -> list[Proposal]:
    """The cheapest first. Among equals, the game in which the least material is left hanging."""
    played, start, cells = line
    found = []
    for language in languages:
        sheet = Sheet(start, cells, language, allows_null_moves)
        for cost, candidate in _solutions(sheet, cells, POSITION_BUDGET // len(languages)):
            found.append((cost, candidate, sheet, language))
    found.sort(key=lambda solution: solution[0])
    games: dict[tuple[LegalMove, ...], tuple[int, _Candidate, Language]] = {}
    for cost, candidate, sheet, language in found:
        if len(games) >= MOST_PROPOSALS and cost > max(kept[0] for kept in games.values()):
            break
        games.setdefault(tuple(sheet.moves(candidate.cells)), (cost, candidate, language))
    ranked = sorted(
        games,
        key=lambda moves: (
            games[moves][0],
            _underpromotions(moves),
            _material_given_away(start, moves),
        ),
    )
    proposals = []
    for moves in ranked[:MOST_PROPOSALS]:
        cost, candidate, language = games[moves]
        edits = _edits(start, cells, candidate.cells, moves, language)
        edits = [edit._replace(ply=len(played) + edit.ply) for edit in edits]
        proposals.append(Proposal(cost, edits, uci_names([*played, *moves])))
    return proposals


def without_false_king_moves(line: Transcribed, language: Language) -> list[Proposal]:
    """A king's last step to the centre may be false too, but a legal move is the last to go."""
    played, start, cells = line
    moves = Sheet(start, cells, language, allows_null_moves=True).moves(cells)
    is_step = moves[-1:] and moves[-1].piece == Piece.KING and moves[-1].destination in _CENTRE
    first, proposals = 2 * start.fullmove_number + start.turn, []
    for kept in [len(moves), len(moves) - 1][: 1 + bool(is_step and len(cells) == len(moves) + 1)]:
        edits = [
            Edit(
                len(played) + kept + 1,
                cell.text,
                None,
                move_number(first + place),
                cell.start,
                cell.end,
            )
            for place, cell in enumerate(cells[kept:], kept)
        ]
        proposals.append(Proposal(len(edits), edits, uci_names([*played, *moves[:kept]])))
    return proposals


def clear_winner(proposals: Sequence[Proposal]) -> Proposal | None:
    is_clear = len(proposals) == 1 or (proposals and proposals[0].cost < proposals[1].cost)
    return proposals[0] if is_clear else None
