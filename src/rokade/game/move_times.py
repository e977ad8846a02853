"""Reads a game's clocks by its time control, and works out how long each move took."""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import BufferPtr, Count, Flag, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game import clocks_and_evals
from cython.cimports.rokade.game.clocks_and_evals import ABSENT, ClockForm, MoveStatsPtr
from cython.cimports.rokade.game.headers import time_controls
from cython.cimports.rokade.game.headers.time_controls import TimeControl
from cython.cimports.rokade.game.model import games, records as game_records
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag


@cython.cfunc
@cython.nogil
def is_daily(control: TimeControl) -> Flag:
    """Each move has the full time again."""
    return control.moves == 1 and control.is_whole


@cython.cfunc
@cython.nogil
def is_daily_on_chess_com(records: RecordsPtr, record: GameRecordPtr) -> Flag:
    """Its archives write something else than the time left into the [%clk] of such a game."""
    return (
        bytescan.prefix_size(game_records.tag_value(records, record, KnownTag.TIME_CONTROL), "1/")
        > 0
        and is_daily(time_controls.time_control_of(records, record))
        and (
            bytescan.mentions(game_records.tag_value(records, record, KnownTag.SITE), "chess.com")
            or bytescan.mentions(game_records.named_tag(records, record, "link"), "chess.com")
        )
    )


@cython.cfunc
@cython.nogil
def unit_of_short_clocks(records: RecordsPtr, record: GameRecordPtr, plies: MoveStatsPtr) -> Count:
    """Returns 60 if 1:30 is hours and minutes here, 1 for minutes and seconds, or 0 if unknown."""
    first: int64_t = -1
    ply: Count
    for ply in range(record.outcome.plies - 1, -1, -1):
        if plies[ply].clock_form == ClockForm.IN_FULL:
            return 1
        if plies[ply].clock_form == ClockForm.TWO_PARTS:
            first = plies[ply].clock_ms
    control: TimeControl = time_controls.time_control_of(records, record)
    most: int64_t = control.base_ms + control.increment_ms
    if first < 0 or (most and 60 * first > 2 * most):
        return 1
    is_from_start: Flag = record.outcome.first_move < 4
    return 60 if most and is_from_start and 120 * first >= control.base_ms else 0


def read_stats(records: RecordsPtr, record: GameRecordPtr, out: BufferPtr) -> MoveStatsPtr:
    """Gives an entry for each legal ply of the main line, held in `out`."""
    plies: MoveStatsPtr = clocks_and_evals.read_comments(records, record, out)
    if not games.has_notes(record):
        return plies
    has_no_clocks: Flag = is_daily_on_chess_com(records, record)
    unit: Count = 0 if has_no_clocks else unit_of_short_clocks(records, record, plies)
    ply: Count
    for ply in range(record.outcome.plies if unit != 1 else 0):
        if has_no_clocks:
            plies[ply].clock_ms = plies[ply].time_ms = ABSENT
        elif plies[ply].clock_form == ClockForm.TWO_PARTS:
            plies[ply].clock_ms = unit * plies[ply].clock_ms if unit else ABSENT
    return plies


@cython.cfunc
@cython.nogil
def has_berserked(
    records: RecordsPtr, record: GameRecordPtr, color: Count, base: int64_t, clock: int64_t
) -> Flag:
    """It costs half the time, and the increment. Lichess stores 90 s as 90.03."""
    said: Span = game_records.named_tag(records, record, "whiteberserk")
    if color:
        said = game_records.named_tag(records, record, "blackberserk")
    is_halved: Flag = clock > 1000 and -200 <= base - 2 * clock <= 1000
    return (said.size and said.text[0] in b"tT1") or (is_halved and record.outcome.first_move < 4)


@cython.cfunc
@cython.nogil
def set_time(stats: MoveStatsPtr, had: int64_t, added: int64_t) -> Void:
    """`had` includes the increment, and `added` is the time of a period that the move opens."""
    used: int64_t = had + added - stats.clock_ms
    # Some clocks add a period only when the first has run out, so the reading has to show it.
    is_proved: Flag = not added or used < added
    # Clocks are rounded. A greater gain is time that someone added.
    if stats.time_ms == ABSENT != stats.clock_ms and is_proved and -1000 <= used < 2_000_000_000:
        stats.time_ms = max(0, used)


@cython.cfunc
@cython.nogil
def time_one_side(
    records: RecordsPtr,
    record: GameRecordPtr,
    plies: MoveStatsPtr,
    first: Count,
    period: TimeControl,
) -> Void:
    numbered_ply: Count = record.outcome.first_move + first
    clock: int64_t = plies[first].clock_ms
    if has_berserked(records, record, numbered_ply & 1, period.base_ms, clock):
        period.increment_ms, period.base_ms = 0, clock
    before: int64_t = period.base_ms
    if record.outcome.first_move >= 4:
        before = ABSENT
    elif 0 <= clock - period.base_ms < 100:  # Lichess does not time the first move
        before = clock - period.increment_ms
    last_move: int64_t = period.moves  # of the period
    while period.moves and last_move < numbered_ply // 2 and not period.is_whole:
        period = time_controls.next_period(period)
        last_move += period.moves
    if period.moves and last_move < numbered_ply // 2:
        last_move += (
            (numbered_ply // 2 - last_move + period.moves - 1) // period.moves * period.moves
        )
    ply: Count
    for ply in range(first, record.outcome.plies, 2):
        had: int64_t = before + period.increment_ms
        added: int64_t = 0
        if period.moves and (record.outcome.first_move + ply) // 2 == last_move:
            period = time_controls.next_period(period)
            added, last_move = period.base_ms, last_move + period.moves
        if before > ABSENT:
            set_time(plies + ply, had, added)
        before = plies[ply].clock_ms


def add_move_times(records: RecordsPtr, record: GameRecordPtr, plies: MoveStatsPtr) -> Void:
    """Fills in from the clocks where no comment gives the time itself."""
    control: TimeControl = time_controls.time_control_of(records, record)
    ply: Count
    if is_daily(control):
        for ply in range(record.outcome.plies):
            set_time(plies + ply, control.base_ms + control.increment_ms, 0)
    elif control.base_ms + control.increment_ms:
        for ply in range(min(2, record.outcome.plies)):
            time_one_side(records, record, plies, ply, control)
