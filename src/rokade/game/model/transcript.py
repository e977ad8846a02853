"""A game as plain Python values, on its way into the records of a batch.

Whatever is not the compiled scanner makes these: the readers of typed text, and an edited tree.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from rokade.notation.languages import Language
from rokade.notation.written_move import WrittenMove

# Where a text lies in the block, or else the text itself if the block does not have it so.
Passage = tuple[int, int] | str


class TagPair(NamedTuple):
    name: str
    value: Passage  # escaped as in PGN if it lies in the block


class Item(NamedTuple):
    """A token."""

    kind: Literal["move", "comment", "nag", "open", "close", "finding", "unplayed"]
    start: int
    end: int
    number: int = 0  # a move's, a NAG's, or the row of a language
    written: WrittenMove | None = None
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
    has_outside_tags: bool = False  # from an article's headings, which its text may not hold
    has_fault: bool = False  # of prose: the main line is known to break off

    def moved(self, by: int) -> "Transcript":
        """For the same text at another place."""

        def move(part: Any) -> Any:
            return part and part._replace(start=part.start + by, end=part.end + by)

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
            items=list(map(move, self.items)),
            printed_result=move(self.printed_result),
            worded_result=move(self.worded_result),
        )

    def has_tag(self, name: str) -> bool:
        return any(tag.name.lower() == name.lower() for tag in self.tags)


def escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace('"', '\\"')
