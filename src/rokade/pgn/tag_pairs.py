"""Writes a game's tags in PGN export format."""

import cython
from cython.cimports.libc.string import memcpy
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
    extend,
    put_byte,
    put_string,
    release,
    reserve,
)
from cython.cimports.rokade.bytescan import CString, Span, find_byte, is_space, trimmed
from cython.cimports.rokade.engine.boards import Position
from cython.cimports.rokade.engine.fen import MAX_FEN_SIZE, has_six_fields, write_fen
from cython.cimports.rokade.game.dates import Date, has_standard_shape, read_date
from cython.cimports.rokade.game.outcomes import UNFINISHED, result_text
from cython.cimports.rokade.game.records import RecordsPtr, span_of, tag_at, tag_value
from cython.cimports.rokade.game.scores import ScorePtr
from cython.cimports.rokade.game.start import set_up
from cython.cimports.rokade.game.tag_names import (
    DATE_TAG,
    FEN_TAG,
    RESULT_TAG,
    SETUP_TAG,
    VARIANT_TAG,
    TagPtr,
)
from cython.cimports.rokade.game.tags import is_unknown, known_name, same_name
from cython.cimports.rokade.game.text import put_tag_value, put_text, tag_name

ASIDE = cython.declare(Text, b"ResultTag")


@cython.cfunc
@cython.inline
@cython.nogil
def begin_tag(out: BufferPtr, name: Span) -> Void:
    at: Out = extend(out, name.size + 3)
    at[0] = ord("[")
    memcpy(at + 1, name.text, name.size)
    memcpy(at + 1 + name.size, b' "', 2)


@cython.cfunc
@cython.nogil
def put_fixed_tag(out: BufferPtr, name: Span, value: CString) -> Void:
    begin_tag(out, name)
    put_string(out, value)
    put_string(out, '"]\n')


@cython.cfunc
@cython.nogil
def put_escaped(out: BufferPtr, byte: Byte) -> Void:
    """PGN has no control characters in tags. A space in their place could hide a bad FEN."""
    if is_space(byte):
        put_byte(out, ord(" "))
    elif byte < 32 or byte == 127:
        put_string(out, b"\xef\xbf\xbd")  # U+FFFD
    else:
        if byte in b'"\\':
            put_byte(out, ord("\\"))
        put_byte(out, byte)


@cython.cfunc
@cython.nogil
def put_tag(out: BufferPtr, records: RecordsPtr, score: ScorePtr, name: Span, value: Span) -> Void:
    begin_tag(out, name)
    if find_byte(value.text, ord('"'), ord("\\"), 127, 32) >= value.text + value.size:
        put_text(out, records, score, value)
    else:
        plain: Buffer = Buffer(cython.NULL, 0, 0)
        put_tag_value(cython.address(plain), records, score, value)
        index: Size
        for index in range(plain.size):
            put_escaped(out, plain.data[index])
        release(cython.address(plain))
    put_string(out, '"]\n')


@cython.cfunc
@cython.nogil
def put_date_part(out: BufferPtr, number: Count, size: Size) -> Void:
    at: Out = extend(out, size)
    is_known: Flag = number != 0
    while size:
        size -= 1
        at[size] = ord("0") + number % 10 if is_known else ord("?")
        number //= 10


@cython.cfunc
@cython.nogil
def put_date(out: BufferPtr, records: RecordsPtr, score: ScorePtr) -> Void:
    """Respells a date only if nothing is lost by it."""
    value: Span = tag_value(records, score, DATE_TAG)
    date: Date = Date(0, 0, 0, False, False) if has_standard_shape(value) else read_date(value)
    is_whole: Flag = not date.says_more and (
        date.day or (date.year and value.size <= (7 if date.month else 4))
    )
    if not is_whole and not is_unknown(value):
        put_tag(out, records, score, known_name(DATE_TAG), value)
        return
    begin_tag(out, known_name(DATE_TAG))
    put_date_part(out, date.year, 4)
    put_byte(out, ord("."))
    put_date_part(out, date.month, 2)
    put_byte(out, ord("."))
    put_date_part(out, date.day, 2)
    put_string(out, '"]\n')


@cython.cfunc
@cython.nogil
def put_fen(out: BufferPtr, records: RecordsPtr, score: ScorePtr) -> Void:
    """As it was read, if other programs would refuse it as it was written."""
    value: Span = tag_value(records, score, FEN_TAG)
    start = cython.declare(Position)
    problem: Count = set_up(cython.address(start), records, score)
    if not score.outcome.has_position or (not problem and has_six_fields(value.text, value.size)):
        put_tag(out, records, score, known_name(FEN_TAG), value)
        return
    begin_tag(out, known_name(FEN_TAG))
    size: Size = write_fen(reserve(out, MAX_FEN_SIZE), cython.address(start))
    out.size += size
    put_string(out, '"]\n')


def put_tags(out: BufferPtr, records: RecordsPtr, score: ScorePtr) -> Void:
    index: Count
    for index in range(RESULT_TAG):
        if index == DATE_TAG:
            put_date(out, records, score)
        elif score.known_tags[index]:
            put_tag(out, records, score, known_name(index), tag_value(records, score, index))
        else:
            put_fixed_tag(out, known_name(index), "?")
    put_fixed_tag(out, known_name(RESULT_TAG), result_text(score.outcome.result))
    # PGN wants the tag to equal the result after the moves, so a different one moves aside.
    result: Span = tag_value(records, score, RESULT_TAG)
    aside: Span = Span(ASIDE, 9)
    moves_aside: Flag = not is_unknown(result) and (
        score.is_forfeit or score.tag_result not in (score.outcome.result, UNFINISHED)
    )
    has_fen: Flag = not is_unknown(trimmed(tag_value(records, score, FEN_TAG)))
    for index in range(score.tag_count):
        tag: TagPtr = tag_at(records, score, index)
        value: Span = span_of(records, tag.value, tag.value_end)
        if tag.known == FEN_TAG and has_fen:
            if score.outcome.position.chess960 and not score.known_tags[VARIANT_TAG]:
                put_fixed_tag(out, known_name(VARIANT_TAG), "Chess960")
            if not score.known_tags[SETUP_TAG]:
                put_fixed_tag(out, known_name(SETUP_TAG), "1")
            put_fen(out, records, score)
        elif tag.known == SETUP_TAG and has_fen:
            put_fixed_tag(out, known_name(SETUP_TAG), "1")
        elif tag.known > RESULT_TAG:
            put_tag(out, records, score, tag_name(records, tag), value)
            moves_aside = moves_aside and not same_name(tag_name(records, tag), aside)
    if moves_aside:
        put_tag(out, records, score, aside, result)
