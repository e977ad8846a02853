"""Replays the games of a batch, each from its start position to its result."""

from collections.abc import Collection

import cython
from cython.cimports.rokade.buffer import Flag, Void, release
from cython.cimports.rokade.bytescan import Span, is_digit, trimmed
from cython.cimports.rokade.engine.endings import begin_history, ending_of, last_repetitions
from cython.cimports.rokade.engine.fen import read_fen, set_start_position
from cython.cimports.rokade.engine.types import (
    FEN_OK,
    NO_MOVE,
    SQUARES_AND_PROMOTION,
    Bitboard,
    Count,
    Key,
    Position,
    PositionPtr,
    bit,
    lowest_bit,
    mix,
)
from cython.cimports.rokade.notation.written import (
    DUTCH,
    ENGLISH,
    LETTERINGS,
    MAX_LANGUAGES,
    Letters,
)
from cython.cimports.rokade.reading.findings import (
    AMBIGUOUS_DATE,
    BAD_FEN,
    MISSING_TAG,
    UNCLEAR_LANGUAGE,
    UNSUPPORTED_VARIANT,
    is_error,
)
from cython.cimports.rokade.reading.records import (
    DATE_TAG,
    FEN_TAG,
    INVALID,
    RESULT_TAG,
    UNCHECKED,
    UNFINISHED,
    VALID,
    VARIANT_TAG,
    WANTED,
    Fault,
    OutcomePtr,
    RecordsPtr,
    ScorePtr,
    TokenPtr,
    fault_at,
    first_token,
    next_move,
    score_at,
    score_count,
    tag_value,
)
from cython.cimports.rokade.reading.scanner import records_in
from cython.cimports.rokade.reading.tags import (
    CHESS960,
    OTHER_VARIANT,
    is_unknown,
    read_date,
    read_variant,
)
from cython.cimports.rokade.replay.language import (
    commonest_language,
    distinct_readings,
    use_language,
    usual_language,
)
from cython.cimports.rokade.replay.lines import note_milestones, play_line
from cython.cimports.rokade.replay.result import settle_result, stated_result
from cython.cimports.rokade.replay.state import (
    ANY_LANGUAGE,
    Line,
    Replay,
    ReplayPtr,
    Rules,
    note,
    note_tag,
)

from rokade.notation.written import LANGUAGE_CODES
from rokade.reading.findings import FINDINGS
from rokade.reading.scanner import Batch


def set_up(position: PositionPtr, records: RecordsPtr, score: ScorePtr) -> Count:
    """The game's start position, or what is wrong with its FEN."""
    chess960: Flag = (
        score.known_tags[VARIANT_TAG]
        and read_variant(tag_value(records, score, VARIANT_TAG)) == CHESS960
    )
    fen: Span = trimmed(tag_value(records, score, FEN_TAG))
    if not is_unknown(fen):
        return read_fen(position, fen.text, fen.size, chess960)
    set_start_position(position)
    position.chess960 = chess960
    return FEN_OK


def moves_hash(records: RecordsPtr, score: ScorePtr, seed: Key) -> Key:
    """Of the start position and the legal main line. With seed 0 it is stored in datasets."""
    value: Key = mix(score.outcome.start_key ^ seed)
    token: TokenPtr = first_token(records, score)
    end: TokenPtr = token + score.token_count
    for _ in range(score.outcome.plies):
        token = next_move(token, end)
        value = mix(value ^ token.move & SQUARES_AND_PROMOTION)
        token += 1
    return value


@cython.cfunc
@cython.nogil
def play_game(replay: ReplayPtr, start: PositionPtr, language: Count) -> Void:
    outcome: OutcomePtr = cython.address(replay.score.outcome)
    line = cython.declare(Line)
    line.position = start[0]
    line.ply = line.depth = line.renumbered = 0
    outcome.first_threefold_ply = outcome.first_fifty_moves_ply = outcome.reached_position = 0
    replay.drawn_by = replay.is_past_draw = replay.has_lower_case = 0
    use_language(replay, language)
    begin_history(cython.address(replay.history), start)
    note_milestones(replay, cython.address(line), 1)
    outcome.complete = (
        play_line(replay, cython.address(line), first_token(replay.records, replay.score))
        == replay.end
    )
    outcome.position = line.position
    outcome.plies = line.ply


@cython.cfunc
@cython.nogil
def try_language(replay: ReplayPtr, start: PositionPtr, language: Count) -> Count:
    """How many plies are legal in `language`, or -1 if all are. Leaves no trace."""
    score: ScorePtr = replay.score
    faults: Count = score.fault_count
    errors: Count = replay.errors
    play_game(replay, start, language)
    is_legal: Flag = True
    index: Count
    for index in range(faults, score.fault_count):
        is_legal &= not is_error(fault_at(replay.records, score, index).finding)
    score.fault_count, replay.errors = faults, errors
    replay.records.faults.size = (score.first_fault + faults) * cython.sizeof(Fault)
    for index in range(score.token_count):
        first_token(replay.records, score)[index].move = NO_MOVE
    return -1 if is_legal else score.outcome.plies


@cython.cfunc
@cython.nogil
def rarer_language(replay: ReplayPtr, start: PositionPtr) -> Count:
    """Of the languages that fit, the one in which the game is legal, or else gets furthest."""
    letters: Letters = replay.score.letters
    readings: Bitboard = distinct_readings(letters)
    best: Count = ANY_LANGUAGE
    furthest: Count = -1
    legal: Count = ANY_LANGUAGE
    while readings:
        language: Count = lowest_bit(readings)
        readings &= readings - 1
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
    if not letters & ~(LETTERINGS.rows[ENGLISH].letters | LETTERINGS.rows[DUTCH].letters):
        return commonest_language(replay, DUTCH)
    return commonest_language(replay, LETTERINGS.count - 1) if best == ANY_LANGUAGE else best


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
    if problem:
        note_tag(replay, BAD_FEN, FEN_TAG, problem)
        return
    outcome.has_position = True
    outcome.start_key = start.key
    outcome.first_move = 2 * start.fullmove_number + start.turn
    if language == ANY_LANGUAGE:
        language = rarer_language(replay, cython.address(start))
    is_readable: Flag = language != ANY_LANGUAGE and not replay.score.refusal
    if not is_readable:
        replay.end = first_token(replay.records, replay.score)
    play_game(replay, cython.address(start), max(language, ENGLISH))
    outcome.complete &= is_readable
    position: PositionPtr = cython.address(outcome.position)
    outcome.ending = ending_of(position, last_repetitions(cython.address(replay.history)))


@cython.cfunc
@cython.nogil
def replay_game(replay: ReplayPtr, score: ScorePtr) -> Void:
    replay.score = score
    replay.end = first_token(replay.records, score) + score.token_count
    replay.errors = 0
    score.first_fault = replay.records.faults.size // cython.sizeof(Fault)
    language: Count = replay.rules.language
    if language == ANY_LANGUAGE:
        language = usual_language(score.letters)
    score.outcome.language = max(language, ENGLISH)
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
        ignored = sum([bit(finding) for finding, (code, _) in FINDINGS.items() if code in ignore])
        self.replay.rules = Rules(
            LANGUAGE_CODES.index(language) if language else ANY_LANGUAGE,
            allow_null_moves,
            strict,
            describe,
            ignored,
            wanted_position,
        )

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
