"""Where a PGN file can be cut between two games, without reading either."""

from rokade.notation.patterns import byte_pattern
from rokade.text.boundaries import CERTAIN_CUT

# As in pgn.lark. The fast lane must agree on it.
LONGEST_TAG_NAME = 255
LONGEST_BOUNDARY = 256 + LONGEST_TAG_NAME


def certain_boundary(text: bytes | bytearray, start: int, end: int) -> int | None:
    found = byte_pattern(CERTAIN_CUT).search(text, start, end)
    return found.end() if found else None


def last_certain_boundary(text: bytearray, end: int, most: int) -> int | None:
    """The greedy dots make it search from `end` backwards, for `most` bytes."""
    found = byte_pattern(f"(?s:.*){CERTAIN_CUT}").match(text, max(0, end - most), end)
    return found.end() if found else None
