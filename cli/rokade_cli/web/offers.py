"""Changes to a draft that would mend a game or settle a doubt, for a person to choose from."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rokade.diagnostics.messages import Messages
from rokade.game.document import Replacement
from rokade.game.model.values import Node
from rokade.pipeline.job import Job, ReadOptions
from rokade.pipeline.repair import work_on_repairs
from rokade.pipeline.run import Run
from rokade.repairs.splice import changes_for
from rokade_cli.web.drafts import Draft
from rokade_cli.web.readings import ReadGame, read_draft

Span = tuple[int, int]
_NUMBER = re.compile(rb"(?:\d+[.\s]*(?:\xe2\x80\xa6)?\s*)?\Z")
_SIGNS = re.compile(rb"[!?+#]*")
_BETWEEN_MOVES = re.compile(rb"(?:[ !?+#.,\d]|\xe2\x80\xa6)*")


class Offer(NamedTuple):
    fault: int  # its place among the game's
    label: str
    changes: list[Replacement]  # none, if the text can stay as it is


def _repairs(part: Draft, fault: int, say: Messages) -> Iterator[Offer]:
    job, block = Job(ReadOptions(jobs=1, messages=say.code), describe=False), part.block()
    run = Run(job, lambda batch, found: work_on_repairs(job, batch, found, writes=False))
    cases = [case for step in run.steps([block]) if step.product for case in step.product.cases]
    for proposal in cases[0].proposals if cases else ():
        label = "; ".join(say(f"edit-{edit.kind}", **edit._asdict()) for edit in proposal.edits)
        yield Offer(fault, label, changes_for(block.text, proposal.edits, say))


def _widened(text: bytes, start: int, end: int) -> Span:
    """With its number and its signs."""
    number, signs = _NUMBER.search(text, max(0, start - 16), start), _SIGNS.match(text, end)
    assert number and signs
    return number.start(), signs.end()


def _runs(text: bytes, moves: Sequence[Node]) -> list[Span]:
    runs: list[Span] = []
    for move in moves:
        start, end = _widened(text, move.start, move.end)
        if runs and _BETWEEN_MOVES.fullmatch(text, runs[-1][1], max(start, runs[-1][1])):
            start = runs.pop()[0]
        runs.append((start, end))
    return runs


def _line_from(nodes: Sequence[Node], place: int) -> list[Node]:
    """The moves of the line that has a move there, from that one on."""
    moves = [node for node in nodes if node.kind == "move" and node.start >= place]
    if moves and moves[0].start == place:
        return moves
    lines = (_line_from(node.value, place) for node in nodes if node.kind == "variation")
    return next(filter(None, lines), [])


def _around(spans: Sequence[Span], before: str = "(", after: str = ")") -> list[Replacement]:
    return [
        Replacement(place, place, sign)
        for span in spans
        for place, sign in zip(span, (before, after), strict=True)
    ]


def _plays(part: Draft, changes: list[Replacement], place: int) -> tuple[bool, list[str]] | None:
    """Whether the move at `place` is then played, and the main line. None if still in doubt."""
    place += sum(len(change.text) for change in changes if change.start <= place)
    games = read_draft(part.changed(changes))
    if len(games) != 1:
        return None
    faults = [found for found, picture in games[0].faults if picture.span[0] == place]
    if any(found.code == "main-line-in-doubt" for found in faults):
        return None
    is_played = any(move.start == place for move in games[0].main_line)
    return is_played or any(found.severity == "error" for found in faults), games[0].game.uci


def _readings(part: Draft, read: ReadGame, fault: int, say: Messages) -> Iterator[Offer]:
    """Parentheses settle a doubt. Each way to put them is tried, and offered only if it does."""
    (found, picture), text = read.faults[fault], part.text.encode()
    place, main = picture.span[0], read.main_line
    own = _runs(text, _line_from(read.nodes, place)) or [_widened(text, *picture.span)]
    apart = _around(own[:1], "\n\n", "\n\n")
    as_note = [_around(own[:1]), _around(own)]
    rest = _runs(text, main[(found.ply or 1) - 1 :])
    earlier = _around([run for run in rest if run[0] < place])
    as_played = [
        _around(rest[:1]),
        earlier,
        apart,
        earlier + apart,
        _around(rest),
        _around(rest) + apart,
    ]
    is_played_now = found.reason == "earlier-end"
    for is_played, ways in ((True, [apart] if is_played_now else as_played), (False, as_note)):
        label = say(
            "was-played" if is_played else "is-a-note", move=found.message.partition(":")[0]
        )
        stays = is_played == is_played_now
        for changes in filter(None, ways):
            outcome = _plays(part, changes, place)
            if outcome and outcome[0] == is_played and (not stays or outcome[1] == read.game.uci):
                yield Offer(fault, label, changes)
                break
        else:
            if stays:
                yield Offer(fault, label, [])


def offers_for(draft: Draft, read: ReadGame, messages: str) -> list[Offer]:
    """For the game's first error, and for its doubt."""
    say, size = Messages(messages), len(draft.text.encode())
    start, end = read.span[0], min(read.span[1], size)
    part = draft.changed([Replacement(0, start, ""), Replacement(end, size, "")])
    alone = read_draft(part, messages)
    codes = [found.code for found, _ in read.faults]
    if len(alone) != 1 or [found.code for found, _ in alone[0].faults] != codes:
        return []
    offers: list[Offer] = []
    if "main-line-in-doubt" in codes:
        offers += _readings(part, alone[0], codes.index("main-line-in-doubt"), say)
    if errors := [
        index for index, (found, _) in enumerate(read.faults) if found.severity == "error"
    ]:
        offers += _repairs(part, errors[0], say)
    return [
        offer._replace(
            changes=[
                Replacement(first + start, last + start, new) for first, last, new in offer.changes
            ]
        )
        for offer in offers
    ]
