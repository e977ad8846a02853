"""Where a game begins, judged without reading the game before it."""

import re
from collections import deque

# The PGN standard's longest symbol. Both lanes and the boundaries must agree on it.
LONGEST_TAG_NAME = 255
TAG_START = rb'\[[A-Za-z0-9]\w{0,%d}[ ]"' % (LONGEST_TAG_NAME - 1)
# A result, and a tag at the start of a later line. This ends a game even inside a comment, so
# files can be cut there blindly.
_CERTAIN = re.compile(rb"(?:1-0|0-1|1/2-1/2|\*)[ \t]*[\r\n]\s{0,64}(?<=[\r\n])(?=%s)" % TAG_START)
FIRST_MOVE = rb"1\.[ ]?[A-Z]?[a-h][1-8]"
# These are used only to pick up the thread after a game that is broken or too big: a game's start
# after a blank line, a tag after a line that is none, and moves after a result.
_LIKELY = re.compile(
    rb"(?:\n[ \t]*\r?\n|\r[ \t]*\r)(?:\xef\xbb\xbf)?(?=%s|%s)" % (TAG_START, FIRST_MOVE)
    + rb'|[\r\n](?=\[Event ")|[^\s](?<!"\])[ \t]{0,64}(?:\r\n?|\n)(?=%s)' % TAG_START
    + rb"|(?:1-0|0-1|1/2-1/2|\*)[ \t]{0,64}(?:\r\n?|\n)(?=(?:1\. ?)?[A-Z]?[a-h][1-8])|"
    + _CERTAIN.pattern
)
_LIKELY_WITHOUT_TAGS = re.compile(rb"%s|[\r\n](?=%s)" % (_LIKELY.pattern, FIRST_MOVE))
LONGEST_BOUNDARY = 256 + LONGEST_TAG_NAME


def certain_boundary(text: bytes | bytearray, start: int, end: int) -> int | None:
    found = _CERTAIN.search(text, start, end)
    return found.end() if found else None


def ends_in_result(text: bytearray) -> bool:
    return bool(re.search(rb"\s(1-0|0-1|1/2-1/2|\*)\s+\Z", text[-64:]))


def likely_boundary(
    text: bytes | bytearray, start: int, end: int, has_tags: bool = True
) -> int | None:
    """`has_tags` is about the broken game."""
    found = (_LIKELY if has_tags else _LIKELY_WITHOUT_TAGS).search(text, start, end)
    return found.end() if found else None


def last_certain_boundary(text: bytearray, end: int, most: int) -> int | None:
    """Searching stops once it has gone `most` bytes back."""
    event = text.rfind(b"\n[Event ", 0, end)
    if event > 0 and (found_at := certain_boundary(text, max(0, event - 16), min(end, event + 16))):
        return found_at
    start, reach = end, 2048
    while start and end - start < most:
        start = max(0, end - reach)
        found = deque(_CERTAIN.finditer(text, start, end), maxlen=1)
        if found:
            return found[0].end()
        reach *= 8
    return None
