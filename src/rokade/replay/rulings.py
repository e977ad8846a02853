"""What an arbiter would say of the way a game ends: flag falls, claims and dead positions."""

import cython
from cython import NULL, address, declare
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import endings, material, mating, position as positions
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.endings import Ending, HistoryPtr
from cython.cimports.rokade.engine.mating import Answer, Effort
from cython.cimports.rokade.engine.piece_types import Color
from cython.cimports.rokade.game.headers import start as starts, terminations
from cython.cimports.rokade.game.headers.terminations import Termination
from cython.cimports.rokade.game.model import cursor as cursors
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.outcomes import OutcomePtr, Result
from cython.cimports.rokade.replay import state
from cython.cimports.rokade.replay.state import Line, ReplayPtr


@cython.cfunc
@cython.nogil
def rule_on_flag_fall(replay: ReplayPtr, flagged: Color) -> Ending:
    """It is a draw only if the other side cannot mate (FIDE Laws 6.9)."""
    outcome: OutcomePtr = address(replay.record.outcome)
    position: PositionPtr = address(outcome.position)
    effort: Effort = Effort.FULL if replay.rules.effort == Effort.FULL else Effort.MODERATE
    answer: Answer = mating.can_mate(position, flagged ^ 1, effort, NULL)
    if answer == Answer.YES and outcome.complete:
        state.note_result(replay, Cause.DRAW_WITH_MATERIAL, flagged ^ 1)
    if position.variant:
        return Ending.TIMEOUT
    if answer == Answer.NO or not material.has_mating_material(position, flagged):
        return Ending.TIMEOUT_VS_INSUFFICIENT_MATERIAL
    return Ending.TIMEOUT


def rule_on_draw(replay: ReplayPtr) -> Ending:
    """Returns the reason for it, or none if the game names one that the board does not bear out."""
    outcome: OutcomePtr = address(replay.record.outcome)
    position: PositionPtr = address(outcome.position)
    history: HistoryPtr = address(replay.history)
    if outcome.ending > Ending.FIFTY_MOVES:
        return outcome.ending if outcome.ending == Ending.RACE_FINISHED else Ending.NO_ENDING
    if Ending.CHECKMATE < outcome.ending < Ending.THREEFOLD_REPETITION:
        return outcome.ending
    said: Termination = terminations.termination_of(replay.records, replay.record)
    by_repetition: Flag = endings.may_claim(position, history, Ending.THREEFOLD_REPETITION)
    by_fifty_moves: Flag = endings.may_claim(position, history, Ending.FIFTY_MOVES)
    is_on_record: Flag = outcome.complete and outcome.plies  # a table may have results alone
    if is_on_record and said == Termination.BY_REPETITION and not by_repetition:
        state.note_result(replay, Cause.NO_REPETITION, endings.last_repetitions(history))
    if is_on_record and said == Termination.BY_FIFTY_MOVES and not by_fifty_moves:
        state.note_result(replay, Cause.NO_FIFTY_MOVES, position.halfmove_clock)
    if outcome.ending > Ending.CHECKMATE:
        return outcome.ending
    if by_repetition or by_fifty_moves:
        return Ending.THREEFOLD_REPETITION if by_repetition else Ending.FIFTY_MOVES
    if said == Termination.BY_ADJUDICATION:
        return Ending.ADJUDICATION
    return rule_on_clocks(replay, said)


@cython.cfunc
@cython.nogil
def rule_on_clocks(replay: ReplayPtr, said: Termination) -> Ending:
    """For a draw that the board does not explain."""
    outcome: OutcomePtr = address(replay.record.outcome)
    flagged: Color = outcome.position.turn
    if said in (Termination.NOT_SAID, Termination.ON_TIME) and not outcome.ending:
        if terminations.has_no_time_left(replay.records, replay.record, flagged):
            return rule_on_flag_fall(replay, flagged)
        if terminations.has_no_time_left(replay.records, replay.record, flagged ^ 1):
            return rule_on_flag_fall(replay, flagged ^ 1)
    if said == Termination.ON_TIME:
        return rule_on_flag_fall(replay, flagged)
    return Ending.AGREEMENT if said <= Termination.NORMALLY else Ending.NO_ENDING


def rule_on_win(replay: ReplayPtr) -> Void:
    """Nobody wins who cannot mate: not on time (6.9), and not by resignation (5.1.2)."""
    outcome: OutcomePtr = address(replay.record.outcome)
    winner: Color = outcome.result == Result.BLACK_WINS
    effort: Effort = replay.rules.effort
    if mating.can_mate(address(outcome.position), winner, effort, NULL) != Answer.NO:
        return
    said: Termination = terminations.termination_of(replay.records, replay.record)
    if said == Termination.ON_TIME or (
        said == Termination.NOT_SAID
        and terminations.has_no_time_left(replay.records, replay.record, winner ^ 1)
    ):
        state.note_result(replay, Cause.WIN_WITHOUT_MATERIAL, winner)
        return
    if outcome.ending == Ending.INSUFFICIENT_MATERIAL:
        state.note_result(replay, Cause.RESULT_AGAINST_BOARD, outcome.ending)
    if not replay.record.is_forfeit:
        state.note_result(replay, Cause.RESIGNED_TO_NOTHING, winner)


def note_play_after_death(replay: ReplayPtr) -> Void:
    """For a game that ends in a dead position. Only then are the earlier ones tested."""
    line = declare(Line)
    line.ply = line.depth = line.renumbered = 0
    starts.set_up(address(line.position), replay.records, replay.record)
    cursor: Cursor = cursors.main_line(replay.records, replay.record)
    while cursors.next_move(address(cursor)):
        if mating.is_dead(address(line.position), replay.rules.effort):
            detail: Count = Ending.DEAD_POSITION
            state.note_token(replay, Cause.PLAY_AFTER_DRAW, address(line), cursor.token, detail)
            return
        positions.play(address(line.position), cursor.token.move)
        line.ply += 1
