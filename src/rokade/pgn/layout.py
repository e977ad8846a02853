"""Translates prose and documents where they stand. Their moves are not in the order of play."""

from collections.abc import Callable, Collection, Iterator, Sequence

from rokade.engine.snapshot import Snapshot
from rokade.game.document import SECTION_BREAK, Replacement, replaced
from rokade.game.model.batch import Batch
from rokade.game.model.block import Block
from rokade.game.model.transcript import Transcript
from rokade.game.model.values import (
    Node,
    is_wanted,
    nodes_of,
    start_position,
    verdicts,
    wanted_games,
)
from rokade.notation.languages import LANGUAGES, Language
from rokade.notation.san import MoveWriter
from rokade.pgn.quoted import quoted_moves


def _leaves(nodes: Sequence[Node]) -> Iterator[Node]:
    for node in nodes:
        yield from _leaves(node.value) if node.kind == "variation" else [node]


def descriptive_names(batch: Batch, only: int = -1) -> dict[int, bytes]:
    """Spells each move, by its place in the text."""
    from rokade.notation.descriptive import descriptive_name

    names = {}

    def follow(nodes: Sequence[Node], position: Snapshot) -> None:
        before = position
        for kind, start, _, value in nodes:
            if kind == "variation":
                follow(value, before)
            elif kind == "move":
                names[start] = descriptive_name(position, value).encode()
                before, position = position, position.after(value)

    for index in wanted_games(batch) if only < 0 else [only]:
        if start := start_position(batch, index):
            follow(nodes_of(batch, index), start)
    return names


def move_namer(batch: Batch, target: Language, notation: str) -> Callable[[Node], str]:
    if notation == "descriptive":
        names = descriptive_names(batch)
        return lambda node: names[node.start].decode()
    write = MoveWriter(target, notation)
    return lambda node: str(write(node.value))


def saved(block: Block, changes: Sequence[Replacement], suffix: str) -> bytes:
    """A document in its own form, with `changes` made in its text."""
    document = block.document
    assert document
    if not document.save or document.suffix == ".docx" != suffix:
        return replaced(bytes(block.text[: block.size]), changes).replace(SECTION_BREAK, b"")
    return document.save(list(document.in_source(block.text, changes)))


def _unplayed_moves(game: Transcript, played: Collection[Node]) -> list[tuple[int, int]]:
    """Of the two readings of "e4 - e5", the halves will do."""
    covered = {place for node in played for place in (node.start, node.end)}
    return [
        (item.start, item.end)
        for item in game.items
        if item.kind == "move"
        and item.written
        and "JOINS" not in item.written.marks
        and covered.isdisjoint(item.span)
    ]


def _translated(
    batch: Batch,
    index: int,
    span: tuple[int, int],
    code: str,
    write: Callable[[Node], str],
    target: Language,
    comments: bool,
) -> list[Replacement]:
    nodes = list(_leaves(nodes_of(batch, index)))
    moves = {node.start: node for node in nodes if node.kind == "move"}
    changes = [Replacement(node.start, node.end, write(node)) for node in moves.values()]
    told = batch.transcripts.get(index)
    if told and told.manner == "prose":
        edges = sorted([*span, *(edge for change in changes for edge in change[:2])])
        spans = list(zip(edges[::2], edges[1::2], strict=True))
    else:
        spans = [node[1:3] for node in nodes if comments and node.kind == "comment"]
        spans += _unplayed_moves(told, moves.values()) if told else []
    languages = (told and told.languages) or [LANGUAGES[code]]
    for first, last in spans:
        words, done = batch.block.text[first:last].decode(errors="replace"), 0
        for begin, stop, word in quoted_moves(words, languages, target):
            before = first + len(words[done:begin].encode())
            first, done = before + len(words[begin:stop].encode()), stop
            changes.append(Replacement(before, first, word))
    return sorted(changes)


def in_own_layout(
    batch: Batch, target: Language, notation: str, comments: bool, suffix: str
) -> bytes:
    block, write = batch.block, move_namer(batch, target, notation)
    all_changes: list[Replacement] = []
    parts = []
    starts = [batch.span(index)[0] if index else 0 for index in range(len(batch))] + [block.size]
    for index, (_, code) in enumerate(verdicts(batch)):
        start, end = starts[index : index + 2]
        if not is_wanted(batch, index):
            all_changes.append(Replacement(start, end, ""))
            continue
        changes = _translated(batch, index, (start, end), code, write, target, comments)
        all_changes += [
            edit for edit in changes if block.text[edit.start : edit.end] != edit.text.encode()
        ]
        text = bytes(block.text[start:end])
        parts.append(block.file_bytes(replaced(text, changes, start), start, end))
    return saved(block, all_changes, suffix) if block.document else b"".join(parts)
