"""The columns of the games table that come from its tags."""

import cython
import pyarrow as pa
from cython import address, cast, declare
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Byte, Count, Flag, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.dataset import columns, row as rows
from cython.cimports.rokade.dataset.columns import ColumnPtr
from cython.cimports.rokade.dataset.row import RowPtr
from cython.cimports.rokade.game.clocks_and_evals import ABSENT
from cython.cimports.rokade.game.headers import dates, tags, time_controls
from cython.cimports.rokade.game.headers.dates import Date
from cython.cimports.rokade.game.headers.time_controls import TimeControl
from cython.cimports.rokade.game.model import outcomes, records as game_records, text as game_text
from cython.cimports.rokade.game.model.tag_names import OTHER_TAG, KnownTag, TagPtr

from rokade.dataset.spec import TEXT, ColumnSpec
from rokade.game.headers.tags import KNOWN_TAGS

HAS_TEXT_COLUMN = declare(Byte[OTHER_TAG])


@cython.cfunc
@cython.nogil
def value_of(row: RowPtr, known: Count) -> Span:
    return game_records.tag_value(row.records, row.record, known)


@cython.cfunc
@cython.nogil
def has_text(row: RowPtr, known: Count) -> Flag:
    return row.record.known_tags[known] and not bytescan.reads_as(value_of(row, known), "?")


@cython.cfunc
@cython.nogil
def seconds_since_1970(row: RowPtr) -> int64_t:
    """`ABSENT` if the day or the time is not known."""
    utc_date: Span = value_of(row, KnownTag.UTC_DATE)
    seconds: int64_t = dates.read_time_of_day(value_of(row, KnownTag.UTC_TIME))
    if seconds < 0:
        return ABSENT
    day: Date = (
        dates.read_date(utc_date) if utc_date.size else dates.date_of(row.records, row.record)
    )
    return seconds + 86_400 * cast(int64_t, dates.days_since_1970(day)) if day.day else ABSENT


@cython.cfunc
@cython.nogil
def is_given_back(row: RowPtr, known: Count) -> Flag:
    """Whether the other columns hold all of this tag's text."""
    if known == KnownTag.OTHER_TAG:
        return False
    value: Span = value_of(row, known)
    if HAS_TEXT_COLUMN[known]:
        # The roster's tags come back as "?" of their own accord.
        if not has_text(row, known):
            return known < KnownTag.RESULT
        return 0 < bytescan.trimmed(value).size == value.size  # a cell of CSV keeps no bare spaces
    if known == KnownTag.DATE and bytescan.reads_as(value, "????.??.??"):
        return not dates.date_of(row.records, row.record).day
    if known == KnownTag.DATE:
        return dates.has_standard_shape(value) and dates.read_date(value).day
    if known in (KnownTag.UTC_DATE, KnownTag.UTC_TIME):
        return (
            dates.has_standard_shape(value_of(row, KnownTag.UTC_DATE))
            and value_of(row, KnownTag.UTC_TIME).size == 8
            and seconds_since_1970(row) != ABSENT
        )
    if known in (KnownTag.WHITE_ELO, KnownTag.BLACK_ELO):
        return (
            tags.read_rating(value) > 0
            and tags.whole_number(value) > 0
            and value.text[0] != ord("0")
        )
    return known == KnownTag.RESULT and bytescan.reads_as(
        value, outcomes.result_text(row.record.outcome.result)
    )


@cython.cfunc
@cython.nogil
def tag_as_text(column: ColumnPtr, row: RowPtr) -> Void:
    if has_text(row, row.argument):
        game_text.put_tag_value(address(column.values), value_of(row, row.argument))
        columns.end_string(column)
    else:
        columns.add_name(column, "")


@cython.cfunc
@cython.nogil
def full_date(column: ColumnPtr, row: RowPtr) -> Void:
    date: Date = dates.date_of(row.records, row.record)
    columns.add_number_or_null(column, dates.days_since_1970(date), date.day)


@cython.cfunc
@cython.nogil
def year(column: ColumnPtr, row: RowPtr) -> Void:
    date: Date = dates.date_of(row.records, row.record)
    columns.add_number_or_null(column, date.year, date.year)


@cython.cfunc
@cython.nogil
def utc_timestamp(column: ColumnPtr, row: RowPtr) -> Void:
    seconds: int64_t = seconds_since_1970(row)
    columns.add_number_or_null(column, 1_000_000 * seconds, seconds != ABSENT)


@cython.cfunc
@cython.nogil
def rating(column: ColumnPtr, row: RowPtr) -> Void:
    elo: Count = tags.read_rating(value_of(row, row.argument))
    columns.add_number_or_null(column, elo, elo > 0)


@cython.cfunc
@cython.nogil
def seconds_allowed(column: ColumnPtr, row: RowPtr) -> Void:
    """The base, or with an argument the increment."""
    control: TimeControl = time_controls.time_control_of(row.records, row.record)
    time: int64_t = control.increment_ms if row.argument else control.base_ms
    columns.add_number_or_null(
        column, time // 1000, control.is_whole and not control.moves and time % 1000 == 0
    )


@cython.cfunc
@cython.nogil
def add_tag(column: ColumnPtr, row: RowPtr, tag: TagPtr) -> Void:
    name: Span = game_text.tag_name(row.records, tag)
    value: Span = game_records.span_of(row.records, tag.value, tag.value_end)
    columns.add_bytes(column.items, name.text, name.size)
    game_text.put_tag_value(address(column.items[1].values), value)
    columns.end_string(column.items + 1)


@cython.cfunc
@cython.nogil
def other_tags(column: ColumnPtr, row: RowPtr) -> Void:
    index: Count
    for index in range(row.record.tag_count):
        tag: TagPtr = game_records.tag_at(row.records, row.record, index)
        if not is_given_back(row, tag.known):
            add_tag(column, row, tag)
    columns.end_list(column)


@cython.cfunc
@cython.nogil
def position_tags(column: ColumnPtr, row: RowPtr) -> Void:
    """All of them, if there are no moves."""
    is_position: Flag = row.record.outcome.complete and not row.record.outcome.plies
    index: Count
    for index in range(row.record.tag_count if is_position else 0):
        add_tag(column, row, game_records.tag_at(row.records, row.record, index))
    columns.end_list(column)


def text_column(name: str, known: Count, encoding: str = "dictionary") -> ColumnSpec:
    HAS_TEXT_COLUMN[known] = True
    return ColumnSpec(
        name, TEXT, rows.filler(tag_as_text), known, KNOWN_TAGS[known], encoding=encoding
    )


TAG_COLUMNS = [
    text_column("event", KnownTag.EVENT),
    text_column("site", KnownTag.SITE, encoding="plain"),
    text_column("round", KnownTag.ROUND),
    text_column("white", KnownTag.WHITE),
    text_column("black", KnownTag.BLACK),
    text_column("white_title", KnownTag.WHITE_TITLE),
    text_column("black_title", KnownTag.BLACK_TITLE),
    text_column("eco", KnownTag.ECO),
    text_column("opening", KnownTag.OPENING),
    text_column("time_control", KnownTag.TIME_CONTROL),
    text_column("termination", KnownTag.TERMINATION),
    text_column("variant", KnownTag.VARIANT),
    text_column("start_fen", KnownTag.FEN),
    ColumnSpec("date", pa.date32(), rows.filler(full_date), tag="Date"),
    ColumnSpec("year", pa.int16(), rows.filler(year)),
    ColumnSpec(
        "utc_timestamp", pa.timestamp("us", "UTC"), rows.filler(utc_timestamp), encoding="plain"
    ),
    ColumnSpec("white_elo", pa.int16(), rows.filler(rating), KnownTag.WHITE_ELO, "WhiteElo"),
    ColumnSpec("black_elo", pa.int16(), rows.filler(rating), KnownTag.BLACK_ELO, "BlackElo"),
    ColumnSpec("time_base", pa.int32(), rows.filler(seconds_allowed)),
    ColumnSpec("time_increment", pa.int32(), rows.filler(seconds_allowed), 1),
    ColumnSpec("tags", pa.map_(TEXT, TEXT), rows.filler(other_tags)),
]
POSITION_TAGS = ColumnSpec("position_tags", pa.map_(TEXT, TEXT), rows.filler(position_tags))
