"""The dates and times of day in tags."""

import cython
from cython import declare
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Byte, Count, Flag, Size, Text
from cython.cimports.rokade.bytescan import Span, SpanPtr
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.headers.dates import Date
from cython.cimports.rokade.game.model import games, records as game_records
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag

from rokade.notation.months import calendar_word


@cython.cfunc
@cython.nogil
def split_fields(value: Span, lowest: Byte, highest: Byte, fields: SpanPtr) -> Count:
    """At any byte in that range. Fills up to three fields, and returns how many there are."""
    count: Count = 1
    index: Size
    fields[0] = Span(value.text, 0)
    fields[1] = fields[2] = fields[0]
    for index in range(value.size):
        if lowest <= value.text[index] <= highest:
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
        return Date(0, 0, 0, False, False)
    if not 1 <= month <= 12:
        return Date(year, 0, 0, False, False)
    return Date(year, month, day if 1 <= day <= days_in_month(year, month) else 0, False, False)


@cython.cfunc
@cython.nogil
def is_letter(byte: Byte) -> Flag:
    return bytescan.is_letter(byte) or byte > 127


@cython.cfunc
@cython.with_gil
def look_up_month(word: Span) -> Count:
    return int(calendar_word(bytescan.bytes_of(word)))


@cython.cfunc
@cython.nogil
def month_named(word: Span) -> Count:
    """Returns 0 for another word of a date, such as a weekday, and -1 for any other."""
    return look_up_month(word) if 2 <= word.size <= 30 and is_letter(word.text[0]) else -1


@cython.cfunc
@cython.nogil
def read_worded_date(value: Span) -> Date:
    """As in "Sat Mar 09 2024" and "9 maart 2024". Of two days or two years, neither counts."""
    year: Count = 0
    month: Count = 0
    day: Count = 0
    says_more: Flag = False
    end: Text = value.text + value.size
    word: Span = Span(value.text, 0)
    while word.text + word.size < end:
        word = Span(word.text + word.size, 1)
        is_word: Flag = is_letter(word.text[0])
        while (
            (is_word or bytescan.is_digit(word.text[0]))
            and word.text + word.size < end
            and (
                is_letter(word.text[word.size])
                if is_word
                else word.text[word.size] in b"0123456789:"
            )
        ):
            word.size += 1
        number: Count = tags.whole_number(word)
        if (
            word.size == 4
            and number > 0
            and not (word.text > value.text and word.text[-1] == ord("+"))
        ):
            year = -1 if year else number
        elif word.size <= 2 and number > 0:
            day = -1 if day else number
        elif month_named(word) > 0:
            month = -1 if month else month_named(word)
        else:
            says_more |= word.text[0] not in b" ,.-/" and month_named(word) < 0
    date: Date = checked_date(year, month, day)
    date.says_more = says_more
    return date


def read_date(value: Span) -> Date:
    """Year first or last, with any usual separator, as far as it is known."""
    fields = declare(Span[3])
    count: Count = split_fields(bytescan.trimmed(value), ord("-"), ord("/"), fields)  # and "."
    first: Count = tags.whole_number(fields[0])
    second: Count = tags.whole_number(fields[1])
    third: Count = tags.whole_number(fields[2])
    if count == 1 and fields[0].size == 8 and first > 0:
        return checked_date(first // 10_000, first // 100 % 100, first % 100)
    if (
        count <= 3
        and fields[0].size == 4
        and first > 0
        and (second >= 0 or month_named(fields[1]) <= 0)
    ):
        return checked_date(first, second, third)
    if count == 2 and fields[1].size == 4 and min(first, second) > 0:
        return checked_date(second, first, 0)
    if count != 3 or fields[2].size != 4 or min(first, second, third) < 0:
        return read_worded_date(value)
    if 1 <= first <= 12 and 1 <= second <= 12 and first != second:
        return Date(checked_date(third, 0, 0).year, 0, 0, True, False)
    return checked_date(third, first, second) if second > 12 else checked_date(third, second, first)


@cython.cfunc
@cython.nogil
def completes(utc: Date, date: Date) -> Flag:
    """Whether `UTCDate` knows what `Date` leaves open."""
    return not date.day and utc.year and date.year in (0, utc.year) and date.month in (0, utc.month)


def dating_tag(records: RecordsPtr, record: GameRecordPtr) -> Count:
    """`Date`, or `UTCDate` where that stands in for it."""
    stands_in: Flag = games.has_tag(record, KnownTag.UTC_DATE) and completes(
        read_date(game_records.tag_value(records, record, KnownTag.UTC_DATE)),
        read_date(game_records.tag_value(records, record, KnownTag.DATE)),
    )
    return KnownTag.UTC_DATE if stands_in else KnownTag.DATE


def date_of(records: RecordsPtr, record: GameRecordPtr) -> Date:
    date: Date = read_date(game_records.tag_value(records, record, KnownTag.DATE))
    if date.day:
        return date
    return read_date(game_records.tag_value(records, record, dating_tag(records, record)))


def days_since_1970(date: Date) -> Count:
    # Years are counted from March, which puts the leap day last.
    year: Count = date.year - (date.month <= 2)
    day_of_year: Count = (153 * ((date.month + 9) % 12) + 2) // 5 + date.day - 1
    return 365 * year + year // 4 - year // 100 + year // 400 + day_of_year - 719_468


def read_time_of_day(value: Span) -> Count:
    """Seconds since midnight, or -1."""
    fields = declare(Span[3])
    if split_fields(bytescan.trimmed(value), ord(":"), ord(":"), fields) != 3:
        return -1
    hours: Count = tags.whole_number(fields[0])
    minutes: Count = tags.whole_number(fields[1])
    seconds: Count = tags.whole_number(fields[2])
    if 0 <= hours < 24 and 0 <= minutes < 60 and 0 <= seconds < 60:
        return 3600 * hours + 60 * minutes + seconds
    return -1


def has_standard_shape(date: Span) -> Flag:
    return date.size == 10 and date.text[4] == ord(".") and date.text[7] == ord(".")


@cython.cfunc
def date_in(text: str) -> Date:
    encoded: bytes = text.encode(errors="replace") + bytes(32)
    return read_date(Span(encoded, len(encoded) - 32))


def standard_date(text: str) -> str | None:
    """As in PGN, with question marks for what is not certain. None if it has no year."""
    date: Date = date_in(text)
    parts = [f"{part:02}" if part else "??" for part in [date.month, date.day]]
    return f"{date.year:04}.{'.'.join(parts)}" if date.year else None


def dated(tags_by_name: dict[str, str]) -> dict[str, str]:
    """The same tags, but with `UTCDate` as `Date` where it stands in for that."""
    utc = tags_by_name.get("UTCDate")
    stands_in = utc and completes(date_in(utc), date_in(tags_by_name.get("Date", "")))
    return tags_by_name | {"Date": utc} if utc and stands_in else tags_by_name
