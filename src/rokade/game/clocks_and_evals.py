"""Clocks and evaluations, from what programs and engines write into comments."""

import cython
from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.stdint import int64_t, uint64_t
from cython.cimports.libc.string import memchr, memcmp, strlen
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import BufferPtr, Count, Flag, Text, Void
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.engine.piece_types import Color
from cython.cimports.rokade.game.clocks_and_evals import (
    ABSENT,
    ClockForm,
    Decimal,
    MoveStats,
    MoveStatsPtr,
    no_stats,
)
from cython.cimports.rokade.game.model import cursor as cursors, games, records as game_records
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tokens import TokenKind, TokenPtr

# Adding six carries what is no digit out of its four bits.
USUAL_CLOCK = declare(Text, b"0:00:00]")
DIGIT_BITS = declare(uint64_t, 0x000F0F000F0F000F)
SIX_FOR_DIGITS = declare(uint64_t, 0x0006060006060006)


def read_decimal(at: Text) -> Decimal:
    """The end of the comment, or the zeros after the block, stop it."""
    sign: Count = -1 if at[0] == ord("-") else 1
    at += at[0] in b"+-"
    number: Decimal = Decimal(0, NULL, False)
    while bytescan.is_digit(at[0]) and number.thousandths < 1_000_000_000:
        number.thousandths = 10 * number.thousandths + 1000 * (at[0] - ord("0"))
        at += 1
        number.end = at
    if at[0] == ord(".") and bytescan.is_digit(at[1]):
        number.has_point = True
        weight: Count = 100
        at += 1
        while bytescan.is_digit(at[0]):
            number.thousandths += weight * (at[0] - ord("0"))
            weight //= 10
            at += 1
        number.end = at
    if bytescan.is_digit(at[0]):
        number.end = NULL
    number.thousandths *= sign
    return number


@cython.cfunc
@cython.nogil
def read_clock(at: Text) -> Count:
    """h:mm:ss, with or without the hours or a fraction of a second."""
    sign: Count = -1 if at[0] == ord("-") else 1  # some programs let a fallen flag run on
    part: Decimal = read_decimal(at + (sign < 0))
    total: int64_t = part.thousandths
    colons: Count = 0
    while part.end and part.end[0] == ord(":") and colons < 2:
        part = read_decimal(part.end + 1)
        total = 60 * total + part.thousandths
        colons += 1
    return sign * total if part.end and colons and 0 <= total <= 0x7FFFFFFF else ABSENT


@cython.cfunc
@cython.inline
@cython.nogil
def usual_clock(at: Text) -> Count:
    """Reads "h:mm:ss]" in one go, as Lichess writes it after every move. Else it gives -1."""
    digits: uint64_t = bytescan.load_eight(at) ^ bytescan.load_eight(USUAL_CLOCK)
    if (digits | digits + SIX_FOR_DIGITS) & ~DIGIT_BITS:
        return -1
    minutes: Count = 60 * (digits & 15) + 10 * (digits >> 16 & 15) + (digits >> 24 & 15)
    return 1000 * (60 * minutes + 10 * (digits >> 40 & 15) + (digits >> 48))


@cython.cfunc
@cython.nogil
def set_clock(stats: MoveStatsPtr, at: Text) -> Void:
    stats.clock_ms, stats.clock_form = usual_clock(at), ClockForm.IN_FULL
    if stats.clock_ms >= 0:
        return
    stats.clock_ms = read_clock(at)
    if stats.clock_ms == ABSENT:
        stats.clock_form = ClockForm.NO_CLOCK
    elif 0 <= stats.clock_ms < 600_000:  # no game has ten hours on the clock and counts minutes
        second: Decimal = read_decimal(read_decimal(at).end + 1)
        if not second.has_point and second.end[0] != ord(":"):
            stats.clock_form = ClockForm.TWO_PARTS


@cython.cfunc
@cython.nogil
def read_duration(at: Text, unit_ms: Count) -> Count:
    """Reads h:mm:ss, or a number of that unit."""
    number: Decimal = read_decimal(at)
    if number.end and number.end[0] == ord(":"):
        return read_clock(at)
    time: int64_t = number.thousandths * unit_ms // 1000
    return time if number.end and number.end[0] in b" ]" and 0 <= time < 2_000_000_000 else ABSENT


@cython.cfunc
@cython.nogil
def set_centipawns(stats: MoveStatsPtr, value: int64_t) -> Void:
    """ChessBase writes a mate as a large number, less the plies that it takes."""
    size: int64_t = max(value, -value)
    if size < 29_000:
        stats.eval_cp = value
    elif size <= 30_000:  # what larger numbers count down from is not documented
        stats.eval_mate = (30_000 - size + 1) // 2 * (1 if value > 0 else -1)


@cython.cfunc
@cython.nogil
def read_evaluation(at: Text, stats: MoveStatsPtr) -> Void:
    """Lichess writes pawns or #moves; ChessBase whole centipawns and a comma.

    The depth follows that comma, or in PyChess a slash.
    """
    is_mate: Flag = at[0] == ord("#")
    number: Decimal = read_decimal(at + is_mate)
    if not number.end:
        return
    stats.eval_cp = stats.eval_mate = ABSENT
    if number.end[0] in b",/" and read_decimal(number.end + 1).end:
        stats.depth = read_decimal(number.end + 1).thousandths // 1000
    if is_mate:
        stats.eval_mate = number.thousandths // 1000
    elif number.end[0] == ord(",") and not number.has_point:
        set_centipawns(stats, number.thousandths // 1000)
    else:
        stats.eval_cp = (number.thousandths + (5 if number.thousandths > 0 else -5)) // 10


@cython.cfunc
@cython.inline
@cython.nogil
def argument_of(at: Text, command: CString) -> Text:
    """NULL unless `command` stands at `at`."""
    if memcmp(at, command, strlen(command)) or not bytescan.is_space(at[strlen(command)]):
        return NULL
    at += strlen(command)
    while bytescan.is_space(at[0]):
        at += 1
    return at


@cython.cfunc
@cython.nogil
def read_profile(at: Text, plies: MoveStatsPtr, count: Count) -> Void:
    """ChessBase's [%evp first,last,...] lists an evaluation for each ply, ply 0 being the start."""
    number: Decimal = read_decimal(at)
    ply: int64_t = number.thousandths // 1000 - 1
    is_value: Flag = False
    while number.end and number.end[0] == ord(","):
        at = number.end + 1
        while bytescan.is_space(at[0]):
            at += 1
        number = read_decimal(at)
        value: int64_t = number.thousandths // 1000
        ply += is_value
        if is_value and number.end and 1 <= ply <= count and -30_000 <= value <= 30_000:
            set_centipawns(plies + ply - 1, value)
        is_value = True


@cython.cfunc
@cython.nogil
def read_record(at: Text, stats: MoveStatsPtr, sign: Count) -> Text:
    """An engine's, in pawns or as "M5" in plies. Returns its end, or NULL."""
    sign = -sign if at[0] == ord("-") else sign
    at += at[0] in b"+-"
    is_mate: Flag = at[0] == ord("M")
    number: Decimal = read_decimal(at + is_mate + (is_mate and at[1] == ord("#")))
    if number.end and is_mate:
        stats.eval_mate = sign * ((number.thousandths // 1000 + 1) // 2)
    elif number.end:
        stats.eval_cp = sign * ((number.thousandths + 5) // 10)
    return number.end


@cython.cfunc
@cython.nogil
def read_time(at: Text) -> Count:
    """Milliseconds, seconds with an s, or h:mm:ss."""
    number: Decimal = read_decimal(at)
    if not number.end or (at[0] == ord("-") and number.thousandths < -2_000_000_000):
        return ABSENT
    if number.end[0] == ord(":"):
        return read_clock(at)
    if number.end[0] == ord("s"):
        return number.thousandths if number.thousandths < 2_000_000_000 else ABSENT
    return number.thousandths // 1000


@cython.cfunc
@cython.nogil
def next_number(at: Text) -> Decimal:
    """Reads the one after a space, or a comma and a space."""
    at += at[0] == ord(",")
    return (
        read_decimal(bytescan.skip_spaces(at))
        if bytescan.is_space(at[0])
        else Decimal(0, NULL, False)
    )


@cython.cfunc
@cython.nogil
def read_match_comment(at: Text, stats: MoveStatsPtr, mover: Color) -> Void:
    """Reads "+0.31/14 0.5s", or OpenBench's "+0.57 17/28 583 363004" in ms and nodes.

    Without the time it may be another program's, from White's side.
    """
    found: MoveStats = stats[0]
    at = read_record(at, address(found), -1 if mover else 1)
    if not at:
        return
    is_openbench: Flag = at[0] != ord("/")
    depth: Decimal = next_number(at) if is_openbench else read_decimal(at + 1)
    at = depth.end
    if at and is_openbench:
        at = read_decimal(at + 1).end if at[0] == ord("/") else NULL
    if not at or not next_number(at).end:
        return
    time: Decimal = next_number(at)
    is_whole: Flag = next_number(time.end).end != NULL if is_openbench else time.end[0] == ord("s")
    time.thousandths //= 1000 if is_openbench else 1
    if is_whole and 0 <= time.thousandths < 2_000_000_000:
        found.depth, found.time_ms = depth.thousandths // 1000, time.thousandths
        stats[0] = found


@cython.cfunc
@cython.nogil
def read_fields(comment: Span, stats: MoveStatsPtr) -> Void:
    """TCEC's "d=34, mt=455, tl=31676, wv=1.38", which is from White's side."""
    depth: Count = ABSENT
    at: Text = comment.text
    while at < comment.text + comment.size:
        if not memcmp(at, b"wv=", 3):
            read_record(at + 3, stats, 1)
        elif not memcmp(at, b"tl=", 3):
            stats.clock_ms = read_time(at + 3)
        elif not memcmp(at, b"mt=", 3):
            stats.time_ms = read_time(at + 3)
        elif not memcmp(at, b"d=", 2) and read_decimal(at + 2).end:
            depth = read_decimal(at + 2).thousandths // 1000
        at = bytescan.find_byte(at, ord(","), ord("}"), ord("}"), 33) + 1
    if depth != ABSENT and max(stats.eval_cp, stats.eval_mate, stats.time_ms) != ABSENT:
        stats.depth = depth


def read_comment(comment: Span, stats: MoveStatsPtr, mover: Color) -> Void:
    comment = bytescan.trimmed(comment)
    end: Text = comment.text + comment.size
    if comment.size and comment.text[0] != ord("["):
        read_match_comment(comment.text, stats, mover)
        if memchr(comment.text, ord("="), comment.size):
            read_fields(comment, stats)
    at: Text = cast(Text, memchr(comment.text, ord("%"), comment.size))
    while at:
        if argument_of(at - 1, "[%clk"):
            set_clock(stats, argument_of(at - 1, "[%clk"))
        elif argument_of(at - 1, "[%eval"):
            read_evaluation(argument_of(at - 1, "[%eval"), stats)
        elif argument_of(at - 1, "[%emt"):
            stats.time_ms = read_duration(argument_of(at - 1, "[%emt"), 1000)
        elif argument_of(at - 1, "[%timestamp"):  # chess.com's, in tenths of a second
            stats.time_ms = read_duration(argument_of(at - 1, "[%timestamp"), 100)
        at = cast(Text, memchr(at + 1, ord("%"), end - at - 1))


@cython.cfunc
@cython.nogil
def read_first_comment(comment: Span, plies: MoveStatsPtr, count: Count) -> Void:
    index: Count
    for index in range(comment.size):
        if argument_of(comment.text + index, "[%evp"):
            read_profile(argument_of(comment.text + index, "[%evp"), plies, count)


def read_comments(records: RecordsPtr, record: GameRecordPtr, out: BufferPtr) -> MoveStatsPtr:
    """Gives an entry for each legal ply of the main line, held in `out`, as it is written."""
    count: Count = record.outcome.plies
    plies: MoveStatsPtr = cast(MoveStatsPtr, buffer.reserve(out, (count + 1) * sizeof(MoveStats)))
    ply: Count
    for ply in range(count):
        plies[ply] = no_stats()
    ply = 0
    cursor: Cursor = cursors.main_line(records, record)
    while games.has_notes(record):
        while cursors.next_note(address(cursor)):
            token: TokenPtr = cursor.token
            comment: Span = game_records.span_of(records, token.start, token.end)
            if token.kind == TokenKind.COMMENT and ply and token.start:
                read_comment(comment, plies + ply - 1, record.outcome.first_move + ply - 1 & 1)
            elif token.kind == TokenKind.COMMENT:
                read_first_comment(comment, plies, count)
        if not cursors.next_move(address(cursor)):
            break
        ply += 1
    return plies


def first_clock(records: RecordsPtr, record: GameRecordPtr) -> Count:
    """After the first written move, so it is known before replay."""
    stats: MoveStats = no_stats()
    cursor: Cursor = cursors.main_line(records, record)
    cursors.next_move(address(cursor))
    while cursors.next_note(address(cursor)):
        if cursor.token.kind == TokenKind.COMMENT:
            comment: Span = game_records.span_of(records, cursor.token.start, cursor.token.end)
            read_comment(comment, address(stats), 0)
    return stats.clock_ms
