"""A run of whole games from one file."""

from array import array
from collections.abc import Sequence
from typing import Any, NamedTuple

from rokade.game.document import Document
from rokade.storage.decoding import FileEncoding

# The scanner looks up to this far past the last byte.
PADDING = bytes(64)
# Up to this size, a block is read in less time than it takes to involve another thread.
SMALL_BLOCK = 1 << 14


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
    text: bytearray  # `size` bytes of UTF-8, and then `PADDING`
    size: int
    source: str = "<text>"
    offset: int = 0  # of its first byte in the uncompressed file
    encoding: FileEncoding = FileEncoding()
    is_first: bool = True
    is_last: bool = True
    is_overflow: bool = False  # more of a game that was refused for its size
    origin: Origin = Origin()
    progress: int = 0  # bytes of the file on disk that it stands for
    rows: RowPlaces | None = None
    document: Document | None = None  # that `text` was taken from
    is_text_table: bool = False
    is_sought: bool = True  # its file was named or is a .pgn, so it should hold games
    left_out: int = 0  # rows of a table that this empty block stands for, all unwanted
    unread: Sequence[str] = ()  # "columns" or "sheets" for each that its table has left out

    def file_bytes(self, new: bytes | bytearray, start: int = 0, end: int | None = None) -> bytes:
        """Encodes `new`, which takes the place of that part of `text`, as the file had that."""
        return self.encoding.encode(new, self.text, start, self.size if end is None else end)


def block_of(text: bytes | bytearray, **details: Any) -> Block:
    return Block(bytearray(text) + PADDING, len(text), **details)
