"""Mate, stalemate and the draws of FIDE Laws 5.2, 9.2, 9.3 and 9.6."""

import cython
from cython.cimports.rokade.buffer import Count
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.endings import (
    AGREEMENT,
    CHECKMATE,
    FIFTY_MOVES,
    FIVEFOLD_REPETITION,
    INSUFFICIENT_MATERIAL,
    NO_ENDING,
    SEVENTY_FIVE_MOVES,
    STALEMATE,
    THREEFOLD_REPETITION,
    TIMEOUT_VS_INSUFFICIENT_MATERIAL,
    HistoryPtr,
    times_seen,
)
from cython.cimports.rokade.engine.material import is_insufficient_material
from cython.cimports.rokade.engine.moves import has_legal_move, legal_moves
from cython.cimports.rokade.engine.played import MAX_MOVES, Move
from cython.cimports.rokade.engine.position import play

NAMES: dict[int, str] = {
    CHECKMATE: "checkmate",
    STALEMATE: "stalemate",
    INSUFFICIENT_MATERIAL: "insufficient_material",
    FIVEFOLD_REPETITION: "fivefold_repetition",
    SEVENTY_FIVE_MOVES: "seventy_five_moves",
    THREEFOLD_REPETITION: "threefold_repetition",
    FIFTY_MOVES: "fifty_moves",
    TIMEOUT_VS_INSUFFICIENT_MATERIAL: "timeout_vs_insufficient_material",
    AGREEMENT: "agreement",
}
ENDINGS: dict[str, int] = {name: code for code, name in NAMES.items() if code <= FIFTY_MOVES}


def ending_of(position: PositionPtr, repetitions: Count) -> Count:
    if not has_legal_move(position):
        return CHECKMATE if position.checkers else STALEMATE
    if is_insufficient_material(position):
        return INSUFFICIENT_MATERIAL
    if repetitions >= 5:
        return FIVEFOLD_REPETITION
    if position.halfmove_clock >= 150:
        return SEVENTY_FIVE_MOVES
    if repetitions >= 3:
        return THREEFOLD_REPETITION
    return FIFTY_MOVES if position.halfmove_clock >= 100 else NO_ENDING


def claim_after_one_move(position: PositionPtr, history: HistoryPtr) -> Count:
    """A player may claim by writing down the move without playing it (9.2.1.1 and 9.3.1)."""
    if not history.any_repeated and position.halfmove_clock < 99:
        return NO_ENDING
    moves = cython.declare(Move[MAX_MOVES])
    claim: Count = NO_ENDING
    index: Count
    for index in range(legal_moves(position, moves, MAX_MOVES)):
        after: Position = position[0]
        play(cython.address(after), moves[index])
        if times_seen(history, cython.address(after)) >= 2:
            return THREEFOLD_REPETITION
        if after.halfmove_clock >= 100 and has_legal_move(cython.address(after)):
            claim = FIFTY_MOVES
    return claim
