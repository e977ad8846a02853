"""Replays the games of a batch, each from its start position to its result."""

from collections.abc import Collection

import cython
from cython.cimports.rokade.buffer import Count, Flag, Void, release
from cython.cimports.rokade.bytescan import Span, is_digit
from cython.cimports.rokade.engine.bitboards import lowest_bit
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.endings import begin_history, ending_of, last_repetitions
from cython.cimports.rokade.engine.fen import FEN_STALE_CASTLING
from cython.cimports.rokade.engine.played import NO_MOVE
from cython.cimports.rokade.game.batch import records_in
from cython.cimports.rokade.game.cursor import Cursor, main_line, next_in_game
from cython.cimports.rokade.game.dates import read_date
from cython.cimports.rokade.game.findings import (
    AMBIGUOUS_DATE,
    BAD_FEN,
    MISSING_TAG,
    STALE_CASTLING,
    UNCLEAR_LANGUAGE,
    UNSUPPORTED_VARIANT,
    Finding,
    is_error,
)
from cython.cimports.rokade.game.outcomes import INVALID, UNCHECKED, UNFINISHED, VALID, OutcomePtr
from cython.cimports.rokade.game.records import finding_at, score_at, score_count, tag_value
from cython.cimports.rokade.game.scores import WANTED, ScorePtr
from cython.cimports.rokade.game.start import set_up
from cython.cimports.rokade.game.tag_names import DATE_TAG, FEN_TAG, RESULT_TAG, VARIANT_TAG
from cython.cimports.rokade.game.tags import OTHER_VARIANT, read_variant
from cython.cimports.rokade.notation.letterings import (
    ANY_LANGUAGE,
    DUTCH,
    ENGLISH,
    LETTERINGS,
    MAX_LANGUAGES,
    Languages,
    distinct_languages,
    usual_language,
)
from cython.cimports.rokade.notation.written import Letters
from cython.cimports.rokade.replay.language import commonest_language, use_language
from cython.cimports.rokade.replay.lines import note_milestones, play_line
from cython.cimports.rokade.replay.result import settle_result, stated_result
from cython.cimports.rokade.replay.state import Line, Replay, ReplayPtr, note, note_tag

from rokade.game.batch import Batch
from rokade.game.findings import CAUSES
from rokade.notation.languages import LANGUAGE_CODES


@cython.cfunc
@cython.nogil
def play_game(replay: ReplayPtr, start: PositionPtr, language: Count) -> Void:
    """With `ANY_LANGUAGE` no move is read."""
    outcome: OutcomePtr = cython.address(replay.score.outcome)
    line = cython.declare(Line)
    line.position = start[0]
    line.ply = line.depth = line.renumbered = 0
    outcome.first_threefold_ply = outcome.first_fifty_moves_ply = outcome.reached_position = 0
    replay.drawn_by = replay.is_past_draw = replay.has_lower_case = replay.writes_long = 0
    replay.reader.letters = replay.score.letters
    replay.reader.is_told = replay.rules.language != ANY_LANGUAGE
    use_language(replay, ENGLISH if language == ANY_LANGUAGE else language)
    begin_history(cython.address(replay.history), start)
    note_milestones(replay, cython.address(line), 1)
    outcome.complete = (
        language != ANY_LANGUAGE
        and not replay.score.refusal
        and play_line(replay, cython.address(line), main_line(replay.records, replay.score))
    )
    outcome.position = line.position
    outcome.plies = line.ply


@cython.cfunc
@cython.nogil
def try_language(replay: ReplayPtr, start: PositionPtr, language: Count) -> Count:
    """How many plies are legal in `language`, or -1 if all are. Leaves no trace."""
    score: ScorePtr = replay.score
    findings: Count = score.finding_count
    errors: Count = replay.errors
    play_game(replay, start, language)
    is_legal: Flag = True
    index: Count
    for index in range(findings, score.finding_count):
        is_legal &= not is_error(finding_at(replay.records, score, index).cause)
    score.finding_count, replay.errors = findings, errors
    replay.records.findings.size = (score.first_finding + findings) * cython.sizeof(Finding)
    cursor: Cursor = main_line(replay.records, score)
    while next_in_game(cython.address(cursor)):
        cursor.token.move = NO_MOVE
    return -1 if is_legal else score.outcome.plies


@cython.cfunc
@cython.nogil
def rarer_language(replay: ReplayPtr, start: PositionPtr) -> Count:
    """Of the languages that fit, the one in which the game is legal, or else gets furthest."""
    letters: Letters = replay.score.letters
    languages: Languages = distinct_languages(letters)
    best: Count = ANY_LANGUAGE
    furthest: Count = -1
    legal: Count = ANY_LANGUAGE
    while languages:
        language: Count = lowest_bit(languages)
        languages &= languages - 1
        plies: Count = try_language(replay, start, language)
        if plies < 0 and legal != ANY_LANGUAGE:
            note(
                replay,
                UNCLEAR_LANGUAGE,
                replay.score.start,
                replay.score.start,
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
        return commonest_language(replay, True)
    return commonest_language(replay, False) if best == ANY_LANGUAGE else best


@cython.cfunc
@cython.nogil
def check_tags(replay: ReplayPtr) -> Void:
    score: ScorePtr = replay.score
    known: Count
    for known in range(RESULT_TAG + 1 if replay.rules.strict else 0):
        if not score.known_tags[known]:
            note_tag(replay, MISSING_TAG, known, known)
    date: Span = tag_value(replay.records, score, DATE_TAG)
    if (
        date.size > 4
        and not (is_digit(date.text[1]) & is_digit(date.text[2]))
        and read_date(date).ambiguous
    ):
        note_tag(replay, AMBIGUOUS_DATE, DATE_TAG, 0)


@cython.cfunc
@cython.nogil
def replay_moves(replay: ReplayPtr, language: Count) -> Void:
    outcome: OutcomePtr = cython.address(replay.score.outcome)
    start = cython.declare(Position)
    problem: Count = set_up(cython.address(start), replay.records, replay.score)
    if problem == FEN_STALE_CASTLING:
        note_tag(replay, STALE_CASTLING, FEN_TAG, 0)
    elif problem:
        note_tag(replay, BAD_FEN, FEN_TAG, problem)
        return
    outcome.has_position = True
    outcome.start_key = start.key
    outcome.first_move = 2 * start.fullmove_number + start.turn
    if language == ANY_LANGUAGE:
        language = rarer_language(replay, cython.address(start))
    play_game(replay, cython.address(start), language)
    position: PositionPtr = cython.address(outcome.position)
    outcome.ending = ending_of(position, last_repetitions(cython.address(replay.history)))


@cython.cfunc
@cython.nogil
def replay_game(replay: ReplayPtr, score: ScorePtr) -> Void:
    replay.score = score
    replay.errors = 0
    score.first_finding = replay.records.findings.size // cython.sizeof(Finding)
    language: Count = replay.rules.language
    if language == ANY_LANGUAGE:
        language = usual_language(score.letters)
    score.outcome.language = ENGLISH if language == ANY_LANGUAGE else language
    if read_variant(tag_value(replay.records, score, VARIANT_TAG)) == OTHER_VARIANT:
        note_tag(replay, UNSUPPORTED_VARIANT, VARIANT_TAG, 0)
        score.outcome.validity = UNCHECKED
        score.outcome.result = stated_result(score) or UNFINISHED
        return
    if score.refusal:
        note(replay, score.refusal, score.start, score.start, 0)
    check_tags(replay)
    replay_moves(replay, language)
    settle_result(replay)
    score.outcome.validity = INVALID if replay.errors else VALID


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
        wanted_position: int = 0,
    ) -> None:
        self.replay.rules.language = LANGUAGE_CODES.index(language) if language else ANY_LANGUAGE
        self.replay.rules.allow_null_moves = allow_null_moves
        self.replay.rules.strict = strict
        self.replay.rules.describe = describe
        self.replay.rules.wanted_position = wanted_position
        for cause, (code, _) in CAUSES.items():
            self.replay.rules.ignored[cause] = code in ignore

    def __dealloc__(self) -> None:
        release(cython.address(self.replay.history.visits))

    def run(self, batch: Batch) -> None:
        """Replays the games that are still wanted."""
        replay: ReplayPtr = cython.address(self.replay)
        replay.records = records_in(batch)
        index: Count
        with cython.nogil:
            for index in range(score_count(replay.records)):
                if score_at(replay.records, index).verdict == WANTED:
                    replay_game(replay, score_at(replay.records, index))
