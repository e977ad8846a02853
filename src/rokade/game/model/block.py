"""A run of whole games from one file."""

from array import array
from typing import Any, NamedTuple

from rokade.game.document import Document

# The scanner looks up to this far past the last byte.
PADDING = bytes(32)
# Up to this size, a block is read in less time than it takes to involve another thread.
SMALL_BLOCK = 1 << 14
# Opens the text of a row that is not JSON.
NOT_JSON = "\ufffc"


class Origin(NamedTuple):
    """Which input: a file's place among all that were given, and a member's in its archive."""

    file: int = 0
    member: int = 0


class Reached(NamedTuple):
    """How far a run has come. Later is greater."""

    origin: Origin
    game: int


NOWHERE = Reached(Origin(), 0)


class RowPlaces(NamedTuple):
    """In a block that comes from a table, every row is one game."""

    moves: "array[int]"  # where each row's own text begins, after the tags from its columns
    ends: "array[int]"


class Block(NamedTuple):
    text: bytearray  # `size` bytes, and then `PADDING`
    size: int
    source: str = "<text>"
    offset: int = 0  # of its first byte in the uncompressed file
    encoding: str | None = None  # of the file, if that is known; `text` is then UTF-8
    is_first: bool = True
    is_last: bool = True
    is_overflow: bool = False  # more of a game that was refused for its size
    origin: Origin = Origin()
    progress: int = 0  # bytes of the file on disk that it stands for
    rows: RowPlaces | None = None
    document: Document | None = None  # that `text` was taken from

    @property
    def is_transcoded(self) -> bool:
        return self.encoding not in (None, "utf-8")

    def file_bytes(self, text: bytes | bytearray) -> bytes | bytearray:
        """A part of `text` in the file's own encoding."""
        if not self.encoding or not self.is_transcoded:
            return text
        return text.decode(errors="replace").encode(self.encoding, "replace")


def block_of(text: bytes | bytearray, **details: Any) -> Block:
    return Block(bytearray(text) + PADDING, len(text), **details)
