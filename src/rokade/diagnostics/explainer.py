"""Turns the findings of a batch into diagnostics, each with its place and its message."""

import cython
from cython import address, declare, sizeof
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Object
from cython.cimports.rokade.diagnostics.explainer import (
    LONGEST_TOKEN,
    FindingCursor,
    FindingCursorPtr,
)
from cython.cimports.rokade.engine import move_bits, snapshot as snapshots
from cython.cimports.rokade.engine.move_bits import MoveBits
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    findings,
    games,
    records as game_records,
    text as game_text,
)
from cython.cimports.rokade.game.model.findings import Cause, FindingPtr
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.outcomes import OutcomePtr
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tokens import Place, TokenPtr
from cython.cimports.rokade.notation import packed_move as packed_moves

from rokade.diagnostics.diagnostic import Diagnostic, Picture, PlacedDiagnostic
from rokade.diagnostics.explain import explain_mate, explain_on_board, explain_plainly, move_number
from rokade.diagnostics.messages import Messages
from rokade.game.model.batch import Batch
from rokade.game.model.findings import CAUSES
from rokade.notation.languages import LANGUAGE_ROWS

WINDOW = 160  # bytes of the source line on either side of the token


@cython.final
@cython.cclass
class Explainer:
    say: Object
    with_pictures: Flag
    known: Object

    def __init__(self, say: Messages, with_pictures: bool = False) -> None:
        self.say = say
        self.with_pictures = with_pictures
        # A file with a warning in every game repeats a few messages, so they are kept.
        self.known = {}

    def diagnostics(self, batch: Batch) -> list[PlacedDiagnostic]:
        diagnostics: list[PlacedDiagnostic] = []
        source = batch.block.source
        cursor: FindingCursor = findings_of(batches.records_in(batch))
        while next_finding(address(cursor)):
            diagnostics.append(diagnostic_of(address(cursor), source, self))
        return diagnostics

    @cython.cfunc
    def explanation(self, cursor: FindingCursorPtr, token: str) -> Object:
        finding: FindingPtr = cursor.finding
        outcome: OutcomePtr = address(cursor.record.outcome)
        if finding.cause == Cause.DRAW_WITH_MATERIAL:
            last = snapshots.snapshot_of(address(outcome.position))
            return explain_mate(last, finding.detail, LANGUAGE_ROWS[outcome.language], self.say)
        if needs_the_board(finding):
            return board_explanation(cursor, token, self.say)
        if has_stock_message(finding):
            token = ""
        key = (finding.cause, finding.detail, token, language_of(cursor).code, outcome.result)
        found = self.known.get(key)
        if found is None:
            if len(self.known) > 10_000:
                self.known.clear()
            found = self.known[key] = plain_explanation(cursor, token, self.say)
        return found


def findings_of(records: RecordsPtr) -> FindingCursor:
    cursor = declare(FindingCursor)
    memset(address(cursor), 0, sizeof(FindingCursor))
    cursor.records = records
    cursor.location = game_text.block_start(records)
    return cursor


def next_finding(cursor: FindingCursorPtr) -> Flag:
    """False when there are no more."""
    records: RecordsPtr = cursor.records
    while records.findings.size and cursor.game < game_records.game_count(records):
        cursor.record = game_records.record_at(records, cursor.game)
        if cursor.seen == cursor.record.finding_count or not games.is_reported(cursor.record):
            cursor.game, cursor.seen = cursor.game + 1, 0
            continue
        if not cursor.seen:
            game_text.move_to(records, address(cursor.location), cursor.record.start)
            cursor.game_start = cursor.location
        cursor.finding = game_records.finding_at(records, cursor.record, cursor.seen)
        cursor.seen += 1
        if cursor.finding.start < cursor.location.place:
            cursor.location = cursor.game_start
        game_text.move_to(records, address(cursor.location), cursor.finding.start)
        return True
    return False


def column_of(cursor: FindingCursorPtr) -> int64_t:
    return cursor.location.column - cursor.location.trailing


def names_a_move(finding: FindingPtr) -> Flag:
    return finding.ply != 0 and finding.cause not in (
        Cause.BAD_TAG,
        Cause.STRAY_BRACKET,
        Cause.NOT_JSON,
        Cause.BAD_ROW,
        Cause.FORMULA_WITHOUT_VALUE,
        Cause.CELL_CUT_SHORT,
        Cause.NO_START_POSITION,
        Cause.UNCLOSED_COMMENT,
        Cause.UNCLOSED_VARIATION,
        Cause.NOT_KEPT,
        Cause.UNCLEAR_LANGUAGE,
        Cause.LIMIT_DIAGNOSTICS,
    )


@cython.cfunc
def needs_the_board(finding: FindingPtr) -> Flag:
    return finding.ply != 0 and finding.cause in (
        Cause.ILLEGAL_MOVE,
        Cause.AMBIGUOUS_MOVE,
        Cause.MIXED_LANGUAGE,
        Cause.UNKNOWN_WORD,
    )


def has_stock_message(finding: FindingPtr) -> Flag:
    """One that follows from the cause, its detail, and the game's language and result."""
    return not needs_the_board(finding) and finding.cause not in (
        Cause.UNSUPPORTED_VARIANT,
        Cause.AMBIGUOUS_DATE,
        Cause.UNKNOWN_RESULT,
        Cause.LONE_LETTER,
        Cause.DRAW_WITH_MATERIAL,
    )


@cython.cfunc
def language_of(cursor: FindingCursorPtr) -> Object:
    row: Count = cursor.finding.language
    return LANGUAGE_ROWS[row - 1 if row else cursor.record.outcome.language]


def plain_explanation(cursor: FindingCursorPtr, token: str, say: Object) -> Object:
    outcome: OutcomePtr = address(cursor.record.outcome)
    reason = CAUSES[cursor.finding.cause][1]
    return explain_plainly(
        reason, cursor.finding.detail, token, language_of(cursor), outcome.result, say
    )


@cython.cfunc
def board_explanation(cursor: FindingCursorPtr, token: str, say: Object) -> Object:
    finding: FindingPtr = cursor.finding
    other = None
    if finding.cause == Cause.MIXED_LANGUAGE and finding.detail >= 0:
        native: TokenPtr = (
            cursors.main_line(cursor.records, cursor.record).following + finding.detail
        )
        other = game_text.text_of(
            game_records.span_of(cursor.records, native.start, native.end),
        )
    return explain_on_board(
        CAUSES[finding.cause][1],
        token,
        snapshots.snapshot_of(address(finding.position)),
        packed_moves.unpack(address(finding.written)),
        language_of(cursor),
        other,
        say,
    )


def diagnostic_of(cursor: FindingCursorPtr, source: str, explainer: Object) -> Object:
    typed: Explainer = explainer
    records: RecordsPtr = cursor.records
    finding: FindingPtr = cursor.finding
    end: Place = min(finding.end, finding.start + 4 * LONGEST_TOKEN)
    token = game_text.text_of(game_records.span_of(records, finding.start, end))
    if len(token) > LONGEST_TOKEN:
        token = token[: LONGEST_TOKEN - 1] + "…"
    reason, message, squares, suggestions = typed.explanation(cursor, token)
    if names_a_move(finding):
        message = f"{move_number(finding.numbered_ply)} {token}: {message}"
    values = (
        "error" if findings.is_error(finding.cause) else "warning",
        CAUSES[finding.cause][0],
        reason,
        cursor.location.line,
        column_of(cursor),
        finding.ply or None,
        token or None,
        message,
        suggestions,
    )
    picture = picture_of(records, cursor.record, finding, squares) if typed.with_pictures else None
    return tuple.__new__(
        PlacedDiagnostic,
        (source, records.first_game + cursor.game, tuple.__new__(Diagnostic, values), picture),
    )


@cython.cfunc
def picture_of(
    records: RecordsPtr, record: GameRecordPtr, finding: FindingPtr, squares: Object
) -> Object:
    start: Place = finding.start
    while start > max(record.start, finding.start - WINDOW) and not bytescan.is_line_end(
        records.text[start - 1]
    ):
        start -= 1
    end: Place = finding.start
    while end < min(record.end, finding.start + 2 * WINDOW) and not bytescan.is_line_end(
        records.text[end]
    ):
        end += 1
    middle: Place = min(finding.end, end)
    position = snapshots.snapshot_of(address(finding.position)) if names_a_move(finding) else None
    if record.outcome.has_position and finding.cause in (
        Cause.RESULT_AGAINST_BOARD,
        Cause.NOT_STALEMATE,
        Cause.WIN_WITHOUT_MATERIAL,
        Cause.RESIGNED_TO_NOTHING,
        Cause.DRAW_WITH_MATERIAL,
    ):
        position = snapshots.snapshot_of(address(record.outcome.position))
    if finding.move and not finding.move & MoveBits.NULL_MOVE:
        squares = (move_bits.origin_of(finding.move), move_bits.destination_of(finding.move))
    return Picture(
        game_text.text_of(game_records.span_of(records, start, finding.start)),
        game_text.text_of(game_records.span_of(records, finding.start, middle)),
        game_text.text_of(game_records.span_of(records, middle, end)),
        position,
        squares,
        (finding.start, finding.end),
    )
