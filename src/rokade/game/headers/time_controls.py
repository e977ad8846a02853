"""The `TimeControl` tag: section 9.6 of the PGN standard, and what servers make of it."""

import cython
from cython import NULL, address
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Text, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game import clocks_and_evals
from cython.cimports.rokade.game.clocks_and_evals import ABSENT, Decimal, MoveStatsPtr
from cython.cimports.rokade.game.headers.time_controls import Speed, TimeControl, TimeControlPtr
from cython.cimports.rokade.game.model import records as game_records
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.scores import ScorePtr
from cython.cimports.rokade.game.model.tag_names import KnownTag, TagPtr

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


def time_control_of(records: RecordsPtr, score: ScorePtr) -> TimeControl:
    value: Span = bytescan.trimmed(game_records.tag_value(records, score, KnownTag.TIME_CONTROL))
    unknown: TimeControl = TimeControl(0, 0, 0, False, Speed.UNKNOWN_SPEED)
    if bytescan.reads_as(value, "-"):
        return TimeControl(0, 0, 0, False, Speed.CORRESPONDENCE)
    control: TimeControl = unknown
    later: TimeControl = unknown
    at: Text = read_period(value.text, address(control)) if value.size else NULL
    control.is_whole = at == value.text + value.size
    while at and at[0] == ord(":"):
        at = read_period(at + 1, address(later))
    if at != value.text + value.size or not control.base_ms + control.increment_ms:
        return unknown
    # Clubs write "90+30" in minutes. Only a clock far above the base shows that.
    if 0 < control.base_ms <= 180_000 and clocks_and_evals.first_clock(records, score) > max(
        20 * control.base_ms, 2 * (control.base_ms + control.increment_ms)
    ):
        control.base_ms *= 60
    control.speed = speed_of(control)
    return control


@cython.cfunc
@cython.nogil
def says_berserk(records: RecordsPtr, score: ScorePtr, color: Count) -> Flag:
    index: Count
    for index in range(score.tag_count):
        tag: TagPtr = game_records.tag_at(records, score, index)
        name: Span = game_records.span_of(records, tag.name, tag.name_end)
        if (
            bytescan.reads_as(name, "blackberserk")
            if color
            else bytescan.reads_as(name, "whiteberserk")
        ):
            return records.text[tag.value] in b"tT1"
    return False


def add_move_times(records: RecordsPtr, score: ScorePtr, plies: MoveStatsPtr) -> Void:
    """From the clocks, where no comment gives the time itself."""
    control: TimeControl = time_control_of(records, score)
    first: Count
    ply: Count
    for first in range(
        min(2, score.outcome.plies) if control.base_ms + control.increment_ms else 0
    ):
        clock: int64_t = plies[first].clock_ms
        # Lichess does not time the first move. Berserk costs half the time, and the increment.
        is_halved: Flag = clock > 0 and 0 <= control.base_ms - 2 * clock <= 1000 and clock > 1000
        is_berserk: Flag = is_halved or says_berserk(
            records, score, score.outcome.first_move + first & 1
        )
        increment: int64_t = 0 if is_berserk else control.increment_ms
        is_free: Flag = is_berserk or 0 <= clock - control.base_ms < 100
        before: int64_t = clock - increment if is_free else control.base_ms
        for ply in range(first, score.outcome.plies, 2):
            clock = plies[ply].clock_ms
            used: int64_t = before + increment - clock
            # Clocks are rounded. A greater gain is time that was added.
            if (
                plies[ply].time_ms == ABSENT != clock
                and before > ABSENT
                and -1000 <= used < 2_000_000_000
            ):
                plies[ply].time_ms = max(0, used)
            before = clock
