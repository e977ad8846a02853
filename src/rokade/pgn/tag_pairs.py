"""Writes a game's tags in PGN export format."""

import re

import cython
from cython import NULL, address, cast, declare
from cython.cimports.libc.string import memcpy, strlen
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import (
    Buffer,
    BufferPtr,
    Byte,
    Count,
    Flag,
    Out,
    Size,
    Text,
    Void,
)
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.engine import fen as fens
from cython.cimports.rokade.engine.boards import Position
from cython.cimports.rokade.engine.fen import MAX_FEN_SIZE, FenProblem
from cython.cimports.rokade.game.headers import dates, start as starts, tags
from cython.cimports.rokade.game.headers.dates import Date
from cython.cimports.rokade.game.headers.tags import CHESS960
from cython.cimports.rokade.game.model import (
    games,
    outcomes,
    records as game_records,
    text as game_text,
)
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.outcomes import OpeningPtr, Result
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag, TagPtr

from rokade.engine.variants.names import VARIANT_NAMES
from rokade.game.unplayed import BAD_FEN_TAG

ASIDE = declare(Text, b"ResultTag")
BAD_FEN_BYTES = declare(bytes, BAD_FEN_TAG.encode())
BAD_FEN = declare(Span, Span(BAD_FEN_BYTES, len(BAD_FEN_BYTES)))
VARIANT_ASIDE = declare(Text, b"VariantTag")
_STANDARD_FEN = re.compile(
    rb"[1-8pnbrqkPNBRQK/]+ [wb] (?! )(-|K?Q?k?q?|[A-H]{0,2}[a-h]{0,2}) (-|[a-h][36]) \d+ \d+"
)
_VARIANT_FEN = re.compile(rb"\S+ [wb]( \S+)*")
_VARIANT_BYTES = [name.encode() for name in VARIANT_NAMES]
USUAL_NAMES = declare(CString[CHESS960])


def fill_usual_names() -> None:
    for variant, name in enumerate(_VARIANT_BYTES):
        USUAL_NAMES[variant] = name


fill_usual_names()


@cython.cfunc
@cython.inline
@cython.nogil
def begin_tag(out: BufferPtr, name: Span) -> Void:
    at: Out = buffer.extend(out, name.size + 3)
    at[0] = ord("[")
    memcpy(at + 1, name.text, name.size)
    memcpy(at + 1 + name.size, b' "', 2)


@cython.cfunc
@cython.nogil
def put_fixed_tag(out: BufferPtr, name: Span, value: CString) -> Void:
    begin_tag(out, name)
    buffer.put_string(out, value)
    buffer.put_string(out, '"]\n')


@cython.cfunc
@cython.nogil
def put_escaped(out: BufferPtr, byte: Byte) -> Void:
    """PGN has no control characters in tags. A space in their place could hide a bad FEN."""
    if bytescan.is_space(byte):
        buffer.put_byte(out, ord(" "))
    elif byte < 32 or byte == 127:
        buffer.put_string(out, b"\xef\xbf\xbd")  # U+FFFD
    else:
        if byte in b'"\\':
            buffer.put_byte(out, ord("\\"))
        buffer.put_byte(out, byte)


@cython.cfunc
@cython.nogil
def put_tag(
    out: BufferPtr, records: RecordsPtr, record: GameRecordPtr, name: Span, value: Span
) -> Void:
    begin_tag(out, name)
    if bytescan.find_byte(value.text, ord('"'), ord("\\"), 127, 32) >= value.text + value.size:
        bytescan.put_span(out, value)
    else:
        plain: Buffer = Buffer(NULL, 0, 0)
        game_text.put_tag_value(address(plain), value)
        index: Size
        for index in range(plain.size):
            put_escaped(out, plain.data[index])
        buffer.release(address(plain))
    buffer.put_string(out, '"]\n')


@cython.cfunc
@cython.nogil
def put_own_tag(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr, tag: TagPtr) -> Void:
    """The standard has no dash in a name, and pgn-extract takes `White-Club` for `White`."""
    name: Span = game_text.tag_name(records, tag)
    plain: Buffer = Buffer(NULL, 0, 0)
    index: Size
    for index in range(name.size):
        if not bytescan.is_name_part(name.text[index]):
            if not plain.size:
                bytescan.put_span(address(plain), name)
            plain.data[index] = ord("_")
    if plain.size:
        while game_records.place_of_name(records, record, Span(plain.data, plain.size)) >= 0:
            buffer.put_byte(address(plain), ord("_"))
        name = Span(plain.data, plain.size)
    put_tag(out, records, record, name, game_records.span_of(records, tag.value, tag.value_end))
    buffer.release(address(plain))


@cython.cfunc
@cython.nogil
def promises_position(records: RecordsPtr, record: GameRecordPtr, known: Count) -> Flag:
    """Other programs refuse a game that has such a tag and no position."""
    if known != KnownTag.SETUP:
        return known == KnownTag.FEN
    return bytescan.reads_as(bytescan.trimmed(game_records.tag_value(records, record, known)), "1")


@cython.cfunc
@cython.nogil
def put_date_part(out: BufferPtr, number: Count, size: Size) -> Void:
    at: Out = buffer.extend(out, size)
    is_known: Flag = number != 0
    while size:
        size -= 1
        at[size] = ord("0") + number % 10 if is_known else ord("?")
        number //= 10


@cython.cfunc
@cython.nogil
def put_date(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr) -> Void:
    """Respells a date only if nothing is lost by it."""
    value: Span = game_records.tag_value(records, record, KnownTag.DATE)
    if not games.has_tag(record, KnownTag.DATE):
        value = game_records.tag_value(records, record, dates.dating_tag(records, record))
    date: Date = (
        Date(0, 0, 0, False, False) if dates.has_standard_shape(value) else dates.read_date(value)
    )
    is_whole: Flag = not date.says_more and (
        date.day or (date.year and value.size <= (7 if date.month else 4))
    )
    if not is_whole and not tags.is_unknown(value):
        put_tag(out, records, record, tags.known_name(KnownTag.DATE), value)
        return
    begin_tag(out, tags.known_name(KnownTag.DATE))
    put_date_part(out, date.year, 4)
    buffer.put_byte(out, ord("."))
    put_date_part(out, date.month, 2)
    buffer.put_byte(out, ord("."))
    put_date_part(out, date.day, 2)
    buffer.put_string(out, '"]\n')


@cython.cfunc
@cython.with_gil
def is_standard_fen(fen: Span, variant: Count) -> Flag:
    return bool((_VARIANT_FEN if variant else _STANDARD_FEN).fullmatch(bytescan.bytes_of(fen)))


@cython.cfunc
@cython.nogil
def put_fen(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr) -> Void:
    """As it was read, if other programs would refuse it as it was written."""
    value: Span = game_records.tag_value(records, record, KnownTag.FEN)
    start = declare(Position)
    problem: FenProblem = starts.set_up(address(start), records, record)
    if not record.outcome.has_position or (not problem and is_standard_fen(value, start.variant)):
        put_tag(out, records, record, tags.known_name(KnownTag.FEN), value)
        return
    begin_tag(out, tags.known_name(KnownTag.FEN))
    size: Size = fens.write_fen(buffer.reserve(out, MAX_FEN_SIZE), address(start))
    out.size += size
    buffer.put_string(out, '"]\n')


@cython.cfunc
@cython.nogil
def is_usual_name(variant: Span) -> Flag:
    """Of standard chess or Chess960."""
    return (
        bytescan.reads_as(variant, "standard")
        or bytescan.reads_as(variant, "from position")
        or bytescan.reads_as(variant, "chess960")
        or bytescan.reads_as(variant, "chess 960")
        or bytescan.reads_as(variant, "fischerandom")
        or bytescan.reads_as(variant, "normal")
        or bytescan.reads_as(variant, "chess")
    )


@cython.cfunc
@cython.nogil
def put_variant(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr, has_fen: Flag) -> Void:
    """Other programs refuse a game whose variant is spelled in a rare way."""
    name: Span = tags.known_name(KnownTag.VARIANT)
    value: Span = game_records.tag_value(records, record, KnownTag.VARIANT)
    variant: Count = tags.read_variant(value)
    usual: CString = "From Position" if has_fen else "Standard"
    if 0 < variant < CHESS960:
        usual = USUAL_NAMES[variant]
    elif variant == CHESS960 or record.outcome.position.chess960:
        usual = "Chess960"
    if is_usual_name(value) or tags.same_name(value, Span(cast(Text, usual), strlen(usual))):
        put_tag(out, records, record, name, value)
        return
    put_fixed_tag(out, name, usual)
    aside: Span = Span(VARIANT_ASIDE, 10)
    if not tags.is_unknown(value) and game_records.place_of_name(records, record, aside) < 0:
        put_tag(out, records, record, aside, value)


@cython.cfunc
@cython.nogil
def has_bad_fen(records: RecordsPtr, record: GameRecordPtr) -> Flag:
    start = declare(Position)
    return not record.outcome.has_position and starts.set_up(
        address(start), records, record
    ) not in (
        FenProblem.OK,
        FenProblem.STALE_CASTLING,
    )


def put_start(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr, gap: Byte) -> Void:
    """Only the tags without which the moves would be misread."""
    fen: Span = bytescan.trimmed(game_records.tag_value(records, record, KnownTag.FEN))
    if record.outcome.position.variant:
        variant: CString = USUAL_NAMES[record.outcome.position.variant]
        put_fixed_tag(out, tags.known_name(KnownTag.VARIANT), variant)
        out.data[out.size - 1] = gap
    elif record.outcome.position.chess960:
        put_fixed_tag(out, tags.known_name(KnownTag.VARIANT), "Chess960")
        out.data[out.size - 1] = gap
    if has_bad_fen(records, record):
        put_tag(out, records, record, BAD_FEN, fen)
        out.data[out.size - 1] = gap
    elif not tags.is_unknown(fen):
        put_fen(out, records, record)
        out.data[out.size - 1] = gap
    if not record.outcome.plies:  # a result alone is no game
        result: CString = outcomes.result_text(record.outcome.result)
        put_fixed_tag(out, tags.known_name(KnownTag.RESULT), result)
        out.data[out.size - 1] = gap


@cython.cfunc
@cython.nogil
def from_book(records: RecordsPtr, record: GameRecordPtr, known: Count) -> CString:
    """What a book of openings gives for a tag that the game lacks, or NULL."""
    opening: OpeningPtr = record.outcome.opening
    if not opening or known not in (KnownTag.ECO, KnownTag.OPENING):
        return NULL
    value: CString = opening.eco if known == KnownTag.ECO else opening.name
    is_wanted: Flag = value[0] and tags.is_unknown(game_records.tag_value(records, record, known))
    return value if is_wanted else NULL


@cython.cfunc
@cython.nogil
def put_from_book(out: BufferPtr, known: Count, value: CString) -> Void:
    if value:
        begin_tag(out, tags.known_name(known))
        while value[0]:
            put_escaped(out, value[0])
            value += 1
        buffer.put_string(out, '"]\n')


@cython.cfunc
@cython.nogil
def put_roster(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr) -> Void:
    index: Count
    for index in range(KnownTag.RESULT):
        if index == KnownTag.DATE:
            put_date(out, records, record)
        elif record.known_tags[index]:
            put_tag(
                out,
                records,
                record,
                tags.known_name(index),
                game_records.tag_value(records, record, index),
            )
        else:
            put_fixed_tag(out, tags.known_name(index), "?")
    put_fixed_tag(
        out, tags.known_name(KnownTag.RESULT), outcomes.result_text(record.outcome.result)
    )


@cython.cfunc
@cython.nogil
def put_set_up(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr) -> Void:
    """The FEN, after the tags that it needs and that the game lacks."""
    if record.outcome.position.chess960 and not games.has_tag(record, KnownTag.VARIANT):
        put_fixed_tag(out, tags.known_name(KnownTag.VARIANT), "Chess960")
    if not games.has_tag(record, KnownTag.SETUP):
        put_fixed_tag(out, tags.known_name(KnownTag.SETUP), "1")
    put_fen(out, records, record)


def put_tags(out: BufferPtr, records: RecordsPtr, record: GameRecordPtr) -> Void:
    put_roster(out, records, record)
    # PGN wants the tag to equal the result after the moves, so a different one moves aside.
    result: Span = game_records.tag_value(records, record, KnownTag.RESULT)
    aside: Span = Span(ASIDE, 9)
    moves_aside: Flag = not tags.is_unknown(result) and (
        record.is_forfeit or record.tag_result not in (record.outcome.result, Result.UNFINISHED)
    )
    has_fen: Flag = not tags.is_unknown(
        bytescan.trimmed(game_records.tag_value(records, record, KnownTag.FEN))
    )
    is_bad_fen: Flag = has_bad_fen(records, record)
    index: Count
    for index in range(record.tag_count):
        tag: TagPtr = game_records.tag_at(records, record, index)
        if (is_bad_fen or not has_fen) and promises_position(records, record, tag.known):
            continue
        if tag.known == KnownTag.FEN:
            put_set_up(out, records, record)
        elif tag.known == KnownTag.SETUP and has_fen and not is_bad_fen:
            put_fixed_tag(out, tags.known_name(KnownTag.SETUP), "1")
        elif tag.known == KnownTag.VARIANT:
            put_variant(out, records, record, has_fen)
        elif tag.known > KnownTag.RESULT and not from_book(records, record, tag.known):
            put_own_tag(out, records, record, tag)
            moves_aside = moves_aside and not tags.same_name(
                game_text.tag_name(records, tag), aside
            )
    for index in range(KnownTag.ECO, KnownTag.OPENING + 1):
        put_from_book(out, index, from_book(records, record, index))
    if is_bad_fen:
        put_tag(
            out, records, record, BAD_FEN, game_records.tag_value(records, record, KnownTag.FEN)
        )
    if moves_aside:
        put_tag(out, records, record, aside, result)
