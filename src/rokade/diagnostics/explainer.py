"""Turns the findings of a batch into diagnostics, each with its place and its message."""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Flag, Object
from cython.cimports.rokade.bytescan import is_line_end
from cython.cimports.rokade.diagnostics.explainer import (
    LONGEST_TOKEN,
    FindingCursor,
    FindingCursorPtr,
)
from cython.cimports.rokade.engine.played import NULL_MOVE, destination_of, origin_of
from cython.cimports.rokade.engine.snapshot import snapshot_of
from cython.cimports.rokade.game.batch import records_in
from cython.cimports.rokade.game.cursor import main_line
from cython.cimports.rokade.game.findings import (
    AMBIGUOUS_DATE,
    AMBIGUOUS_MOVE,
    BAD_TAG,
    ILLEGAL_MOVE,
    LIMIT_DIAGNOSTICS,
    LONE_LETTER,
    MIXED_LANGUAGE,
    NOT_STALEMATE,
    RESULT_AGAINST_BOARD,
    STRAY_BRACKET,
    UNCLOSED_COMMENT,
    UNCLOSED_VARIATION,
    UNKNOWN_WORD,
    UNSUPPORTED_VARIANT,
    WIN_WITHOUT_MATERIAL,
    FindingPtr,
    is_error,
)
from cython.cimports.rokade.game.outcomes import OutcomePtr
from cython.cimports.rokade.game.records import (
    RecordsPtr,
    finding_at,
    score_at,
    score_count,
    span_of,
)
from cython.cimports.rokade.game.scores import ScorePtr, is_reported
from cython.cimports.rokade.game.text import block_start, encoding_name, move_to, text_of
from cython.cimports.rokade.game.tokens import Place, TokenPtr
from cython.cimports.rokade.notation.written import unpack

from rokade.diagnostics.diagnostic import Diagnostic, Picture, PlacedDiagnostic
from rokade.diagnostics.explain import explain_on_board, explain_plainly, move_number
from rokade.diagnostics.messages import Messages
from rokade.game.batch import Batch
from rokade.game.findings import CAUSES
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
        cursor: FindingCursor = findings_of(records_in(batch))
        while next_finding(cython.address(cursor)):
            diagnostics.append(diagnostic_of(cython.address(cursor), source, self))
        return diagnostics

    @cython.cfunc
    def explanation(self, cursor: FindingCursorPtr, token: str) -> Object:
        finding: FindingPtr = cursor.finding
        if needs_the_board(finding):
            return board_explanation(cursor, token, self.say)
        if has_stock_message(finding):
            token = ""
        outcome: OutcomePtr = cython.address(cursor.score.outcome)
        key = (finding.cause, finding.detail, token, outcome.language, outcome.result)
        found = self.known.get(key)
        if found is None:
            if len(self.known) > 10_000:
                self.known.clear()
            found = self.known[key] = plain_explanation(cursor, token, self.say)
        return found


def findings_of(records: RecordsPtr) -> FindingCursor:
    cursor = cython.declare(FindingCursor)
    memset(cython.address(cursor), 0, cython.sizeof(FindingCursor))
    cursor.records = records
    cursor.location = block_start(records)
    return cursor


def next_finding(cursor: FindingCursorPtr) -> Flag:
    """False when there are no more."""
    records: RecordsPtr = cursor.records
    while records.findings.size and cursor.game < score_count(records):
        cursor.score = score_at(records, cursor.game)
        if cursor.seen == cursor.score.finding_count or not is_reported(cursor.score):
            cursor.game, cursor.seen = cursor.game + 1, 0
            continue
        if not cursor.seen:
            move_to(records, cython.address(cursor.location), cursor.score.start)
            cursor.game_start = cursor.location
        cursor.finding = finding_at(records, cursor.score, cursor.seen)
        cursor.seen += 1
        if cursor.finding.start < cursor.location.place:
            cursor.location = cursor.game_start
        move_to(records, cython.address(cursor.location), cursor.finding.start)
        return True
    return False


def column_of(cursor: FindingCursorPtr) -> int64_t:
    if cursor.location.trailing and encoding_name(cursor.records, cursor.score) == "utf-8":
        return cursor.location.column - cursor.location.trailing
    return cursor.location.column


def names_a_move(finding: FindingPtr) -> Flag:
    return finding.ply != 0 and finding.cause not in (
        BAD_TAG,
        STRAY_BRACKET,
        UNCLOSED_COMMENT,
        UNCLOSED_VARIATION,
        LIMIT_DIAGNOSTICS,
    )


@cython.cfunc
def needs_the_board(finding: FindingPtr) -> Flag:
    return finding.cause in (ILLEGAL_MOVE, AMBIGUOUS_MOVE, MIXED_LANGUAGE, UNKNOWN_WORD)


def has_stock_message(finding: FindingPtr) -> Flag:
    """One that follows from the cause, its detail, and the game's language and result."""
    return not needs_the_board(finding) and finding.cause not in (
        UNSUPPORTED_VARIANT,
        AMBIGUOUS_DATE,
        LONE_LETTER,
    )


def plain_explanation(cursor: FindingCursorPtr, token: str, say: Object) -> Object:
    outcome: OutcomePtr = cython.address(cursor.score.outcome)
    reason = CAUSES[cursor.finding.cause][1]
    return explain_plainly(
        reason, cursor.finding.detail, token, LANGUAGE_ROWS[outcome.language], outcome.result, say
    )


@cython.cfunc
def board_explanation(cursor: FindingCursorPtr, token: str, say: Object) -> Object:
    finding: FindingPtr = cursor.finding
    other = None
    if finding.cause == MIXED_LANGUAGE and finding.detail >= 0:
        native: TokenPtr = main_line(cursor.records, cursor.score).following + finding.detail
        other = text_of(
            cursor.records, cursor.score, span_of(cursor.records, native.start, native.end)
        )
    return explain_on_board(
        CAUSES[finding.cause][1],
        token,
        snapshot_of(cython.address(finding.position)),
        unpack(cython.address(finding.written)),
        LANGUAGE_ROWS[cursor.score.outcome.language],
        other,
        say,
    )


def diagnostic_of(cursor: FindingCursorPtr, source: str, explainer: Object) -> Object:
    own: Explainer = explainer
    records: RecordsPtr = cursor.records
    finding: FindingPtr = cursor.finding
    end: Place = min(finding.end, finding.start + 4 * LONGEST_TOKEN)
    token = text_of(records, cursor.score, span_of(records, finding.start, end))
    if len(token) > LONGEST_TOKEN:
        token = token[: LONGEST_TOKEN - 1] + "…"
    reason, message, squares, suggestions = own.explanation(cursor, token)
    if names_a_move(finding):
        message = f"{move_number(finding.numbered_ply)} {token}: {message}"
    values = (
        "error" if is_error(finding.cause) else "warning",
        CAUSES[finding.cause][0],
        reason,
        cursor.location.line,
        column_of(cursor),
        finding.ply or None,
        token or None,
        message,
        suggestions,
    )
    picture = picture_of(records, cursor.score, finding, squares) if own.with_pictures else None
    return tuple.__new__(
        PlacedDiagnostic,
        (source, records.first_game + cursor.game, tuple.__new__(Diagnostic, values), picture),
    )


@cython.cfunc
def picture_of(
    records: RecordsPtr, score: ScorePtr, finding: FindingPtr, squares: Object
) -> Object:
    start: Place = finding.start
    while start > max(score.start, finding.start - WINDOW) and not is_line_end(
        records.text[start - 1]
    ):
        start -= 1
    end: Place = finding.start
    while end < min(score.end, finding.start + 2 * WINDOW) and not is_line_end(records.text[end]):
        end += 1
    middle: Place = min(finding.end, end)
    position = snapshot_of(cython.address(finding.position)) if names_a_move(finding) else None
    if score.outcome.has_position and finding.cause in (
        RESULT_AGAINST_BOARD,
        NOT_STALEMATE,
        WIN_WITHOUT_MATERIAL,
    ):
        position = snapshot_of(cython.address(score.outcome.position))
    if finding.move and not finding.move & NULL_MOVE:
        squares = (origin_of(finding.move), destination_of(finding.move))
    return Picture(
        text_of(records, score, span_of(records, start, finding.start)),
        text_of(records, score, span_of(records, finding.start, middle)),
        text_of(records, score, span_of(records, middle, end)),
        position,
        squares,
    )
