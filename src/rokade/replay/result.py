"""Settles a game's result and the reason for a draw, and holds them against the board."""

import cython
from cython import address
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.engine.piece_types import WHITE
from cython.cimports.rokade.engine.position import IN_VARIANT
from cython.cimports.rokade.game.headers import tags
from cython.cimports.rokade.game.model import records as game_records
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.games import GameRecordPtr
from cython.cimports.rokade.game.model.outcomes import OutcomePtr, Result
from cython.cimports.rokade.game.model.tag_names import KnownTag
from cython.cimports.rokade.replay import rulings, state
from cython.cimports.rokade.replay.state import ReplayPtr


def stated_result(record: GameRecordPtr) -> Count:
    """The result, as far as it is known without a board."""
    if record.written_result == Result.UNFINISHED and 0 < record.tag_result < Result.UNFINISHED:
        return Result.NO_RESULT  # a mate would bear the tag out
    if record.written_result:
        return record.written_result
    if record.tag_result and not (record.tag_result == Result.UNFINISHED and record.worded_result):
        return record.tag_result
    return record.worded_result if record.worded_result < Result.MOVER_LOSES else Result.NO_RESULT


@cython.cfunc
@cython.nogil
def mover_loses(outcome: OutcomePtr) -> Count:
    return Result.BLACK_WINS if outcome.position.turn == WHITE else Result.WHITE_WINS


@cython.cfunc
@cython.nogil
def result_in_words(record: GameRecordPtr) -> Count:
    if record.worded_result == Result.MOVER_STALEMATED:
        return Result.DRAWN
    if record.worded_result == Result.MOVER_LOSES:
        return (
            mover_loses(address(record.outcome)) if record.outcome.complete else Result.UNFINISHED
        )
    return record.worded_result


@cython.cfunc
@cython.nogil
def result_on_board(outcome: OutcomePtr) -> Count:
    if (
        outcome.complete
        and outcome.position.variant
        and IN_VARIANT.winner(address(outcome.position))
    ):
        return IN_VARIANT.winner(address(outcome.position))  # counted as results are
    if outcome.complete and outcome.ending == Ending.CHECKMATE:
        return mover_loses(outcome)
    return (
        Result.DRAWN
        if outcome.complete and outcome.ending == Ending.STALEMATE
        else Result.NO_RESULT
    )


@cython.cfunc
@cython.nogil
def has_unread_result(replay: ReplayPtr) -> Flag:
    return not replay.record.tag_result and not tags.is_unknown(
        bytescan.trimmed(game_records.tag_value(replay.records, replay.record, KnownTag.RESULT))
    )


@cython.cfunc
@cython.nogil
def check_result(replay: ReplayPtr) -> Void:
    record: GameRecordPtr = replay.record
    outcome: OutcomePtr = address(record.outcome)
    if record.written_result and record.tag_result and outcome.result != record.tag_result:
        state.note_result(replay, Cause.RESULT_AGAINST_TAG, record.tag_result)
    if outcome.result == Result.UNFINISHED and has_unread_result(replay):
        state.note_tag(replay, Cause.UNKNOWN_RESULT, KnownTag.RESULT, 0)
    # A bare "resigns" may also stand after the loser's own move.
    is_explicit: Flag = record.worded_result not in (Result.NO_RESULT, Result.MOVER_LOSES)
    if is_explicit and result_in_words(record) != outcome.result:
        state.note_result(replay, Cause.RESULT_AGAINST_WORDS, result_in_words(record))
    if not outcome.complete:
        return
    forced: Count = result_on_board(outcome)
    is_dead_variant: Flag = (
        outcome.position.variant and outcome.ending == Ending.INSUFFICIENT_MATERIAL
    )
    if is_dead_variant or outcome.ending in (Ending.FIVEFOLD_REPETITION, Ending.SEVENTY_FIVE_MOVES):
        forced = Result.DRAWN
    if forced and outcome.result not in (forced, Result.UNFINISHED):
        state.note_result(replay, Cause.RESULT_AGAINST_BOARD, outcome.ending)
    elif record.worded_result == Result.MOVER_STALEMATED and outcome.ending != Ending.STALEMATE:
        state.note_result(replay, Cause.NOT_STALEMATE, 0)
    elif outcome.result in (Result.WHITE_WINS, Result.BLACK_WINS):
        rulings.rule_on_win(replay)


def settle_result(replay: ReplayPtr) -> Void:
    record: GameRecordPtr = replay.record
    outcome: OutcomePtr = address(record.outcome)
    outcome.result = (
        stated_result(record)
        or result_in_words(record)
        or result_on_board(outcome)
        or Result.UNFINISHED
    )
    if outcome.result == Result.DRAWN and outcome.has_position:
        outcome.draw_reason = rulings.rule_on_draw(replay)
    check_result(replay)
    if replay.rules.strict and not record.written_result and not record.refusal:
        state.note_result(replay, Cause.MISSING_RESULT, 0)
