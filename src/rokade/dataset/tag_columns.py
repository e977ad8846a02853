"""The columns of the games table that come from its tags."""

import cython
import pyarrow as pa
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade.buffer import Byte, Count, Flag, Void
from cython.cimports.rokade.bytescan import Span, reads_as
from cython.cimports.rokade.dataset.columns import (
    ColumnPtr,
    add_bytes,
    add_name,
    add_number_or_null,
    end_list,
    end_string,
)
from cython.cimports.rokade.dataset.row import RowPtr, filler
from cython.cimports.rokade.game.commands import ABSENT
from cython.cimports.rokade.game.dates import (
    Date,
    date_of,
    days_since_1970,
    has_standard_shape,
    read_date,
    read_time_of_day,
)
from cython.cimports.rokade.game.outcomes import result_text
from cython.cimports.rokade.game.records import span_of, tag_at, tag_value
from cython.cimports.rokade.game.tag_names import (
    BLACK_ELO_TAG,
    BLACK_TAG,
    BLACK_TITLE_TAG,
    DATE_TAG,
    ECO_TAG,
    EVENT_TAG,
    FEN_TAG,
    OPENING_TAG,
    OTHER_TAG,
    RESULT_TAG,
    ROUND_TAG,
    SITE_TAG,
    TERMINATION_TAG,
    TIME_CONTROL_TAG,
    UTC_DATE_TAG,
    UTC_TIME_TAG,
    VARIANT_TAG,
    WHITE_ELO_TAG,
    WHITE_TAG,
    WHITE_TITLE_TAG,
    TagPtr,
)
from cython.cimports.rokade.game.tags import read_rating, whole_number
from cython.cimports.rokade.game.text import put_tag_value, tag_name
from cython.cimports.rokade.game.time_controls import TimeControl, time_control_of

from rokade.dataset.spec import TEXT, ColumnSpec
from rokade.game.tags import KNOWN_TAGS

HAS_TEXT_COLUMN = cython.declare(Byte[OTHER_TAG])


@cython.cfunc
@cython.nogil
def value_of(row: RowPtr, known: Count) -> Span:
    return tag_value(row.records, row.score, known)


@cython.cfunc
@cython.nogil
def has_text(row: RowPtr, known: Count) -> Flag:
    return row.score.known_tags[known] and not reads_as(value_of(row, known), "?")


@cython.cfunc
@cython.nogil
def seconds_since_1970(row: RowPtr) -> int64_t:
    """`ABSENT` if the day or the time is not known."""
    utc_date: Span = value_of(row, UTC_DATE_TAG)
    seconds: int64_t = read_time_of_day(value_of(row, UTC_TIME_TAG))
    if seconds < 0:
        return ABSENT
    day: Date = read_date(utc_date) if utc_date.size else date_of(row.records, row.score)
    return seconds + 86_400 * cython.cast(int64_t, days_since_1970(day)) if day.day else ABSENT


@cython.cfunc
@cython.nogil
def is_given_back(row: RowPtr, known: Count) -> Flag:
    """Whether the other columns hold all of this tag's text."""
    if known == OTHER_TAG:
        return False
    value: Span = value_of(row, known)
    if HAS_TEXT_COLUMN[known]:
        # The roster's tags come back as "?" of their own accord.
        return has_text(row, known) or known < RESULT_TAG
    if known == DATE_TAG and reads_as(value, "????.??.??"):
        return not date_of(row.records, row.score).day
    if known == DATE_TAG:
        return has_standard_shape(value) and read_date(value).day
    if known in (UTC_DATE_TAG, UTC_TIME_TAG):
        return (
            has_standard_shape(value_of(row, UTC_DATE_TAG))
            and value_of(row, UTC_TIME_TAG).size == 8
            and seconds_since_1970(row) != ABSENT
        )
    if known in (WHITE_ELO_TAG, BLACK_ELO_TAG):
        return read_rating(value) > 0 and whole_number(value) > 0 and value.text[0] != ord("0")
    return known == RESULT_TAG and reads_as(value, result_text(row.score.outcome.result))


@cython.cfunc
@cython.nogil
def tag_as_text(column: ColumnPtr, row: RowPtr) -> Void:
    if has_text(row, row.argument):
        put_tag_value(
            cython.address(column.values), row.records, row.score, value_of(row, row.argument)
        )
        end_string(column)
    else:
        add_name(column, "")


@cython.cfunc
@cython.nogil
def full_date(column: ColumnPtr, row: RowPtr) -> Void:
    date: Date = date_of(row.records, row.score)
    add_number_or_null(column, days_since_1970(date), date.day)


@cython.cfunc
@cython.nogil
def year(column: ColumnPtr, row: RowPtr) -> Void:
    date: Date = date_of(row.records, row.score)
    add_number_or_null(column, date.year, date.year)


@cython.cfunc
@cython.nogil
def utc_timestamp(column: ColumnPtr, row: RowPtr) -> Void:
    seconds: int64_t = seconds_since_1970(row)
    add_number_or_null(column, 1_000_000 * seconds, seconds != ABSENT)


@cython.cfunc
@cython.nogil
def rating(column: ColumnPtr, row: RowPtr) -> Void:
    elo: Count = read_rating(value_of(row, row.argument))
    add_number_or_null(column, elo, elo > 0)


@cython.cfunc
@cython.nogil
def seconds_allowed(column: ColumnPtr, row: RowPtr) -> Void:
    """The base, or with an argument the increment."""
    control: TimeControl = time_control_of(row.records, row.score)
    time: int64_t = control.increment_ms if row.argument else control.base_ms
    add_number_or_null(
        column, time // 1000, control.is_whole and not control.moves and time % 1000 == 0
    )


@cython.cfunc
@cython.nogil
def other_tags(column: ColumnPtr, row: RowPtr) -> Void:
    index: Count
    for index in range(row.score.tag_count):
        tag: TagPtr = tag_at(row.records, row.score, index)
        if not is_given_back(row, tag.known):
            name: Span = tag_name(row.records, tag)
            value: Span = span_of(row.records, tag.value, tag.value_end)
            add_bytes(column.items, name.text, name.size)
            put_tag_value(cython.address(column.items[1].values), row.records, row.score, value)
            end_string(column.items + 1)
    end_list(column)


def text_column(name: str, known: Count, encoding: str = "dictionary") -> ColumnSpec:
    HAS_TEXT_COLUMN[known] = True
    return ColumnSpec(name, TEXT, filler(tag_as_text), known, KNOWN_TAGS[known], encoding=encoding)


TAG_COLUMNS = [
    text_column("event", EVENT_TAG),
    text_column("site", SITE_TAG, encoding="plain"),
    text_column("round", ROUND_TAG),
    text_column("white", WHITE_TAG),
    text_column("black", BLACK_TAG),
    text_column("white_title", WHITE_TITLE_TAG),
    text_column("black_title", BLACK_TITLE_TAG),
    text_column("eco", ECO_TAG),
    text_column("opening", OPENING_TAG),
    text_column("time_control", TIME_CONTROL_TAG),
    text_column("termination", TERMINATION_TAG),
    text_column("variant", VARIANT_TAG),
    text_column("start_fen", FEN_TAG),
    ColumnSpec("date", pa.date32(), filler(full_date), tag="Date"),
    ColumnSpec("year", pa.int16(), filler(year)),
    ColumnSpec("utc_timestamp", pa.timestamp("us", "UTC"), filler(utc_timestamp), encoding="plain"),
    ColumnSpec("white_elo", pa.int16(), filler(rating), WHITE_ELO_TAG, "WhiteElo"),
    ColumnSpec("black_elo", pa.int16(), filler(rating), BLACK_ELO_TAG, "BlackElo"),
    ColumnSpec("time_base", pa.int32(), filler(seconds_allowed)),
    ColumnSpec("time_increment", pa.int32(), filler(seconds_allowed), 1),
    ColumnSpec("tags", pa.map_(TEXT, TEXT), filler(other_tags)),
]
