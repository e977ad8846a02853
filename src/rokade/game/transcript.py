"""A game as plain Python values, on its way into the records of a batch.

Whatever is not the compiled scanner makes these: the readers of typed text, and an edited tree.
"""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rokade.notation.spelling import Spelling

# Where a text lies in the block, or else the text itself if the block does not have it so.
Passage = tuple[int, int] | str


class TagPair(NamedTuple):
    name: str
    value: Passage  # escaped as in PGN if it lies in the block


class Item(NamedTuple):
    """A token."""

    kind: Literal["move", "comment", "nag", "open", "close", "finding"]
    start: int
    end: int
    number: int = 0  # a move's or a NAG's
    spelling: Spelling | None = None
    numbering: str = ""  # resumes or glued
    reason: str = ""  # of a finding


class StatedResult(NamedTuple):
    result: str  # as in PGN, or "resigns" or "stalemate"
    start: int
    end: int


@dataclass
class Transcript:
    start: int
    end: int
    encoding: str = "utf-8"
    tags: list[TagPair] = field(default_factory=list)
    items: list[Item] = field(default_factory=list)
    written: StatedResult | None = None  # in figures, after the moves
    worded: StatedResult | None = None
    tag_result: str | None = None
    is_forfeit: bool = False  # the Result tag says more than `tag_result`
    moves_end: int = 0
    refusal: str | None = None  # the limit that it passed

    def has_tag(self, name: str) -> bool:
        return any(tag.name.lower() == name.lower() for tag in self.tags)


def escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')
