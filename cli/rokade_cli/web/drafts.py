"""A text that a person is working on, with the emphasis that it had in its document."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import IO, NamedTuple

from rokade.errors import ReadError
from rokade.formats.discovery import find_sources
from rokade.game.document import Document, Piece, Replacement, replaced
from rokade.game.model.block import Block, block_of
from rokade.pgn.writer import writer_with
from rokade.pipeline.job import Job, ReadOptions
from rokade.pipeline.run import Run, all_blocks


def _shared_start(one: str, other: str) -> str:
    return one[: sum(takewhile(bool, map(str.__eq__, one, other)))]


class Draft(NamedTuple):
    """Places count bytes of UTF-8."""

    text: str = ""
    emphasis: Sequence[tuple[int, Sequence[str]]] = ()  # where each run of labels begins
    corrections: Sequence[tuple[int, dict[str, str]]] = ()  # tags, for the game at that place

    def block(self) -> Block:
        pieces = [Piece(place, frozenset(labels)) for place, labels in self.emphasis]
        document = Document([Piece(0), *pieces]) if pieces else None
        return block_of(self.text.encode() + b"\n", document=document)

    def changed(self, changes: Iterable[Replacement]) -> "Draft":
        draft = self
        for change in sorted(changes, key=lambda change: change[:2])[::-1]:
            draft = draft._with(change)
        return draft

    def _with(self, change: Replacement) -> "Draft":
        start, end, new = change
        text, stop = self.text.encode(), start + len(new.encode())
        if not 0 <= start <= end <= len(text):
            raise ValueError("that change lies outside the text")
        if (start, end) == (0, len(text)) and text:
            return Draft(new)

        def moved(place: int) -> int:
            return place if place <= start else stop + max(0, place - end)

        return Draft(
            replaced(text, [change]).decode(),
            [(moved(place), labels) for place, labels in self.emphasis],
            [
                (place if place < start else stop + max(0, place - end), tags)
                for place, tags in self.corrections
                # A game that is typed over may be another, with other players.
                if not start <= place < end or end - start < 20
            ],
        )

    def retyped(self, text: str) -> "Draft":
        """What did not change keeps its emphasis."""
        head = _shared_start(self.text, text)
        tail = _shared_start(self.text[len(head) :][::-1], text[len(head) :][::-1])
        end = len(self.text.encode()) - len(tail.encode())
        return self._with(
            Replacement(len(head.encode()), end, text[len(head) : len(text) - len(tail)])
        )

    def joined(self, other: "Draft", gap: str = "\n\n") -> "Draft":
        if not self.text or not other.text:
            return self if self.text else other
        size = len((self.text + gap).encode())
        plain = [(size, ())] if self.emphasis else []
        return Draft(
            self.text + gap + other.text,
            [*self.emphasis, *plain, *((size + place, labels) for place, labels in other.emphasis)],
            [*self.corrections, *((size + place, tags) for place, tags in other.corrections)],
        )

    def pasted(self, start: int, end: int, other: "Draft") -> "Draft":
        size = len(self.text.encode())
        before = self.changed([Replacement(start, size, "")])
        after = self.changed([Replacement(0, end, "")])
        return before.joined(other, "").joined(after, "")


def _draft_of(block: Block, job: Job) -> Draft:
    text = bytes(block.text[: block.size])
    if block.document:
        runs, last = [], frozenset[str]()
        for piece in block.document.pieces:
            if piece.labels != last:
                runs.append((piece.start, sorted(last := piece.labels)))
        return Draft(text.decode().replace("\r", " "), runs)
    if block.rows:  # written out, so that each row stays one game
        run = Run(job, lambda batch, _: writer_with().write(batch))
        text = b"".join(step.product or b"" for step in run.steps([block]))
    lines = [line.decode(errors="replace") for line in text.splitlines()]
    return Draft("\n".join(lines).lstrip("\ufeff"))


def open_drafts(files: Sequence[IO[bytes]], most: int) -> Draft:
    """The text of all, one after the other. Reading stops once that is over `most` bytes."""
    job, draft, size = Job(ReadOptions(jobs=1)), Draft(), 0
    for block in all_blocks(find_sources(files), replace(job, block_size=2 * most)):
        if isinstance(block, ReadError):
            raise block
        if not isinstance(block, Block):
            continue
        if (size := size + block.size) > most:
            raise ReadError(block.source, "document-size", f"{most >> 10} KiB")
        draft = draft.joined(_draft_of(block, job))
    return draft
