"""The one form of every document: text in pieces, each with its emphasis and place."""

import sys
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

Labels = frozenset[str]  # "bold", "italic", and the names of classes and colours
PLAIN: Labels = frozenset()
# Stands between parts that no game crosses, such as an article and its footer.
SECTION_BREAK = b"\x1e"

# The styles with which Rokade prints games. A tag's style has its name behind it.
COMMENT_STYLE, DECOR_STYLE, TAG_STYLE = "PgnComment", "PgnDecor", "PgnTag"


class Piece(NamedTuple):
    start: int  # in the text, which is UTF-8
    labels: Labels = PLAIN
    line: int = 1
    column: int = 1
    source: int = 0  # in the characters of the source
    source_size: int = 0  # 0 if the source has it only as markup
    is_literal: bool = False  # character for character, so not an entity


class Replacement(NamedTuple):
    start: int
    end: int
    text: str


class Document:
    """`save` makes the file anew, given replacements in its source."""

    def __init__(
        self,
        pieces: Sequence[Piece],
        suffix: str = "",
        save: Callable[[list[Replacement]], bytes] | None = None,
        metadata: Mapping[str, str] | None = None,
    ) -> None:
        self.metadata = metadata or {}  # its title, when it was published, and tags
        self.pieces = pieces
        self.suffix = suffix
        self.save = save
        self._starts = [piece.start for piece in pieces]
        self.landmarks = array(
            "i", [part for piece in pieces for part in (piece.start, piece.line, piece.column)]
        ).tobytes()

    @cached_property
    def headings(self) -> list[tuple[int, int]]:
        """Lists the stretches of text that are marked up as a heading."""
        spans: list[tuple[int, int]] = []
        for piece, following in pairwise([*self.pieces, Piece(sys.maxsize)]):
            if "heading" in piece.labels:
                goes_on = spans and piece.start - spans[-1][1] < 2
                spans.append((spans.pop()[0] if goes_on else piece.start, following.start))
        return spans

    def _index(self, place: int) -> int:
        return max(0, bisect_right(self._starts, place) - 1)

    def labels_at(self, place: int) -> Labels:
        return self.pieces[self._index(place)].labels

    def in_source(self, text: bytearray, changes: Iterable[Replacement]) -> Iterator[Replacement]:
        """A change that runs through markup goes into its first piece, and empties the others."""
        for start, end, new in changes:
            for piece in self.pieces[self._index(start) : self._index(max(start, end - 1)) + 1]:
                span = [0, piece.source_size if end > start else 0]
                if piece.is_literal:
                    span = [
                        len(text[piece.start : max(place, piece.start)].decode())
                        for place in (start, end)
                    ]
                if piece.source_size:
                    yield Replacement(
                        piece.source + span[0], piece.source + min(span[1], piece.source_size), new
                    )
                    new = ""

    def excerpt(self, start: int, end: int, changes: Sequence[Replacement]) -> "Document":
        """The emphasis of a part of the text, once `changes` are made in it."""
        growth = [(last, len(new.encode()) - (last - first)) for first, last, new in changes]
        return Document(
            [
                Piece(
                    max(0, place - start + sum(size for last, size in growth if last <= place)),
                    labels,
                )
                for place, labels, *_ in self.pieces[self._index(start) : self._index(end) + 1]
            ]
        )


def replaced(text: bytes, changes: Iterable[Replacement], offset: int = 0) -> bytes:
    """`text` begins at `offset` in the block that `changes` point into."""
    parts, done = [], 0
    for start, end, new in changes:
        parts += [text[done : start - offset], new.encode(errors="replace")]
        done = end - offset
    return b"".join([*parts, text[done:]])
