"""Notes the findings of the game that is being replayed."""

from cython import NULL, address, cast, declare, sizeof
from cython.cimports.libc.string import memset
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.game.model import findings, records as game_records
from cython.cimports.rokade.game.model.findings import Cause, Finding, FindingPtr
from cython.cimports.rokade.game.model.tokens import Place, TokenKind, TokenPtr
from cython.cimports.rokade.replay.state import LinePtr, ReplayPtr

from rokade import limits

MOST_FINDINGS = declare(Count, limits.MAX_DIAGNOSTICS)


def is_swamped(replay: ReplayPtr) -> Flag:
    return replay.record.finding_count > MOST_FINDINGS


def note(replay: ReplayPtr, cause: Cause, start: Place, end: Place, detail: Count) -> FindingPtr:
    """NULL if the finding is left unsaid."""
    if replay.rules.ignored[cast(Count, cause)] or is_swamped(replay):
        return NULL
    if replay.record.finding_count == MOST_FINDINGS:
        cause = Cause.LIMIT_DIAGNOSTICS
    finding: FindingPtr = cast(
        FindingPtr, buffer.extend(address(replay.records.findings), sizeof(Finding))
    )
    memset(finding, 0, sizeof(Finding))
    finding.cause, finding.start, finding.end, finding.detail = cause, start, end, detail
    replay.record.finding_count += 1
    replay.errors += findings.is_error(cause) or replay.rules.strict
    return finding


def note_tag(replay: ReplayPtr, cause: Cause, known: Count, detail: Count) -> Void:
    value: Span = game_records.tag_value(replay.records, replay.record, known)
    start: Place = value.text - replay.records.text
    if value.size and start < replay.records.size:
        note(replay, cause, start, start + value.size, detail)
    else:
        note(replay, cause, replay.record.start, replay.record.start, detail)


def note_result(replay: ReplayPtr, cause: Cause, detail: Count) -> Void:
    note(replay, cause, replay.record.moves_end, replay.record.result_end, detail)


def note_token(
    replay: ReplayPtr, cause: Cause, line: LinePtr, token: TokenPtr, detail: Count
) -> FindingPtr:
    """`line` stands before the token's move."""
    finding: FindingPtr = note(replay, cause, token.start, token.end, detail)
    if finding:
        finding.position = line.position
        finding.ply = line.ply + 1
        finding.numbered_ply = 2 * line.position.fullmove_number + line.position.turn
        finding.move = token.move
        if token.kind in (TokenKind.MOVE, TokenKind.BROKEN):
            finding.written = token.written
    return finding
