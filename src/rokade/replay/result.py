"""Settles a game's result and the reason for a draw, and holds them against the board."""

import cython
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.endings import (
    AGREEMENT,
    CHECKMATE,
    INSUFFICIENT_MATERIAL,
    STALEMATE,
    TIMEOUT_VS_INSUFFICIENT_MATERIAL,
    claim_after_one_move,
)
from cython.cimports.rokade.engine.material import has_mating_material
from cython.cimports.rokade.engine.men import BLACK, WHITE, Color
from cython.cimports.rokade.game.findings import (
    MISSING_RESULT,
    NOT_STALEMATE,
    RESULT_AGAINST_BOARD,
    RESULT_AGAINST_TAG,
    RESULT_AGAINST_WORDS,
    WIN_WITHOUT_MATERIAL,
)
from cython.cimports.rokade.game.outcomes import (
    BLACK_WINS,
    DRAWN,
    MOVER_LOSES,
    MOVER_STALEMATED,
    NO_RESULT,
    UNFINISHED,
    WHITE_WINS,
    OutcomePtr,
)
from cython.cimports.rokade.game.records import tag_value
from cython.cimports.rokade.game.scores import ScorePtr
from cython.cimports.rokade.game.tag_names import TERMINATION_TAG
from cython.cimports.rokade.game.tags import lost_on_time
from cython.cimports.rokade.replay.state import ReplayPtr, note


def stated_result(score: ScorePtr) -> Count:
    """The result, as far as it is known without a board."""
    if score.written_result:
        return score.written_result
    if score.tag_result and not (score.tag_result == UNFINISHED and score.worded_result):
        return score.tag_result
    return score.worded_result if score.worded_result < MOVER_LOSES else NO_RESULT


@cython.cfunc
@cython.nogil
def mover_loses(outcome: OutcomePtr) -> Count:
    return BLACK_WINS if outcome.position.turn == WHITE else WHITE_WINS


@cython.cfunc
@cython.nogil
def result_in_words(score: ScorePtr) -> Count:
    if score.worded_result == MOVER_STALEMATED:
        return DRAWN
    if score.worded_result == MOVER_LOSES:
        return mover_loses(cython.address(score.outcome)) if score.outcome.complete else UNFINISHED
    return score.worded_result


@cython.cfunc
@cython.nogil
def result_on_board(outcome: OutcomePtr) -> Count:
    if outcome.complete and outcome.ending == CHECKMATE:
        return mover_loses(outcome)
    return DRAWN if outcome.complete and outcome.ending == STALEMATE else NO_RESULT


@cython.cfunc
@cython.nogil
def was_on_time(replay: ReplayPtr) -> Flag:
    return lost_on_time(tag_value(replay.records, replay.score, TERMINATION_TAG))


@cython.cfunc
@cython.nogil
def reason_for_draw(replay: ReplayPtr) -> Count:
    outcome: OutcomePtr = cython.address(replay.score.outcome)
    position: PositionPtr = cython.address(outcome.position)
    if outcome.ending > CHECKMATE:
        return outcome.ending
    claim: Count = claim_after_one_move(position, cython.address(replay.history))
    if claim:
        return claim
    if not (
        has_mating_material(position, WHITE) and has_mating_material(position, BLACK)
    ) and was_on_time(replay):
        return TIMEOUT_VS_INSUFFICIENT_MATERIAL
    return AGREEMENT


@cython.cfunc
@cython.nogil
def note_result(replay: ReplayPtr, cause: Count, detail: Count) -> Void:
    score: ScorePtr = replay.score
    note(replay, cause, score.moves_end, score.result_end, detail)


@cython.cfunc
@cython.nogil
def check_result(replay: ReplayPtr) -> Void:
    score: ScorePtr = replay.score
    outcome: OutcomePtr = cython.address(score.outcome)
    if score.written_result and score.tag_result and score.written_result != score.tag_result:
        note_result(replay, RESULT_AGAINST_TAG, score.tag_result)
    # A bare "resigns" may also stand after the loser's own move.
    is_explicit: Flag = score.worded_result not in (NO_RESULT, MOVER_LOSES)
    if is_explicit and result_in_words(score) != outcome.result:
        note_result(replay, RESULT_AGAINST_WORDS, result_in_words(score))
    if not outcome.complete:
        return
    forced: Count = result_on_board(outcome)
    if outcome.ending == INSUFFICIENT_MATERIAL and not was_on_time(replay):
        forced = DRAWN
    if forced and outcome.result not in (forced, UNFINISHED):
        note_result(replay, RESULT_AGAINST_BOARD, outcome.ending)
    elif score.worded_result == MOVER_STALEMATED and outcome.ending != STALEMATE:
        note_result(replay, NOT_STALEMATE, 0)
    elif outcome.result in (WHITE_WINS, BLACK_WINS):
        winner: Color = outcome.result == BLACK_WINS
        if not has_mating_material(cython.address(outcome.position), winner) and was_on_time(
            replay
        ):
            note_result(replay, WIN_WITHOUT_MATERIAL, winner)


def settle_result(replay: ReplayPtr) -> Void:
    score: ScorePtr = replay.score
    outcome: OutcomePtr = cython.address(score.outcome)
    outcome.result = (
        stated_result(score) or result_in_words(score) or result_on_board(outcome) or UNFINISHED
    )
    if outcome.result == DRAWN and outcome.has_position:
        outcome.draw_reason = reason_for_draw(replay)
    check_result(replay)
    if replay.rules.strict and not score.written_result and not score.refusal:
        note_result(replay, MISSING_RESULT, 0)
