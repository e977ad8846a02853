"""A game as plain Python values, on its way into the records of a batch.

Whatever is not the compiled scanner makes these: the readers of typed text, and an edited tree.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any, Literal, NamedTuple

import cython
from cython.cimports.rokade.buffer import Size

from rokade.notation.languages import Language
from rokade.notation.written_move import WrittenMove

# Where a text lies in the block, or else the text itself if the block does not have it so.
Passage = tuple[int, int] | str
ItemKind = Literal["move", "comment", "nag", "open", "close", "finding", "unplayed"]


class TagPair(NamedTuple):
    name: str
    value: Passage  # escaped as in PGN if it lies in the block


@cython.final
@cython.no_gc  # a block has many, which would make each garbage collection slower
@dataclass
@cython.cclass
class Item:
    """A token."""

    kind: ItemKind
    start: Size
    end: Size
    number: int = 0  # a move's, a NAG's, or the row of a language
    written: WrittenMove | None = None
    numbering: str = ""  # resumes or glued
    reason: str = ""  # of a finding

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    def moved(self, by: Size) -> Item:
        start, end = self.start + by, self.end + by
        return Item(self.kind, start, end, self.number, self.written, self.numbering, self.reason)

    def __reduce__(self) -> tuple[Any, ...]:
        return Item, tuple([getattr(self, part.name) for part in fields(self)])


class StatedResult(NamedTuple):
    result: str  # as in PGN, or "resigns" or "stalemate"
    start: int
    end: int


@dataclass
class Transcript:
    start: int
    end: int
    tags: list[TagPair] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    printed_result: StatedResult | None = None  # in figures, after the moves
    worded_result: StatedResult | None = None
    tag_result: str | None = None
    is_forfeit: bool = False  # the Result tag says more than `tag_result`
    moves_end: int = 0
    refusal: str | None = None  # the limit that it passed
    # In the last two, the items need not be in the order of the text.
    manner: Literal["tagged", "typed", "columns", "prose"] = "tagged"
    languages: Sequence[Language] = ()  # of prose: the game's, and perhaps another in its notes
    implied_letters: str = ""  # by its notation, though no move need have them
    has_outside_tags: bool = False  # from an article's headings, which its text may not hold
    has_fault: bool = False  # of prose: the main line is known to break off

    def moved(self, by: int) -> Transcript:
        """For the same text at another place."""

        def move(stated: StatedResult | None) -> StatedResult | None:
            return stated and StatedResult(stated.result, stated.start + by, stated.end + by)

        tags = [
            TagPair(name, value if isinstance(value, str) else (value[0] + by, value[1] + by))
            for name, value in self.tags
        ]
        return replace(
            self,
            start=self.start + by,
            end=self.end + by,
            moves_end=self.moves_end + by,
            tags=tags,
            items=[item.moved(by) for item in self.items],
            printed_result=move(self.printed_result),
            worded_result=move(self.worded_result),
        )

    def has_tag(self, name: str) -> bool:
        return any(tag.name.lower() == name.lower() for tag in self.tags)


def escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')
