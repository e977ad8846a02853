"""Notes where the main line passes a draw, or a chance to claim one."""

from cython import address
from cython.cimports.rokade.buffer import Count, Void
from cython.cimports.rokade.engine import endings, moves as engine_moves
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.endings import Ending
from cython.cimports.rokade.game.model.outcomes import OutcomePtr
from cython.cimports.rokade.replay.state import LinePtr, ReplayPtr


def note_milestones(replay: ReplayPtr, line: LinePtr) -> Void:
    """The first chance to claim a draw, and the draws that need no claim (FIDE Laws 5.2.2, 9.6)."""
    outcome: OutcomePtr = address(replay.record.outcome)
    position: PositionPtr = address(line.position)
    repetitions: Count = endings.catch_up(address(replay.history), position, line.ply)
    if repetitions >= 3 and not outcome.first_threefold_ply:
        outcome.first_threefold_ply = line.ply
    if (
        endings.quiet_plies(position) >= 100
        and not outcome.first_fifty_moves_ply
        and engine_moves.has_legal_move(position)
    ):
        outcome.first_fifty_moves_ply = line.ply
    if replay.is_past_draw:
        return
    if endings.is_drawn_by_material(position):
        replay.drawn_by = Ending.INSUFFICIENT_MATERIAL
    elif repetitions >= 5:
        replay.drawn_by = Ending.FIVEFOLD_REPETITION
    elif endings.quiet_plies(position) >= 150:
        replay.drawn_by = Ending.SEVENTY_FIVE_MOVES
