"""The frames of a .zst file, like a Lichess dump: where they end, and a range of them unpacked."""

import math
from typing import IO

from rokade.storage.compression import SIGNATURES, unpacked
from rokade.storage.streams import Chunks, blaming_input, chunks_of, stream_of

_MAGIC = SIGNATURES[".zst"]
_PZSTD_HINT = b"\x50\x2a\x4d\x18\x04\0\0\0"  # then the size of the next frame


def frame_end(file: IO[bytes], most: float = math.inf) -> int | None:
    """Of the frame at which `file` stands, by its headers (RFC 8878). It may lie past the end."""
    start, head = file.tell(), file.read(12)
    if head.startswith(_PZSTD_HINT) and file.read(4) == _MAGIC:
        return start + 12 + int.from_bytes(head[8:], "little")
    if len(head) >= 8 and head[0] >> 4 == 5 and head[1:4] == _PZSTD_HINT[1:4]:
        return start + 8 + int.from_bytes(head[4:8], "little")
    if len(head) < 5 or not head.startswith(_MAGIC):
        return None
    flags = head[4]
    is_one_segment = flags >> 5 & 1
    place = (
        start + 6 - is_one_segment + (0, 1, 2, 4)[flags & 3] + (is_one_segment, 2, 4, 8)[flags >> 6]
    )
    while place <= most and file.seek(place) and len(header := file.read(3)) == 3:
        block = int.from_bytes(header, "little")
        place += 3 + (1 if block >> 1 & 3 == 1 else block >> 3)
        if block & 1:
            return place + (flags & 4)
    return None


def unpacked_range(file: IO[bytes], name: str, end: int | None, skip: int, more: int) -> Chunks:
    """Unpacks the frames up to `end`, less their first `skip` bytes, with `more` of those after."""
    packed = chunks_of(file, name, -1 if end is None else end - file.tell())
    own = unpacked(stream_of(packed), ".zst")
    with blaming_input(name):
        own.read(skip)
    yield from chunks_of(own, name)
    if more:
        yield from chunks_of(unpacked(file, ".zst"), name, more)
