"""Plays games on a board, listing the legal moves in UCI at every ply, beside python-chess."""

import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path

import chess

import rokade


def with_rokade(games: list[list[str]]) -> int:
    moves = 0
    for game in games:
        board = rokade.Board()
        for move in game:
            board.push(move)
            moves += len(board.legal_moves("uci"))
    return moves


def with_python_chess(games: list[list[str]]) -> int:
    moves = 0
    for game in games:
        board = chess.Board()
        for move in game:
            board.push_uci(move)
            moves += len([legal.uci() for legal in board.legal_moves])
    return moves


def timed(work: Callable[[], int]) -> tuple[float, int]:
    began = time.perf_counter()
    count = work()
    return time.perf_counter() - began, count


def board_speed(path: Path, rounds: int) -> float:
    standard = (game for game in rokade.read(path) if "FEN" not in game.tags)
    games = [game.uci for game in islice(standard, 300)]
    ours, count = min(timed(lambda: with_rokade(games)) for _ in range(rounds))
    theirs, their_count = min(timed(lambda: with_python_chess(games)) for _ in range(rounds))
    assert count == their_count
    return theirs / ours
