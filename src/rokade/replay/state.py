"""Notes the faults of the game that is being replayed."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Flag, Void, extend
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine.types import Count, bit
from cython.cimports.rokade.reading.findings import LIMIT_DIAGNOSTICS, is_error
from cython.cimports.rokade.reading.records import (
    MOVE_TOKEN,
    Fault,
    FaultPtr,
    Place,
    TokenPtr,
    tag_value,
)
from cython.cimports.rokade.replay.state import LinePtr, ReplayPtr

from rokade import limits

MOST_FAULTS = cython.declare(Count, limits.MAX_DIAGNOSTICS)


def is_swamped(replay: ReplayPtr) -> Flag:
    return replay.score.fault_count > MOST_FAULTS


def note(replay: ReplayPtr, finding: Count, start: Place, end: Place, detail: Count) -> FaultPtr:
    """NULL if the fault is left unsaid."""
    if replay.rules.ignored & bit(finding) or is_swamped(replay):
        return cython.NULL
    if replay.score.fault_count == MOST_FAULTS:
        finding = LIMIT_DIAGNOSTICS
    fault: FaultPtr = cython.cast(
        FaultPtr, extend(cython.address(replay.records.faults), cython.sizeof(Fault))
    )
    memset(fault, 0, cython.sizeof(Fault))
    fault.finding, fault.start, fault.end, fault.detail = finding, start, end, detail
    replay.score.fault_count += 1
    replay.errors += is_error(finding) or replay.rules.strict
    return fault


def note_tag(replay: ReplayPtr, finding: Count, known: Count, detail: Count) -> Void:
    value: Span = tag_value(replay.records, replay.score, known)
    start: Place = value.text - replay.records.text if value.size else replay.score.start
    note(replay, finding, start, start + value.size, detail)


def note_token(
    replay: ReplayPtr, finding: Count, line: LinePtr, token: TokenPtr, detail: Count
) -> FaultPtr:
    """`line` stands before the token's move."""
    fault: FaultPtr = note(replay, finding, token.start, token.end, detail)
    if fault:
        fault.position = line.position
        fault.ply = line.ply + 1
        fault.half_moves = 2 * line.position.fullmove_number + line.position.turn
        fault.move = token.move
        if token.kind == MOVE_TOKEN:
            fault.written = token.written
    return fault
