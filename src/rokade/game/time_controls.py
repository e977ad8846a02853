"""The `TimeControl` tag: section 9.6 of the PGN standard, and what servers make of it."""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade.buffer import Count, Text
from cython.cimports.rokade.bytescan import Span, reads_as, trimmed
from cython.cimports.rokade.game.commands import Decimal, first_clock, read_decimal
from cython.cimports.rokade.game.records import RecordsPtr, tag_value
from cython.cimports.rokade.game.scores import ScorePtr
from cython.cimports.rokade.game.tag_names import TIME_CONTROL_TAG
from cython.cimports.rokade.game.time_controls import (
    BLITZ,
    BULLET,
    CLASSICAL,
    CORRESPONDENCE,
    RAPID,
    ULTRABULLET,
    UNKNOWN_SPEED,
    TimeControl,
    TimeControlPtr,
)

SPEEDS: dict[str, int] = {
    "ultrabullet": ULTRABULLET,
    "bullet": BULLET,
    "blitz": BLITZ,
    "rapid": RAPID,
    "classical": CLASSICAL,
    "correspondence": CORRESPONDENCE,
}


@cython.cfunc
@cython.nogil
def speed_of(control: TimeControl) -> Count:
    """Lichess's classes, by the seconds that forty moves take."""
    base: int64_t = control.base_ms
    if 0 < control.moves < 40 and control.is_whole:
        base = 40 * base // control.moves
    seconds: int64_t = (base + 40 * control.increment_ms) // 1000
    if seconds < 180:
        return ULTRABULLET if seconds < 30 else BULLET
    if seconds < 1500:
        return BLITZ if seconds < 480 else RAPID
    return CLASSICAL if seconds < 21_600 else CORRESPONDENCE


@cython.cfunc
@cython.nogil
def read_period(at: Text, period: TimeControlPtr) -> Text:
    """As in "40/5400+30", or "*180" for a sandclock. Returns its end, or NULL."""
    at += at[0] == ord("*")
    number: Decimal = read_decimal(at)
    if number.end and number.end[0] == ord("/"):
        period.moves = number.thousandths // 1000
        number = read_decimal(number.end + 1)
    period.base_ms = number.thousandths
    if number.end and number.end[0] == ord("+"):
        number = read_decimal(number.end + 1)
        period.increment_ms = number.thousandths
    return (
        number.end if min(period.moves, period.base_ms, period.increment_ms) >= 0 else cython.NULL
    )


def time_control_of(records: RecordsPtr, score: ScorePtr) -> TimeControl:
    value: Span = trimmed(tag_value(records, score, TIME_CONTROL_TAG))
    unknown: TimeControl = TimeControl(0, 0, 0, False, UNKNOWN_SPEED)
    if reads_as(value, "-"):
        return TimeControl(0, 0, 0, False, CORRESPONDENCE)
    control: TimeControl = unknown
    later: TimeControl = unknown
    at: Text = read_period(value.text, cython.address(control)) if value.size else cython.NULL
    control.is_whole = at == value.text + value.size
    while at and at[0] == ord(":"):
        at = read_period(at + 1, cython.address(later))
    if at != value.text + value.size or not control.base_ms + control.increment_ms:
        return unknown
    # Clubs write "90+30" in minutes. Only a clock far above the base shows that.
    if 0 < control.base_ms <= 180_000 and first_clock(records, score) > max(
        20 * control.base_ms, 2 * (control.base_ms + control.increment_ms)
    ):
        control.base_ms *= 60
    control.speed = speed_of(control)
    return control
