"""Replay counts positions only in long quiet stretches, and must miss no repetition by that."""

import random

import chess
import chess.pgn
import pytest

import rokade
from helpers import saved

STARTS = [
    chess.STARTING_FEN,
    "r3k2r/1p6/8/2P5/8/8/8/R3K2R b KQkq - 0 1",
    "4k3/8/8/8/8/8/4P3/R3K3 w Q - 5 40",
    "4k1n1/8/8/8/8/8/8/1N2K1N1 w - - 93 90",
]


def shuffled(seed):
    """Mostly takes its last move back."""
    dice = random.Random(seed)
    board, first = chess.Board(dice.choice(STARTS)), None
    for ply in range(1, dice.randrange(4, 50)):
        moves = list(board.legal_moves)
        if board.is_game_over():
            break
        last = board.move_stack[-2:][:1] if ply > 2 else []
        back = [
            reply
            for reply in moves
            for move in last
            if reply == chess.Move(move.to_square, move.from_square)
        ]
        board.push(back[0] if back and dice.random() < 0.75 else dice.choice(moves))
        first = first or (ply if board.is_repetition(3) else None)
    return board, first


@pytest.mark.parametrize("seed", range(3))
def test_repetitions_are_those_of_python_chess(seed):
    boards = [shuffled(1000 * seed + number) for number in range(120)]
    texts = [str(chess.pgn.Game.from_board(board)).replace("*", "1/2-1/2") for board, _ in boards]
    assert sum(bool(first) for _, first in boards) > 20
    rows = rokade.batches(saved("\n\n".join(texts))).read_all().to_pylist()
    for game, (board, first) in zip(rows, boards, strict=True):
        assert game["first_threefold_ply"] == first
        if not game["ending"]:
            is_claimed = game["draw_reason"] == "threefold_repetition"
            assert is_claimed == board.can_claim_threefold_repetition()
