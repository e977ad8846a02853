"""The names of tags, and what their values mean."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memchr, memcpy, memset, strlen
from cython.cimports.rokade.buffer import Byte, Flag, Size, Text, Void
from cython.cimports.rokade.bytescan import (
    CString,
    Span,
    SpanPtr,
    is_digit,
    load_eight,
    lowered,
    mentions,
    prefix_size,
    reads_as,
    trimmed,
)
from cython.cimports.rokade.engine.types import Count, bit
from cython.cimports.rokade.reading.records import (
    DATE_TAG,
    OTHER_TAG,
    UTC_DATE_TAG,
    RecordsPtr,
    ScorePtr,
    tag_value,
)
from cython.cimports.rokade.reading.tags import (
    CHESS960,
    NAME_SLOTS,
    OTHER_VARIANT,
    STANDARD_CHESS,
    Date,
    KnownName,
    TimeControl,
)

KNOWN_TAGS = [
    "Event", "Site", "Date", "Round", "White", "Black", "Result", "SetUp", "FEN", "Variant",
    "Termination", "WhiteElo", "BlackElo", "WhiteTitle", "BlackTitle", "ECO", "Opening",
    "TimeControl", "UTCDate", "UTCTime",
]  # fmt: skip
NAMES = cython.declare(KnownName[OTHER_TAG])
SLOTS = cython.declare(Byte[NAME_SLOTS])
CASE_BITS = cython.declare(uint64_t, 0x2020202020202020)


@cython.cfunc
@cython.inline
@cython.nogil
def folded(text: Text, size: Size) -> uint64_t:
    """Up to eight bytes of a name, in lower case."""
    eight: uint64_t = load_eight(text) | CASE_BITS
    return eight if size >= 8 else eight & bit(8 * size) - 1 if size > 0 else 0


def name_hash(name: Span) -> Count:
    """The same in any case, and below `NAME_SLOTS`."""
    return (folded(name.text, name.size) + name.size) * cython.cast(
        uint64_t, 0x9E3779B97F4A7C3D
    ) >> 56


@cython.cfunc
def fill_names() -> Void:
    memset(SLOTS, OTHER_TAG, NAME_SLOTS)
    for known, name in enumerate(KNOWN_TAGS):
        padded: bytes = name.encode().ljust(16, b"\0")
        text: Text = padded
        memcpy(NAMES[known].name, text, 16)
        NAMES[known].size = len(name)
        NAMES[known].folded[0] = folded(text, len(name))
        NAMES[known].folded[1] = folded(text + 8, len(name) - 8)
        slot: Count = name_hash(Span(text, len(name)))
        assert SLOTS[slot] == OTHER_TAG, "two names share a slot: change the multiplier"
        SLOTS[slot] = known


fill_names()


def known_tag(name: Span) -> Count:
    """Names match in any case. Sixteen bytes must be readable."""
    known: Count = SLOTS[name_hash(name)]
    if (
        known != OTHER_TAG
        and NAMES[known].size == name.size
        and NAMES[known].folded[0] == folded(name.text, name.size)
        and NAMES[known].folded[1] == folded(name.text + 8, name.size - 8)
    ):
        return known
    return OTHER_TAG


def known_name(known: Count) -> Span:
    return Span(cython.address(NAMES[known].name[0]), NAMES[known].size)


def is_unknown(value: Span) -> Flag:
    return value.size == 0 or (value.size == 1 and value.text[0] == ord("?"))


def whole_number(value: Span) -> Count:
    """-1 unless `value` is one to nine digits."""
    number: Count = 0
    index: Size
    if not 0 < value.size <= 9:
        return -1
    for index in range(value.size):
        if not is_digit(value.text[index]):
            return -1
        number = 10 * number + value.text[index] - ord("0")
    return number


def read_rating(value: Span) -> Count:
    rating: Count = whole_number(trimmed(value))
    return rating if 0 < rating < 10_000 else -1


@cython.cfunc
@cython.nogil
def split_fields(value: Span, separators: CString, fields: SpanPtr) -> Count:
    """Fills up to three fields, and returns how many there are."""
    count: Count = 1
    index: Size
    fields[0] = Span(value.text, 0)
    fields[1] = fields[2] = fields[0]
    for index in range(value.size):
        if memchr(separators, value.text[index], strlen(separators)):
            count += 1
            if count > 3:
                break
            fields[count - 1].text = value.text + index + 1
        else:
            fields[count - 1].size += 1
    return count


def days_in_month(year: Count, month: Count) -> Count:
    if month == 2:
        return 28 + (year % 4 == 0 and (year % 100 != 0 or year % 400 == 0))
    return 30 if month in (4, 6, 9, 11) else 31


@cython.cfunc
@cython.nogil
def checked_date(year: Count, month: Count, day: Count) -> Date:
    if not 0 < year < 9999:
        return Date(0, 0, 0, False)
    if not 1 <= month <= 12:
        return Date(year, 0, 0, False)
    return Date(year, month, day if 1 <= day <= days_in_month(year, month) else 0, False)


def read_date(value: Span) -> Date:
    """Year first or last, with any usual separator, as far as it is known."""
    fields = cython.declare(Span[3])
    count: Count = split_fields(trimmed(value), "./-", fields)
    first: Count = whole_number(fields[0])
    second: Count = whole_number(fields[1])
    third: Count = whole_number(fields[2])
    if count == 1 and fields[0].size == 8:
        return checked_date(first // 10_000, first // 100 % 100, first % 100)
    if count <= 3 and fields[0].size == 4:
        return checked_date(first, second, third)
    if count != 3 or fields[2].size != 4:
        return Date(0, 0, 0, False)
    if 1 <= first <= 12 and 1 <= second <= 12 and first != second:
        return Date(checked_date(third, 0, 0).year, 0, 0, True)
    return checked_date(third, first, second) if second > 12 else checked_date(third, second, first)


def date_of(records: RecordsPtr, score: ScorePtr) -> Date:
    return read_date(
        tag_value(records, score, DATE_TAG if score.known_tags[DATE_TAG] else UTC_DATE_TAG)
    )


def days_since_1970(date: Date) -> Count:
    # Years are counted from March, which puts the leap day last.
    year: Count = date.year - (date.month <= 2)
    day_of_year: Count = (153 * ((date.month + 9) % 12) + 2) // 5 + date.day - 1
    return 365 * year + year // 4 - year // 100 + year // 400 + day_of_year - 719_468


def read_time_of_day(value: Span) -> Count:
    """Seconds since midnight, or -1."""
    fields = cython.declare(Span[3])
    if split_fields(trimmed(value), ":", fields) != 3:
        return -1
    hours: Count = whole_number(fields[0])
    minutes: Count = whole_number(fields[1])
    seconds: Count = whole_number(fields[2])
    if 0 <= hours < 24 and 0 <= minutes < 60 and 0 <= seconds < 60:
        return 3600 * hours + 60 * minutes + seconds
    return -1


def read_time_control(value: Span) -> TimeControl:
    """Only a control of one period, "300" or "300+2", has a base and an increment."""
    fields = cython.declare(Span[3])
    count: Count = split_fields(trimmed(value), "+", fields)
    base: Count = whole_number(fields[0])
    increment: Count = whole_number(fields[1]) if count == 2 else 0
    if count > 2 or base < 0 or increment < 0:
        return TimeControl(-1, -1)
    return TimeControl(base, increment)


def read_variant(value: Span) -> Count:
    value = trimmed(value)
    if (
        is_unknown(value)
        or reads_as(value, "standard")
        or reads_as(value, "normal")
        or reads_as(value, "chess")
        or reads_as(value, "classical")
        or reads_as(value, "from position")
        or reads_as(value, "fromposition")
        or reads_as(value, "odds chess")
    ):
        return STANDARD_CHESS
    if (
        reads_as(value, "chess960")
        or reads_as(value, "chess 960")
        or reads_as(value, "schaak960")
        or reads_as(value, "960")
        or reads_as(value, "frc")
        or reads_as(value, "dfrc")
        or reads_as(value, "wild/fr")
        or prefix_size(value, "fischer")
        or prefix_size(value, "freestyle")
    ):
        return CHESS960
    return OTHER_VARIANT


def lost_on_time(termination: Span) -> Flag:
    return (
        reads_as(termination, "time")
        or mentions(termination, "time forfeit")
        or mentions(termination, "on time")
        or mentions(termination, "timeout")
        or mentions(termination, "op tijd")
    )


def same_name(name: Span, other: Span) -> Flag:
    index: Size
    if name.size != other.size:
        return False
    for index in range(name.size):
        if lowered(name.text[index]) != lowered(other.text[index]):
            return False
    return True
