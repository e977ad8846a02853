"""Changes to a text that would mend a game or settle a doubt, for a person to choose from."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rokade.diagnostics.messages import Messages
from rokade.game.document import Replacement, replaced
from rokade.game.model.block import block_of
from rokade.game.model.values import Node
from rokade.pipeline.job import Job, ReadOptions
from rokade.pipeline.repair_cases import cases_in
from rokade.pipeline.rereading import read_again
from rokade_cli.web.readings import ReadGame, read_text

Span = tuple[int, int]
_NUMBER = re.compile(rb"(?:\d+[.\s]*(?:\xe2\x80\xa6)?\s*)?\Z")
_SIGNS = re.compile(rb"[!?+#]*")
_BETWEEN_MOVES = re.compile(rb"(?:[ !?+#.,\d]|\xe2\x80\xa6)*")


_SENTENCE_START = re.compile(rb"(?s).*(?:[.!?]\s+|\n|\*\*\s*)(?=\S)")
_SENTENCE_END = re.compile(rb"[^\n*]*?(?:[.!?](?=\s|\Z)|(?=\n|\Z))")


class Offer(NamedTuple):
    fault: int  # where it stands in the text
    label: str
    changes: list[Replacement]


def _mends(text: bytes, read: ReadGame, fault: int, say: Messages) -> Iterator[Offer]:
    """Gives those that make the whole game legal, and then other moves that are legal there."""
    found, picture = read.faults[fault]
    job = Job(ReadOptions(messages=say.code))
    cases = read_again(block_of(text + b"\n"), job, partial(cases_in, job))
    offered = set()
    for proposal in cases[0].proposals if cases else ():
        label = "; ".join(say(f"edit-{edit.kind}", **edit._asdict()) for edit in proposal.edits)
        offered |= {(edit.start, edit.proposed) for edit in proposal.edits}
        label = label.replace("->", "→") or say("edit-none")
        yield Offer(picture.span[0], label, cases[0].changes_for(proposal))
    for move in found.suggestions:
        if (picture.span[0], move) not in offered:
            label = say("page-write", value=move)
            yield Offer(picture.span[0], label, [Replacement(*picture.span, move)])


def _with_sentence(text: bytes, span: Span, read: ReadGame) -> Span:
    """The words about a side line go with it, as far as no other move stands among them."""
    others = [
        _widened(text, *move[1:3]) for move in read.main_line if not span[0] <= move.start < span[1]
    ]
    floor = max((end for _, end in others if end <= span[0]), default=span[0])
    ceiling = min((start for start, _ in others if start >= span[1]), default=len(text))
    before = _SENTENCE_START.match(text, floor, span[0] + 1)
    after = _SENTENCE_END.match(text, span[1], ceiling)
    start = (
        before.end()
        if before
        else floor + len(text[floor : span[0]]) - len(text[floor : span[0]].lstrip())
    )
    return start, span[1] + len(after[0].rstrip()) if after else span[1]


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


def _plays(text: bytes, changes: list[Replacement], place: int) -> tuple[bool, list[str]] | None:
    """Says whether the move at `place` is then played, and the main line. None if in doubt."""
    place += sum(len(change.text) for change in changes if change.start <= place)
    games = read_text(replaced(text, sorted(changes, key=lambda edit: edit.start)).decode())
    if len(games) != 1:
        return None
    faults = [found for found, picture in games[0].faults if picture.span[0] == place]
    if any(found.code == "main-line-in-doubt" for found in faults):
        return None
    is_played = any(move.start == place for move in games[0].main_line)
    return is_played or any(found.severity == "error" for found in faults), games[0].game.uci


def _ways(
    text: bytes, read: ReadGame, fault: int
) -> Iterator[tuple[bool, list[list[Replacement]]]]:
    """Lists the ways to make the move in doubt a played one, and those to make it a note."""
    found, picture = read.faults[fault]
    line = _runs(text, _line_from(read.nodes, picture.span[0])) or [_widened(text, *picture.span)]
    rest = _runs(text, read.main_line[(found.ply or 1) - 1 :])
    earlier = [run for run in rest if run[0] < picture.span[0]]
    apart = _around(line[:1], "\n\n", "\n\n")

    def aside(runs: list[Span]) -> list[list[Replacement]]:
        return [_around([_with_sentence(text, run, read) for run in runs]), _around(runs)]

    first, before, whole = aside(rest[:1]), aside(earlier), aside(rest)
    as_played = [*first, *before, apart, *(way + apart for way in before), *whole, whole[1] + apart]
    yield True, [apart] if found.reason == "earlier-end" else as_played
    yield False, [*aside(line[:1]), *aside(line)]


def _readings(text: bytes, read: ReadGame, fault: int, say: Messages) -> Iterator[Offer]:
    """Parentheses settle a doubt. Each way to put them is tried, and offered only if it does."""
    found, picture = read.faults[fault]
    place, move = picture.span[0], text[slice(*_widened(text, *picture.span))].decode()
    for is_played, ways in _ways(text, read, fault):
        label = say("was-played" if is_played else "is-a-note", move=move)
        stays = is_played == (found.reason == "earlier-end")
        for changes in filter(None, ways):
            outcome = _plays(text, changes, place)
            if outcome and outcome[0] == is_played and (not stays or outcome[1] == read.game.uci):
                yield Offer(place, label, changes)
                break


def offers_for(text: str, read: ReadGame, say: Messages) -> Iterator[Offer]:
    """Gives those for the game's first error and its first doubt, and plain suggestions."""
    start, end = read.span
    part = text.encode()[start:end]
    alone = read_text(part.decode(), say.code)
    codes = [found.code for found, _ in read.faults]
    if len(alone) != 1 or [found.code for found, _ in alone[0].faults] != codes:
        part, start, alone = text.encode(), 0, []
    severities = [found.severity for found, _ in read.faults]
    offers: list[Offer] = []
    if alone and "main-line-in-doubt" in codes:
        offers += _readings(part, alone[0], codes.index("main-line-in-doubt"), say)
    if alone and "error" in severities:
        offers += _mends(part, alone[0], severities.index("error"), say)
    for fault, label, changes in offers:
        moved = [Replacement(first + start, last + start, new) for first, last, new in changes]
        yield Offer(fault + start, label, moved)
    taken = {offer.fault + start for offer in offers}
    for found, picture in read.faults:
        for move in found.suggestions if picture.span[0] not in taken else ():
            yield Offer(
                picture.span[0], say("page-write", value=move), [Replacement(*picture.span, move)]
            )
