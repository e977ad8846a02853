"""Notes the findings of the game that is being replayed."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Count, Flag, Void, extend
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game.findings import LIMIT_DIAGNOSTICS, Finding, FindingPtr, is_error
from cython.cimports.rokade.game.records import tag_value
from cython.cimports.rokade.game.tokens import MOVE_TOKEN, Place, TokenPtr
from cython.cimports.rokade.replay.state import LinePtr, ReplayPtr

from rokade import limits

MOST_FINDINGS = cython.declare(Count, limits.MAX_DIAGNOSTICS)


def is_swamped(replay: ReplayPtr) -> Flag:
    return replay.score.finding_count > MOST_FINDINGS


def note(replay: ReplayPtr, cause: Count, start: Place, end: Place, detail: Count) -> FindingPtr:
    """NULL if the finding is left unsaid."""
    if replay.rules.ignored[cause] or is_swamped(replay):
        return cython.NULL
    if replay.score.finding_count == MOST_FINDINGS:
        cause = LIMIT_DIAGNOSTICS
    finding: FindingPtr = cython.cast(
        FindingPtr, extend(cython.address(replay.records.findings), cython.sizeof(Finding))
    )
    memset(finding, 0, cython.sizeof(Finding))
    finding.cause, finding.start, finding.end, finding.detail = cause, start, end, detail
    replay.score.finding_count += 1
    replay.errors += is_error(cause) or replay.rules.strict
    return finding


def note_tag(replay: ReplayPtr, cause: Count, known: Count, detail: Count) -> Void:
    value: Span = tag_value(replay.records, replay.score, known)
    start: Place = value.text - replay.records.text
    if value.size and start < replay.records.size:
        note(replay, cause, start, start + value.size, detail)
    else:
        note(replay, cause, replay.score.start, replay.score.start, detail)


def note_token(
    replay: ReplayPtr, cause: Count, line: LinePtr, token: TokenPtr, detail: Count
) -> FindingPtr:
    """`line` stands before the token's move."""
    finding: FindingPtr = note(replay, cause, token.start, token.end, detail)
    if finding:
        finding.position = line.position
        finding.ply = line.ply + 1
        finding.numbered_ply = 2 * line.position.fullmove_number + line.position.turn
        finding.move = token.move
        if token.kind == MOVE_TOKEN:
            finding.written = token.written
    return finding
