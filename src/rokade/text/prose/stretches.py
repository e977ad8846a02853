"""Takes the positions and comments out of a stretch of running text, and pairs its brackets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rokade.notation.patterns import byte_pattern
from rokade.text.positions import FEN, KING_ON_SQUARE, LOOK_AHEAD, StartPosition, positions_in
from rokade.text.tokens import byte_size

_STRETCH = 1 << 14  # bytes that are read at a time, up to the next blank line
_BLANK_LINE = byte_pattern(rf"\n[ \t\r]*\n(?![^\n]{{0,40}}{KING_ON_SQUARE},)")
_COMMENT = re.compile(r"\{(?:[^{}\n]|\n(?!\s*\n|\d+\.)){0,4000}\}|\[%[^\]]{0,200}\]|https?://\S+")
# A label such as "a)" or "b2)", and a smiley, close nothing.
_LABEL = byte_pattern(r"(?:(?<=\s)[A-Za-z]\d{0,2}|(?<=\s)(?P<number>\d\d?)|[:;]-?)\Z")
_LONGEST_ASIDE = 6000


class Stretch(NamedTuple):
    end: int
    text: str  # in which a position is one word, and a comment separators, of the same size
    positions: list[StartPosition]
    brackets: set[int]  # that have a partner


def _is_label(text: bytes, place: int) -> bool:
    """A square before a bracket is a label only if it opens its line or follows a colon."""
    if not (found := _LABEL.search(text, max(0, place - 3), place)):
        return False
    if found["number"]:
        return bool(byte_pattern(r"\)[ .]*<square move>").match(text, place))
    if byte_pattern("<square>").fullmatch(found[0]):
        return text[max(0, found.start() - 4) : found.start()].rstrip(b" ")[-1:] in (b"\n", b":")
    return found[0] not in (b":", b"N", b"D")


def _matched_brackets(text: bytes) -> Iterator[int]:
    """One that is never closed, or closes nothing, is prose."""
    opened: list[int] = []
    for found in re.finditer(rb"[()\[\]]", text):
        place = found.start()
        if found[0] in b"([":
            opened += [] if text[max(0, place - 2) : place] in (b":-", b";-") else [place]
        elif (
            opened
            and not _is_label(text, place)
            and place - (opening := opened.pop()) < _LONGEST_ASIDE
        ):
            yield from (opening, place)


def _blanked(comment: re.Match[str]) -> str:
    """A FEN in braces that opens its line is a start position."""
    opens_line = comment.string[: comment.start()][-1:] in ("", "\n", "\r")
    if opens_line and comment[0][0] == "{" and len(comment[0]) < 120 and FEN.search(comment[0]):
        return f" {comment[0][1:-1]} "
    return "|" * byte_size(comment[0])


def stretch_at(block_text: bytearray, start: int, end: int) -> Stretch:
    blank = _BLANK_LINE.search(block_text, start + _STRETCH, end)
    stop = blank.end() if blank else end
    text = _COMMENT.sub(_blanked, block_text[start:stop].decode(errors="surrogateescape"))
    following = block_text[stop : min(end, stop + 4 * LOOK_AHEAD)].decode(errors="replace")
    parts, positions, done, place = [], [], 0, start
    for position in positions_in(text, following):
        if position.start >= done:
            place += byte_size(text[done : position.start])
            size = byte_size(text[position.start : position.end])
            positions.append(position._replace(start=place, end=place + size))
            parts += [text[done : position.start], "xx".ljust(size, "|")]
            place, done = place + size, position.end
    text = "".join([*parts, text[done:]])
    brackets = _matched_brackets(text.encode(errors="surrogateescape"))
    return Stretch(stop, text, positions, {start + own for own in brackets})
