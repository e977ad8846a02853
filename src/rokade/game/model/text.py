"""A game's text as characters, lines and columns."""

import cython
from cython import NULL, address
from cython.cimports.libc.string import memchr, memcmp
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Byte, Flag, Object, Size, Text, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game.headers import tags as game_tags
from cython.cimports.rokade.game.model import batch as batches, records as game_records
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import LandmarkPtr, RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag, TagPtr
from cython.cimports.rokade.game.model.text import Location, LocationPtr
from cython.cimports.rokade.game.model.tokens import Place

from rokade.game.headers.tags import KNOWN_TAGS
from rokade.game.model.batch import Batch

KNOWN_NAMES = cython.declare(list[str], [KNOWN_TAGS[known] for known in sorted(KNOWN_TAGS)])


def text_of(span: Span) -> str:
    return str(span.text[: span.size].decode("utf-8", "replace"))


def put_tag_value(out: BufferPtr, value: Span) -> Void:
    """Undoes the two escapes of PGN. Any other backslash is meant as it stands."""
    start: Size = out.size
    buffer.put_bytes(out, value.text, value.size)
    if not memchr(value.text, ord("\\"), value.size):
        return
    end: Size = out.size
    out.size = start
    while start < end:
        start += out.data[start] == ord("\\") and start + 1 < end and out.data[start + 1] in b'"\\'
        out.data[out.size] = out.data[start]
        out.size += 1
        start += 1


def tag_text(value: Span) -> str:
    if not memchr(value.text, ord("\\"), value.size):
        return text_of(value)
    out: Buffer = Buffer(NULL, 0, 0)
    put_tag_value(address(out), value)
    return str(buffer.take_bytes(address(out)).decode())


def tag_name(records: RecordsPtr, tag: TagPtr) -> Span:
    return (
        game_records.span_of(records, tag.name, tag.name_end)
        if tag.known == KnownTag.OTHER_TAG
        else game_tags.known_name(tag.known)
    )


def tags_of(records: RecordsPtr, record: GameRecordPtr) -> Object:
    tags: dict[str, str] = {}
    index: Size
    for index in range(record.tag_count):
        tag: TagPtr = game_records.tag_at(records, record, index)
        value: Span = game_records.span_of(records, tag.value, tag.value_end)
        is_known: Flag = tag.known != KnownTag.OTHER_TAG
        name = KNOWN_NAMES[tag.known] if is_known else text_of(tag_name(records, tag))
        tags[name] = tag_text(value)
    return tags


@cython.cfunc
@cython.nogil
def count_line_ends(text: Text, size: Size) -> Size:
    """Counts in bytes, a stretch at a time, which compilers turn into vector instructions."""
    has_returns: Flag = memchr(text, 13, size) != NULL
    total: Size = 0
    index: Size
    while size > 0:
        count: Byte = 0
        if size >= 240 and not has_returns:
            for index in range(240):
                count += text[index] == 10
        else:
            for index in range(min(size, 240)):
                count += (text[index] == 10) | ((text[index] == 13) & (text[index + 1] != 10))
        total += count
        text += 240
        size -= 240
    return total


def block_start(records: RecordsPtr) -> Location:
    return Location(0, records.first_line, records.first_column, 0)


@cython.cfunc
@cython.nogil
def landmark_before(records: RecordsPtr, place: Place) -> LandmarkPtr:
    landmark: LandmarkPtr = records.landmarks
    count: Size = records.landmark_count
    while count > 1:
        if landmark[count // 2].place <= place:
            landmark += count // 2
        count -= count // 2
    return landmark


@cython.cfunc
@cython.nogil
def game_at(records: RecordsPtr, place: Place) -> Size:
    first: Size = 0
    count: Size = game_records.game_count(records)
    while count > 1:
        if game_records.record_at(records, first + count // 2).start <= place:
            first += count // 2
        count -= count // 2
    return first


def move_to(records: RecordsPtr, location: LocationPtr, place: Place) -> Void:
    """`place` may not lie before `location`."""
    if records.landmark_count:
        landmark: LandmarkPtr = landmark_before(records, place)
        location[0] = Location(landmark.place, landmark.line, landmark.column, 0)
    lines: Size = count_line_ends(records.text + location.place, place - location.place)
    start: Place = place if lines else location.place
    if lines:
        while start > location.place and not bytescan.is_line_end(records.text[start - 1]):
            start -= 1
        location[0] = Location(start, location.line + lines, 1, 0)
    if records.is_table:
        location.line = records.first_game + game_at(records, place)
    location.column += place - start
    location.place = place
    index: Place
    for index in range(start, place):
        location.trailing += records.text[index] & 0xC0 == 0x80
        location.trailing += records.text[index] == 0xEF and not memcmp(
            records.text + index, b"\xef\xbb\xbf", 3
        )


def extent_of(batch: Batch) -> tuple[int, int]:
    """How many lines the block ends, and how many columns of its last line it fills."""
    records: RecordsPtr = batches.records_in(batch)
    location: Location = Location(0, 0, 1, 0)
    if records.is_table:
        return 0, 0
    with cython.nogil:
        move_to(records, address(location), records.size)
    return location.line, location.column - location.trailing - 1
