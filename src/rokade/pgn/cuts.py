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
    """Searching stops once it has gone `most` bytes back."""
    start = end
    while start and end - start < most:
        start = max(0, end - max(512, 2 * (end - start)))
        if ends := [found.end() for found in byte_pattern(CERTAIN_CUT).finditer(text, start, end)]:
            return ends[-1]
    return None
