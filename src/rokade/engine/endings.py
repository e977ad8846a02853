"""Mate, stalemate and the draws of FIDE Laws 5.2, 9.2, 9.3 and 9.6."""

from cython import address, declare
from cython.cimports.rokade.buffer import Count
from cython.cimports.rokade.engine import material, moves as engine_moves, position as positions
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.endings import Ending, HistoryPtr, times_seen
from cython.cimports.rokade.engine.played import MAX_MOVES, Move

NAMES: dict[int, str] = {
    Ending.CHECKMATE: "checkmate",
    Ending.STALEMATE: "stalemate",
    Ending.INSUFFICIENT_MATERIAL: "insufficient_material",
    Ending.FIVEFOLD_REPETITION: "fivefold_repetition",
    Ending.SEVENTY_FIVE_MOVES: "seventy_five_moves",
    Ending.THREEFOLD_REPETITION: "threefold_repetition",
    Ending.FIFTY_MOVES: "fifty_moves",
    Ending.TIMEOUT_VS_INSUFFICIENT_MATERIAL: "timeout_vs_insufficient_material",
    Ending.AGREEMENT: "agreement",
}
ENDINGS: dict[str, int] = {name: code for code, name in NAMES.items() if code <= Ending.FIFTY_MOVES}


def ending_of(position: PositionPtr, repetitions: Count) -> Ending:
    if not engine_moves.has_legal_move(position):
        return Ending.CHECKMATE if position.checkers else Ending.STALEMATE
    if material.is_insufficient_material(position):
        return Ending.INSUFFICIENT_MATERIAL
    if repetitions >= 5:
        return Ending.FIVEFOLD_REPETITION
    if position.halfmove_clock >= 150:
        return Ending.SEVENTY_FIVE_MOVES
    if repetitions >= 3:
        return Ending.THREEFOLD_REPETITION
    return Ending.FIFTY_MOVES if position.halfmove_clock >= 100 else Ending.NO_ENDING


def claim_after_one_move(position: PositionPtr, history: HistoryPtr) -> Ending:
    """A player may claim by writing down the move without playing it (9.2.1.1 and 9.3.1)."""
    if not history.any_repeated and position.halfmove_clock < 99:
        return Ending.NO_ENDING
    moves = declare(Move[MAX_MOVES])
    claim: Ending = Ending.NO_ENDING
    index: Count
    for index in range(engine_moves.legal_moves(position, moves, MAX_MOVES)):
        after: Position = position[0]
        positions.play(address(after), moves[index])
        if times_seen(history, address(after)) >= 2:
            return Ending.THREEFOLD_REPETITION
        if after.halfmove_clock >= 100 and engine_moves.has_legal_move(address(after)):
            claim = Ending.FIFTY_MOVES
    return claim
