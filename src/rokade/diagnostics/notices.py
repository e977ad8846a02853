"""Turns the faults of a batch into notices, each with its place and its message."""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade.buffer import Flag, Object
from cython.cimports.rokade.bytescan import is_line_end
from cython.cimports.rokade.engine.snapshot import snapshot_of
from cython.cimports.rokade.engine.types import NULL_MOVE, Count, destination_of, origin_of
from cython.cimports.rokade.notation.written import unpack
from cython.cimports.rokade.reading.findings import (
    AMBIGUOUS_DATE,
    AMBIGUOUS_MOVE,
    BAD_TAG,
    ILLEGAL_MOVE,
    LIMIT_DIAGNOSTICS,
    MIXED_LANGUAGE,
    NOT_STALEMATE,
    RESULT_AGAINST_BOARD,
    STRAY_BRACKET,
    UNCLOSED_COMMENT,
    UNCLOSED_VARIATION,
    UNKNOWN_WORD,
    UNSUPPORTED_VARIANT,
    WIN_WITHOUT_MATERIAL,
    is_error,
)
from cython.cimports.rokade.reading.records import (
    FaultPtr,
    Place,
    RecordsPtr,
    ScorePtr,
    TokenPtr,
    fault_at,
    first_token,
    is_reported,
    score_at,
    score_count,
    span_of,
)
from cython.cimports.rokade.reading.scanner import records_in
from cython.cimports.rokade.reading.text import (
    Location,
    block_start,
    encoding_name,
    move_to,
    text_of,
)

from rokade.diagnostics.diagnostic import Diagnostic, Notice, Picture
from rokade.diagnostics.explain import explain_on_board, explain_plainly
from rokade.diagnostics.messages import Messages
from rokade.notation.languages import LANGUAGES
from rokade.reading.findings import FINDINGS
from rokade.reading.scanner import Batch

LONGEST_TOKEN = 60
WINDOW = 160  # bytes of the source line on either side of the token
ROWS = list(LANGUAGES.values())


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

    def notices(self, batch: Batch) -> list[Notice]:
        records: RecordsPtr = records_in(batch)
        notices: list[Notice] = []
        source = batch.block.source
        location: Location = block_start(records)
        index: Count
        for index in range(score_count(records) if records.faults.size else 0):
            score: ScorePtr = score_at(records, index)
            if not score.fault_count or not is_reported(score):
                continue
            move_to(records, cython.address(location), score.start)
            within: Location = location
            number: Count
            for number in range(score.fault_count):
                fault: FaultPtr = fault_at(records, score, number)
                if fault.start < within.place:
                    within = location
                move_to(records, cython.address(within), fault.start)
                diagnostic, picture = self.describe(records, score, fault, within)
                notices.append(
                    tuple.__new__(Notice, (source, records.first_game + index, diagnostic, picture))
                )
            location = within
        return notices

    @cython.cfunc
    def describe(
        self, records: RecordsPtr, score: ScorePtr, fault: FaultPtr, location: Location
    ) -> Object:
        token = text_of(
            records,
            score,
            span_of(records, fault.start, min(fault.end, fault.start + 4 * LONGEST_TOKEN)),
        )
        if len(token) > LONGEST_TOKEN:
            token = token[: LONGEST_TOKEN - 1] + "…"
        reason, message, squares, suggestions = self.explanation(records, score, fault, token)
        if fault.ply and names_a_move(fault.finding):
            dots = "..." if fault.half_moves & 1 else "."
            message = f"{fault.half_moves >> 1}{dots} {token}: {message}"
        column: int64_t = location.column
        if location.trailing and encoding_name(records, score) == "utf-8":
            column -= location.trailing
        severity = "error" if is_error(fault.finding) else "warning"
        code = FINDINGS[fault.finding][0]
        values = (
            severity,
            code,
            reason,
            location.line,
            column,
            fault.ply or None,
            token or None,
            message,
            suggestions,
        )
        picture = picture_of(records, score, fault, squares) if self.with_pictures else None
        return tuple.__new__(Diagnostic, values), picture

    @cython.cfunc
    def explanation(
        self, records: RecordsPtr, score: ScorePtr, fault: FaultPtr, token: str
    ) -> Object:
        language = ROWS[score.outcome.language]
        reason = FINDINGS[fault.finding][1]
        if fault.finding in (ILLEGAL_MOVE, AMBIGUOUS_MOVE, MIXED_LANGUAGE, UNKNOWN_WORD):
            other = None
            if fault.finding == MIXED_LANGUAGE and fault.detail >= 0:
                native: TokenPtr = first_token(records, score) + fault.detail
                other = text_of(records, score, span_of(records, native.start, native.end))
            position = snapshot_of(cython.address(fault.position))
            return explain_on_board(
                reason,
                token,
                position,
                unpack(cython.address(fault.written)),
                language,
                other,
                self.say,
            )
        if fault.finding not in (UNSUPPORTED_VARIANT, AMBIGUOUS_DATE):
            token = ""
        key = (fault.finding, fault.detail, token, score.outcome.language, score.outcome.result)
        found = self.known.get(key)
        if found is None:
            if len(self.known) > 10_000:
                self.known.clear()
            found = explain_plainly(
                reason, fault.detail, token, language, score.outcome.result, self.say
            )
            self.known[key] = found
        return found


@cython.cfunc
def names_a_move(finding: Count) -> Flag:
    return finding not in (
        BAD_TAG,
        STRAY_BRACKET,
        UNCLOSED_COMMENT,
        UNCLOSED_VARIATION,
        LIMIT_DIAGNOSTICS,
    )


@cython.cfunc
def picture_of(records: RecordsPtr, score: ScorePtr, fault: FaultPtr, squares: Object) -> Object:
    start: Place = fault.start
    while start > max(score.start, fault.start - WINDOW) and not is_line_end(
        records.text[start - 1]
    ):
        start -= 1
    end: Place = fault.start
    while end < min(score.end, fault.start + 2 * WINDOW) and not is_line_end(records.text[end]):
        end += 1
    middle: Place = min(fault.end, end)
    position = (
        snapshot_of(cython.address(fault.position))
        if fault.ply and names_a_move(fault.finding)
        else None
    )
    if score.outcome.has_position and fault.finding in (
        RESULT_AGAINST_BOARD,
        NOT_STALEMATE,
        WIN_WITHOUT_MATERIAL,
    ):
        position = snapshot_of(cython.address(score.outcome.position))
    if fault.move and not fault.move & NULL_MOVE:
        squares = (origin_of(fault.move), destination_of(fault.move))
    return Picture(
        text_of(records, score, span_of(records, start, fault.start)),
        text_of(records, score, span_of(records, fault.start, middle)),
        text_of(records, score, span_of(records, middle, end)),
        position,
        squares,
    )
