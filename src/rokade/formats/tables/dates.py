"""Dates as programs and spreadsheets write them into cells."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from statistics import mode

from rokade.game.headers.dates import standard_date

_NUMBER = re.compile(r"-?\d{1,20}(?:\.\d{1,20})?(?:[eE]\+?\d\d?)?")
_WITH_TIME = re.compile(r"(.{6,20}?)[T ](\d\d?:\d\d(?::\d\d)?)(.*)")
_IN_FIGURES = re.compile(r"(\d\d?)([-./])(\d\d?)\2(\d\d|\d{4})(?:[T ].*)?")
_SHORT_YEAR = re.compile(r"(\d\d?[-./ ][^\W\d]+\.?[-./ ]|[^\W\d]+\.? \d\d?, )(\d\d)")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_FIRST_SERIAL = datetime(1899, 12, 30, tzinfo=UTC)


def _unit_of(number: Decimal) -> int:
    """How many of it go into a second, as its size tells. 0 for a number that is too small."""
    units = ((5e9, 1), (5e12, 10**3), (5e15, 10**6), (5e18, 10**9))
    return next((unit for limit, unit in units if 1e8 <= abs(number) < limit), 0)


def epoch_unit(texts: Iterable[str]) -> int:
    """That of most numbers in a column, since one from around 1970 is too small to tell."""
    units = [_unit_of(Decimal(text)) for text in texts if _NUMBER.fullmatch(text)]
    return mode(units) if units else 0


def _moment_at(number: Decimal) -> datetime | None:
    if 10_000 <= number < 80_000:
        return _FIRST_SERIAL + timedelta(seconds=round(86_400 * number))
    per_second = _unit_of(number)
    return _EPOCH + timedelta(seconds=float(number / per_second)) if per_second else None


def _moments(text: str) -> list[datetime]:
    """Returns the first and the last moment that `text` may mean, or none."""
    if _NUMBER.fullmatch(text):
        number = Decimal(text)
        # A spreadsheet rounds a long number to 1.50421E+12.
        error = Decimal(10) ** max(0, int(number.as_tuple().exponent)) // 2
        found = [_moment_at(number - error), _moment_at(number + error)]
        return [moment for moment in found if moment] if all(found) else []
    with suppress(ValueError, OverflowError):
        moment = datetime.fromisoformat(re.sub(r"^(\d{4})\.(\d\d)\.", r"\1-\2-", text))
        return [moment.astimezone(UTC) if moment.tzinfo else moment] * 2
    return []


def utc_date(text: str) -> str | None:
    if not (moments := _moments(text)):
        return None
    first, last = (f"{moment.year:04}.{moment:%m.%d}".split(".") for moment in moments)
    parts = [
        part if first[: place + 1] == last[: place + 1] else "?" * len(part)
        for place, part in enumerate(first)
    ]
    return ".".join(parts)


def utc_time(text: str) -> str | None:
    times = {f"{moment:%H:%M:%S}" for moment in _moments(text)}
    return times.pop() if len(times) == 1 else None


def time_of_day(text: str) -> str | None:
    found = _WITH_TIME.fullmatch(text)
    return found[2] + found[3] if found and found[2].strip("0:") else None


def _full_year(digits: str) -> int:
    """No game is played in the future."""
    now = date.today().year
    return int(digits) if len(digits) == 4 else now - (now - int(digits)) % 100


def day_orders(texts: Iterable[str]) -> set[bool | None]:
    """Says of each date in figures whether its day comes first, or None if it does not show."""
    orders: set[bool | None] = set()
    for found in filter(None, map(_IN_FIGURES.fullmatch, texts)):
        first, second = int(found[1]), int(found[3])
        if first != second:
            orders.add(first > 12 if max(first, second) > 12 else None)
    return orders


def _midnight(seconds: Decimal) -> str | None:
    """A whole number of days bears out the unit. But 0 may as well stand for no date."""
    is_day = 0 < abs(seconds) < 5e10 and seconds % 86_400 == 0
    return (
        f"{(_EPOCH + timedelta(seconds=int(seconds))).date()}".replace("-", ".") if is_day else None
    )


def pgn_date(text: str, is_day_first: bool | None, per_second: int) -> str:
    """Returns `text` as PGN writes a date. What is no date, or an ambiguous one, stays text."""
    if _NUMBER.fullmatch(text):
        if per_second and (day := _midnight(Decimal(text) / per_second)):
            return day
        is_calendar = text.isdecimal() and len(text) in (4, 8)
        return (standard_date(text) if is_calendar else utc_date(text)) or text
    if found := _IN_FIGURES.fullmatch(text):
        first, second, year = int(found[1]), int(found[3]), _full_year(found[4])
        if is_day_first is None or max(first, second) > 12:
            if first != second and max(first, second) <= 12:
                return f"{first:02}{found[2]}{second:02}{found[2]}{year}"
            is_day_first = first > 12
        day = f"{year}.{second}.{first}" if is_day_first else f"{year}.{first}.{second}"
    elif found := _SHORT_YEAR.fullmatch(text):
        day = f"{found[1]}{_full_year(found[2])}"
    else:
        day = found[1] if (found := _WITH_TIME.fullmatch(text)) else text
    standard = standard_date(day)
    return standard if standard and "?" not in standard else text
