"""Mate, stalemate and the draws of FIDE Laws 5.2, 9.2, 9.3 and 9.6."""

from cython import address, cast, declare
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import mating, moves as engine_moves, position as positions
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.endings import (
    BUCKETS,
    FEW_QUIET_PLIES,
    Ending,
    HistoryPtr,
    VisitPtr,
    is_drawn_by_material,
    last_repetitions,
    quiet_plies,
    reach_of,
    remember_key,
)
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.engine.mating import Effort
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, Move
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr

NAMES: dict[int, str] = {
    Ending.CHECKMATE: "checkmate",
    Ending.STALEMATE: "stalemate",
    Ending.INSUFFICIENT_MATERIAL: "insufficient_material",
    Ending.DEAD_POSITION: "dead_position",
    Ending.FIVEFOLD_REPETITION: "fivefold_repetition",
    Ending.SEVENTY_FIVE_MOVES: "seventy_five_moves",
    Ending.THREEFOLD_REPETITION: "threefold_repetition",
    Ending.FIFTY_MOVES: "fifty_moves",
    Ending.KING_EXPLODED: "king_exploded",
    Ending.ALL_PIECES_LOST: "all_pieces_lost",
    Ending.HORDE_DESTROYED: "horde_destroyed",
    Ending.KING_ON_THE_HILL: "king_on_the_hill",
    Ending.THIRD_CHECK: "third_check",
    Ending.RACE_FINISHED: "race_finished",
    Ending.TIMEOUT_VS_INSUFFICIENT_MATERIAL: "timeout_vs_insufficient_material",
    Ending.TIMEOUT: "timeout",
    Ending.ADJUDICATION: "adjudication",
    Ending.AGREEMENT: "agreement",
}
ENDINGS: dict[str, int] = {
    name: code for code, name in NAMES.items() if code <= Ending.RACE_FINISHED
}


def ending_of(position: PositionPtr, repetitions: Count, effort: Effort) -> Ending:
    rules: RulesPtr = RULES + position.variant
    if position.variant and rules.winner(position):
        return cast(Ending, rules.ending)
    if not engine_moves.has_legal_move(position):
        return Ending.CHECKMATE if position.checkers else Ending.STALEMATE
    if is_drawn_by_material(position):
        return Ending.INSUFFICIENT_MATERIAL
    if not position.variant and mating.is_dead(position, effort):
        return Ending.DEAD_POSITION
    if repetitions >= 5:
        return Ending.FIVEFOLD_REPETITION
    if quiet_plies(position) >= 150:
        return Ending.SEVENTY_FIVE_MOVES
    if repetitions >= 3:
        return Ending.THREEFOLD_REPETITION
    return Ending.FIFTY_MOVES if quiet_plies(position) >= 100 else Ending.NO_ENDING


def times_seen(history: HistoryPtr, key: Key, reach: uint32_t) -> Count:
    number: uint32_t = history.buckets[key % BUCKETS]
    reach = min(reach, history.next - history.first)
    while history.next - number <= reach:
        visit: VisitPtr = cast(VisitPtr, history.visits.data) + (number - history.first)
        if visit.key == key:
            return visit.repetitions
        number = visit.earlier
    return 0


def catch_up(history: HistoryPtr, position: PositionPtr, ply: Count) -> Count:
    """Remembers what was glanced at and can still come back. Returns as `remember` does."""
    clock: Count = position.halfmove_clock
    back: Count
    for back in range(min(ply - history.caught_up - 1, clock), -1, -1):
        key: Key = history.recent[clock - back & FEW_QUIET_PLIES]
        remember_key(history, key, reach_of(history, position))
    history.caught_up = ply
    return last_repetitions(history)


def may_claim(position: PositionPtr, history: HistoryPtr, claim: Ending) -> Flag:
    """Now, or by writing down a move without playing it (9.2.1.1 and 9.3.1)."""
    is_repetition: Flag = claim == Ending.THREEFOLD_REPETITION
    may_repeat: Flag = history.any_repeated and reach_of(history, position) >= FEW_QUIET_PLIES
    if not (may_repeat if is_repetition else quiet_plies(position) >= 99):
        return False
    if last_repetitions(history) >= 3 if is_repetition else position.halfmove_clock >= 100:
        return True
    moves = declare(Move[MAX_MOVES])
    index: Count
    for index in range(engine_moves.legal_moves(position, moves, MAX_MOVES)):
        after: Position = position[0]
        positions.play(address(after), moves[index])
        if is_repetition and times_seen(history, after.key, reach_of(history, address(after))) >= 2:
            return True
        if (
            not is_repetition
            and after.halfmove_clock
            and engine_moves.has_legal_move(address(after))
        ):
            return True
    return False
