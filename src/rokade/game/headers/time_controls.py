"""The `TimeControl` tag: section 9.6 of the PGN standard, and what servers make of it."""

import cython
from cython import NULL, address
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Text
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game import clocks_and_evals
from cython.cimports.rokade.game.clocks_and_evals import Decimal
from cython.cimports.rokade.game.headers.time_controls import Speed, TimeControl, TimeControlPtr
from cython.cimports.rokade.game.model import records as game_records
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag

SPEEDS: dict[str, int] = {
    "ultrabullet": Speed.ULTRABULLET,
    "bullet": Speed.BULLET,
    "blitz": Speed.BLITZ,
    "rapid": Speed.RAPID,
    "classical": Speed.CLASSICAL,
    "correspondence": Speed.CORRESPONDENCE,
}


@cython.cfunc
@cython.nogil
def speed_of(control: TimeControl) -> Speed:
    """Lichess's classes, by the seconds that forty moves take."""
    base: int64_t = control.base_ms
    if 0 < control.moves < 40 and control.is_whole:
        base = 40 * base // control.moves
    seconds: int64_t = (base + 40 * control.increment_ms) // 1000
    if seconds < 180:
        return Speed.ULTRABULLET if seconds < 30 else Speed.BULLET
    if seconds < 1500:
        return Speed.BLITZ if seconds < 480 else Speed.RAPID
    return Speed.CLASSICAL if seconds < 21_600 else Speed.CORRESPONDENCE


@cython.cfunc
@cython.nogil
def read_period(at: Text, period: TimeControlPtr) -> Text:
    """As in "40/5400+30", or "*180" for a sandclock. Returns its end, or NULL."""
    at += at[0] == ord("*")
    number: Decimal = clocks_and_evals.read_decimal(at)
    if number.end and number.end[0] == ord("/"):
        period.moves = number.thousandths // 1000
        number = clocks_and_evals.read_decimal(number.end + 1)
    period.base_ms = number.thousandths
    if number.end and number.end[0] == ord("+"):
        number = clocks_and_evals.read_decimal(number.end + 1)
        period.increment_ms = number.thousandths
    return number.end if min(period.moves, period.base_ms, period.increment_ms) >= 0 else NULL


def time_control_of(records: RecordsPtr, record: GameRecordPtr) -> TimeControl:
    value: Span = bytescan.trimmed(game_records.tag_value(records, record, KnownTag.TIME_CONTROL))
    unknown: TimeControl = TimeControl(0, 0, 0, False, Speed.UNKNOWN_SPEED, NULL)
    if bytescan.reads_as(value, "-"):
        return TimeControl(0, 0, 0, False, Speed.CORRESPONDENCE, NULL)
    control: TimeControl = unknown
    later: TimeControl = unknown
    at: Text = read_period(value.text, address(control)) if value.size else NULL
    control.is_whole, control.rest = at == value.text + value.size, at
    rest: Span = Span(at, value.text + value.size - at if at else 0)
    if bytescan.reads_as(rest, " days per move") or bytescan.reads_as(rest, " day per move"):
        return TimeControl(86_400 * control.base_ms, 0, 1, True, Speed.CORRESPONDENCE, NULL)
    while at and at[0] == ord(":"):
        at = read_period(at + 1, address(later))
    if at != value.text + value.size or not control.base_ms + control.increment_ms:
        return unknown
    # Clubs write "90+30" in minutes. Only a clock far above the base shows that.
    if 0 < control.base_ms <= 180_000 and clocks_and_evals.first_clock(records, record) > max(
        20 * control.base_ms, 2 * (control.base_ms + control.increment_ms)
    ):
        control.base_ms *= 60
    control.speed = speed_of(control)
    return control


def next_period(control: TimeControl) -> TimeControl:
    """The last period repeats."""
    if not control.is_whole:
        period: TimeControl = TimeControl(0, 0, 0, False, control.speed, NULL)
        period.rest = read_period(control.rest + 1, address(period))
        period.is_whole = period.rest[0] != ord(":")
        return period
    return control
