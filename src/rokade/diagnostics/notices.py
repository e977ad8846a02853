"""Turns the faults of a batch into notices, each with its place and its message."""

import cython
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import Flag, Object
from cython.cimports.rokade.bytescan import is_line_end
from cython.cimports.rokade.diagnostics.notices import LONGEST_TOKEN, Tour, TourPtr
from cython.cimports.rokade.engine.snapshot import snapshot_of
from cython.cimports.rokade.engine.types import NULL_MOVE, destination_of, origin_of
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
    OutcomePtr,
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
    block_start,
    encoding_name,
    move_to,
    text_of,
)

from rokade.diagnostics.diagnostic import Diagnostic, Notice, Picture
from rokade.diagnostics.explain import explain_on_board, explain_plainly, move_number
from rokade.diagnostics.messages import Messages
from rokade.notation.languages import LANGUAGES
from rokade.reading.findings import FINDINGS
from rokade.reading.scanner import Batch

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
        notices: list[Notice] = []
        source = batch.block.source
        tour: Tour = tour_of(records_in(batch))
        while next_fault(cython.address(tour)):
            notices.append(notice_of(cython.address(tour), source, self))
        return notices

    @cython.cfunc
    def explanation(self, tour: TourPtr, token: str) -> Object:
        fault: FaultPtr = tour.fault
        if needs_the_board(fault):
            return board_explanation(tour, token, self.say)
        if has_stock_message(fault):
            token = ""
        outcome: OutcomePtr = cython.address(tour.score.outcome)
        key = (fault.finding, fault.detail, token, outcome.language, outcome.result)
        found = self.known.get(key)
        if found is None:
            if len(self.known) > 10_000:
                self.known.clear()
            found = self.known[key] = plain_explanation(tour, token, self.say)
        return found


def tour_of(records: RecordsPtr) -> Tour:
    tour = cython.declare(Tour)
    memset(cython.address(tour), 0, cython.sizeof(Tour))
    tour.records = records
    tour.location = block_start(records)
    return tour


def next_fault(tour: TourPtr) -> Flag:
    """False when there are no more."""
    records: RecordsPtr = tour.records
    while records.faults.size and tour.game < score_count(records):
        tour.score = score_at(records, tour.game)
        if tour.seen == tour.score.fault_count or not is_reported(tour.score):
            tour.game, tour.seen = tour.game + 1, 0
            continue
        if not tour.seen:
            move_to(records, cython.address(tour.location), tour.score.start)
            tour.game_start = tour.location
        tour.fault = fault_at(records, tour.score, tour.seen)
        tour.seen += 1
        if tour.fault.start < tour.location.place:
            tour.location = tour.game_start
        move_to(records, cython.address(tour.location), tour.fault.start)
        return True
    return False


def column_of(tour: TourPtr) -> int64_t:
    if tour.location.trailing and encoding_name(tour.records, tour.score) == "utf-8":
        return tour.location.column - tour.location.trailing
    return tour.location.column


def names_a_move(fault: FaultPtr) -> Flag:
    return fault.ply != 0 and fault.finding not in (
        BAD_TAG,
        STRAY_BRACKET,
        UNCLOSED_COMMENT,
        UNCLOSED_VARIATION,
        LIMIT_DIAGNOSTICS,
    )


@cython.cfunc
def needs_the_board(fault: FaultPtr) -> Flag:
    return fault.finding in (ILLEGAL_MOVE, AMBIGUOUS_MOVE, MIXED_LANGUAGE, UNKNOWN_WORD)


def has_stock_message(fault: FaultPtr) -> Flag:
    """One that follows from the finding, its detail, and the game's language and result."""
    return not needs_the_board(fault) and fault.finding not in (UNSUPPORTED_VARIANT, AMBIGUOUS_DATE)


def plain_explanation(tour: TourPtr, token: str, say: Object) -> Object:
    outcome: OutcomePtr = cython.address(tour.score.outcome)
    reason = FINDINGS[tour.fault.finding][1]
    return explain_plainly(
        reason, tour.fault.detail, token, ROWS[outcome.language], outcome.result, say
    )


@cython.cfunc
def board_explanation(tour: TourPtr, token: str, say: Object) -> Object:
    fault: FaultPtr = tour.fault
    other = None
    if fault.finding == MIXED_LANGUAGE and fault.detail >= 0:
        native: TokenPtr = first_token(tour.records, tour.score) + fault.detail
        other = text_of(tour.records, tour.score, span_of(tour.records, native.start, native.end))
    return explain_on_board(
        FINDINGS[fault.finding][1],
        token,
        snapshot_of(cython.address(fault.position)),
        unpack(cython.address(fault.written)),
        ROWS[tour.score.outcome.language],
        other,
        say,
    )


def notice_of(tour: TourPtr, source: str, explainer: Object) -> Object:
    own: Explainer = explainer
    records: RecordsPtr = tour.records
    fault: FaultPtr = tour.fault
    end: Place = min(fault.end, fault.start + 4 * LONGEST_TOKEN)
    token = text_of(records, tour.score, span_of(records, fault.start, end))
    if len(token) > LONGEST_TOKEN:
        token = token[: LONGEST_TOKEN - 1] + "…"
    reason, message, squares, suggestions = own.explanation(tour, token)
    if names_a_move(fault):
        message = f"{move_number(fault.half_moves)} {token}: {message}"
    values = (
        "error" if is_error(fault.finding) else "warning",
        FINDINGS[fault.finding][0],
        reason,
        tour.location.line,
        column_of(tour),
        fault.ply or None,
        token or None,
        message,
        suggestions,
    )
    picture = picture_of(records, tour.score, fault, squares) if own.with_pictures else None
    return tuple.__new__(
        Notice, (source, records.first_game + tour.game, tuple.__new__(Diagnostic, values), picture)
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
    position = snapshot_of(cython.address(fault.position)) if names_a_move(fault) else None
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
