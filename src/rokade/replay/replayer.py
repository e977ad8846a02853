"""Replays the games of a batch, each from its start position to its result."""

from collections.abc import Collection

import cython
from cython import address, cast, declare, sizeof
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Count, Flag, Text, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.engine import bitboards, endings
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.fen import FenProblem
from cython.cimports.rokade.engine.mating import Effort
from cython.cimports.rokade.engine.move_bits import NO_MOVE
from cython.cimports.rokade.game.headers import dates, start as starts, tags
from cython.cimports.rokade.game.headers.tags import OTHER_VARIANT
from cython.cimports.rokade.game.model import (
    batch as batches,
    cursor as cursors,
    findings as game_findings,
    records as game_records,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.findings import Cause, Finding, FindingPtr
from cython.cimports.rokade.game.model.games import GameRecord, GameRecordPtr, Verdict
from cython.cimports.rokade.game.model.outcomes import OutcomePtr, Result, Validity
from cython.cimports.rokade.game.model.records import RecordsPtr
from cython.cimports.rokade.game.model.tag_names import KnownTag
from cython.cimports.rokade.notation import letterings
from cython.cimports.rokade.notation.letterings import (
    ANY_LANGUAGE,
    DUTCH,
    ENGLISH,
    LETTERINGS,
    MAX_LANGUAGES,
    Languages,
)
from cython.cimports.rokade.notation.packed_move import Letters
from cython.cimports.rokade.replay import (
    language as languages,
    lines,
    milestones,
    result as results,
    rulings,
    state,
)
from cython.cimports.rokade.replay.state import Line, Replay, ReplayPtr

from rokade.game.model.batch import Batch
from rokade.game.model.findings import CAUSES
from rokade.notation.languages import LANGUAGE_CODES

HIGHEST_RATING = declare(Count, 4500)  # engines pass 4000 on some lists


@cython.cfunc
@cython.nogil
def play_game(replay: ReplayPtr, start: PositionPtr, language: Count) -> Void:
    """With `ANY_LANGUAGE` no move is read."""
    outcome: OutcomePtr = address(replay.record.outcome)
    line = declare(Line)
    line.position = start[0]
    line.ply = line.depth = line.renumbered = 0
    outcome.first_threefold_ply = outcome.first_fifty_moves_ply = 0
    replay.drawn_by = Ending.NO_ENDING
    replay.is_past_draw = replay.has_lower_case = replay.writes_long = 0
    replay.needs_care = replay.rules.strict or start.variant
    replay.reader.letters = replay.record.letters
    replay.reader.is_told = replay.rules.language != ANY_LANGUAGE
    languages.use_language(replay, ENGLISH if language == ANY_LANGUAGE else language)
    endings.begin_history(address(replay.history), start)
    milestones.note_milestones(replay, address(line))
    outcome.complete = (
        language != ANY_LANGUAGE
        and not replay.record.refusal
        and lines.play_line(replay, address(line), cursors.main_line(replay.records, replay.record))
    )
    endings.catch_up(address(replay.history), address(line.position), line.ply)
    outcome.position = line.position
    outcome.plies = line.ply


@cython.cfunc
@cython.nogil
def try_language(replay: ReplayPtr, start: PositionPtr, language: Count) -> Count:
    """How many plies are legal in `language`, or -1 if all are. Leaves no trace."""
    record: GameRecordPtr = replay.record
    findings: Count = record.finding_count
    errors: Count = replay.errors
    play_game(replay, start, language)
    is_legal: Flag = True
    index: Count
    for index in range(findings, record.finding_count):
        finding: FindingPtr = game_records.finding_at(replay.records, record, index)
        # The moves that an earlier run set aside have a language of their own.
        is_legal &= not game_findings.is_error(finding.cause) or finding.language != 0
    record.finding_count, replay.errors = findings, errors
    replay.records.findings.size = (record.first_finding + findings) * sizeof(Finding)
    cursor: Cursor = cursors.main_line(replay.records, record)
    while cursors.next_in_game(address(cursor)):
        cursor.token.move = NO_MOVE
    return -1 if is_legal else record.outcome.plies


@cython.cfunc
@cython.nogil
def rarer_language(replay: ReplayPtr, start: PositionPtr) -> Count:
    """Of the languages that fit, the one in which the game is legal, or else gets furthest."""
    letters: Letters = replay.record.letters
    candidates: Languages = letterings.distinct_languages(letters)
    best: Count = ANY_LANGUAGE
    furthest: Count = -1
    legal: Count = ANY_LANGUAGE
    while candidates:
        language: Count = bitboards.lowest_bit(candidates)
        candidates &= candidates - 1
        plies: Count = try_language(replay, start, language)
        if plies < 0 and legal != ANY_LANGUAGE:
            state.note(
                replay,
                Cause.UNCLEAR_LANGUAGE,
                replay.record.start,
                replay.record.start,
                MAX_LANGUAGES * legal + language,
            )
            return ANY_LANGUAGE
        if plies < 0:
            legal = language
        elif plies > furthest:
            best, furthest = language, plies
    if legal != ANY_LANGUAGE:
        return legal
    if not letters & ~(LETTERINGS[ENGLISH].letters | LETTERINGS[DUTCH].letters):
        return languages.commonest_language(replay, True)
    return languages.commonest_language(replay, False) if best == ANY_LANGUAGE else best


@cython.cfunc
@cython.nogil
def is_impossible_date(value: Span) -> Flag:
    if tags.is_unknown(value):
        return False
    if not dates.has_standard_shape(value):
        return not dates.read_date(value).year
    year: Count = tags.whole_number(Span(value.text, 4))
    month: Count = tags.whole_number(Span(value.text + 5, 2))
    day: Count = tags.whole_number(Span(value.text + 8, 2))
    if 0 <= year < 1000 or year > 2200 or month == 0 or month > 12 or day == 0:
        return True
    return day > dates.days_in_month(year if year > 0 else 2000, max(month, 1))


@cython.cfunc
@cython.nogil
def check_values(replay: ReplayPtr) -> Void:
    if is_impossible_date(game_records.tag_value(replay.records, replay.record, KnownTag.DATE)):
        state.note_tag(replay, Cause.IMPOSSIBLE_DATE, KnownTag.DATE, 0)
    known: Count
    for known in range(KnownTag.WHITE_ELO, KnownTag.BLACK_ELO + 1):
        value: Span = bytescan.trimmed(game_records.tag_value(replay.records, replay.record, known))
        is_unrated: Flag = tags.is_unknown(value) or bytescan.reads_as(value, "-")
        if not is_unrated and not 0 <= tags.whole_number(value) <= HIGHEST_RATING:
            state.note_tag(replay, Cause.IMPOSSIBLE_RATING, known, 0)


@cython.cfunc
@cython.nogil
def check_tags(replay: ReplayPtr) -> Void:
    record: GameRecordPtr = replay.record
    if replay.rules.strict:
        check_values(replay)
    known: Count
    for known in range(KnownTag.RESULT + 1 if replay.rules.strict else 0):
        if not record.known_tags[known]:
            state.note_tag(replay, Cause.MISSING_TAG, known, known)
    date: Span = game_records.tag_value(replay.records, record, KnownTag.DATE)
    if (
        date.size > 4
        and not (bytescan.is_digit(date.text[1]) & bytescan.is_digit(date.text[2]))
        and dates.read_date(date).ambiguous
    ):
        state.note_tag(replay, Cause.AMBIGUOUS_DATE, KnownTag.DATE, 0)


@cython.cfunc
@cython.nogil
def replay_moves(replay: ReplayPtr, language: Count) -> Void:
    outcome: OutcomePtr = address(replay.record.outcome)
    start = declare(Position)
    problem: FenProblem = starts.set_up(address(start), replay.records, replay.record)
    if problem == FenProblem.STALE_CASTLING:
        state.note_tag(replay, Cause.STALE_CASTLING, KnownTag.FEN, 0)
    elif problem:
        state.note_tag(replay, Cause.BAD_FEN, KnownTag.FEN, problem)
        return
    outcome.has_position = True
    outcome.start_key = start.key
    outcome.first_move = 2 * start.fullmove_number + start.turn
    if start.variant and replay.rules.language == ANY_LANGUAGE:
        language = languages.language_beside_drops(replay)
    if language == ANY_LANGUAGE:
        language = rarer_language(replay, address(start))
    play_game(replay, address(start), language)
    position: PositionPtr = address(outcome.position)
    outcome.ending = endings.ending_of(
        position, endings.last_repetitions(address(replay.history)), replay.rules.effort
    )
    if outcome.ending == Ending.DEAD_POSITION and not replay.is_past_draw:
        rulings.note_play_after_death(replay)


@cython.cfunc
@cython.nogil
def replay_game(replay: ReplayPtr, record: GameRecordPtr) -> Void:
    replay.record = record
    replay.errors = 0
    record.first_finding = replay.records.findings.size // sizeof(Finding)
    language: Count = replay.rules.language
    if language == ANY_LANGUAGE:
        language = letterings.usual_language(record.letters)
    record.outcome.language = ENGLISH if language == ANY_LANGUAGE else language
    if (
        tags.read_variant(game_records.tag_value(replay.records, record, KnownTag.VARIANT))
        == OTHER_VARIANT
    ):
        state.note_tag(replay, Cause.UNSUPPORTED_VARIANT, KnownTag.VARIANT, 0)
        record.outcome.validity = Validity.UNCHECKED
        record.outcome.result = results.stated_result(record) or Result.UNFINISHED
        return
    if record.refusal:
        state.note(replay, cast(Cause, record.refusal), record.start, record.start, 0)
    check_tags(replay)
    replay_moves(replay, language)
    results.settle_result(replay)
    if replay.rules.target not in (ENGLISH, DUTCH) and languages.has_shared_letters(replay):
        state.note(replay, Cause.SHARED_LETTERS, record.start, record.start, replay.rules.target)
    record.outcome.validity = Validity.INVALID if replay.errors else Validity.VALID


@cython.cfunc
@cython.nogil
def fetch_ahead(records: RecordsPtr, index: Count) -> Void:
    """A block outgrows the caches, so each game would wait for its record, tags and date."""
    if index + 3 >= game_records.game_count(records):
        return
    record: GameRecordPtr = game_records.record_at(records, index)
    place: cython.size_t
    for place in range(0, sizeof(GameRecord), 64):
        state.prefetch(cast(Text, record + 3) + place)
    tag: Count
    for tag in range(0, min(record[2].tag_count, 12), 3):
        state.prefetch(game_records.tag_at(records, record + 2, tag))
    state.prefetch(game_records.tag_value(records, record + 1, KnownTag.DATE).text)


@cython.final
@cython.cclass
class Replayer:
    """For one thread."""

    replay: Replay

    def __init__(
        self,
        language: str | None = None,
        allow_null_moves: bool = False,
        strict: bool = False,
        ignore: Collection[str] = (),
        describe: bool = True,
        thorough: bool = False,
        target: str = "en",
    ) -> None:
        self.replay.rules.target = LANGUAGE_CODES.index(target)
        self.replay.rules.language = LANGUAGE_CODES.index(language) if language else ANY_LANGUAGE
        self.replay.rules.allow_null_moves = allow_null_moves
        self.replay.rules.effort = Effort.FULL if thorough else Effort.QUICK
        self.replay.rules.strict = strict
        self.replay.rules.describe = describe
        for cause, (code, _) in CAUSES.items():
            self.replay.rules.ignored[cast(Count, cause)] = code in ignore

    def __dealloc__(self) -> None:
        buffer.release(address(self.replay.history.visits))

    def run(self, batch: Batch) -> None:
        """Replays the games that are still wanted."""
        replay: ReplayPtr = address(self.replay)
        replay.records = batches.records_in(batch)
        index: Count
        with cython.nogil:
            for index in range(game_records.game_count(replay.records)):
                if game_records.record_at(replay.records, index).verdict == Verdict.WANTED:
                    fetch_ahead(replay.records, index)
                    replay_game(replay, game_records.record_at(replay.records, index))
