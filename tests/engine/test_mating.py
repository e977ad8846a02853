import random

import chess
import pytest
from hypothesis import given, settings

import oracle
import rokade


def assert_mates(board, side, moves):
    board = board.copy()
    for move in moves:
        board.push_uci(move)
    assert board.is_checkmate() and board.turn == (side == "black")


@pytest.mark.parametrize(
    ("fen", "white", "black"),
    [
        (chess.STARTING_FEN, "yes", "yes"),
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 1", "no", "no"),
        ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - - 0 1", "yes", "yes"),
        ("2b1k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w - - 0 1", "yes", "yes"),
        ("3bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 w - - 0 1", "no", "no"),
        ("4k3/8/7p/p1p1p1pP/P1P1P1P1/8/8/4K3 w - g6 0 1", "yes", "yes"),
        ("k7/8/8/8/8/8/6q1/7K w - - 0 1", "no", "no"),
        ("7k/7p/8/8/8/8/8/KN6 b - - 0 1", "yes", "yes"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - - 0 1", "no", "no"),
        ("7k/6Q1/6K1/8/8/8/8/8 b - - 99 1", "yes", "no"),
    ],
)
def test_known_positions(fen, white, black):
    for side, answer in (("white", white), ("black", black)):
        verdict = rokade.Board(fen).can_mate(side, effort="full")
        assert verdict == rokade.Board(fen).can_mate(side, "full")
        assert verdict.answer == answer
        assert (rokade.Board(fen).can_mate(side).answer == "no") == (answer == "no")
        if answer == "yes":
            assert_mates(chess.Board(fen), side, verdict.moves)


def small_position(dice):
    """A wall of pawns with a flaw or two, and perhaps a piece."""
    while True:
        board = chess.Board(None)
        first, rank = dice.randrange(2), dice.randrange(1, 6)
        for file in range(first, 8, 2):
            board.set_piece_at(8 * rank + file, chess.Piece.from_symbol("P"))
            board.set_piece_at(8 * rank + 8 + file, chess.Piece.from_symbol("p"))
        for symbol in [*dice.sample("PPppBbBbNr", dice.randrange(3)), "K", "k"]:
            board.set_piece_at(dice.randrange(64), chess.Piece.from_symbol(symbol))
        board.turn = dice.random() < 0.5
        if board.is_valid():
            return board


def maters(board, most):
    """Who gives mate in any of the nearest `most` positions, and whether there are no more."""
    seen, waiting, found = {board.position_hash}, [board], set()
    for position in waiting:
        moves = position.legal_moves("uci")
        if not moves and position.is_check:
            found.add("white" if position.turn == "black" else "black")
        for move in moves if len(waiting) < most else ():
            position.push(move)
            if position.position_hash not in seen:
                seen.add(position.position_hash)
                waiting.append(rokade.Board(position.fen()))
            position.pop()
    return found, len(waiting) < most


@given(oracle.SEEDS)
@settings(max_examples=40)
def test_proofs_agree_with_an_exhaustive_search(seed):
    board = small_position(random.Random(seed))
    found, is_complete = maters(rokade.Board(board.fen()), 2500)
    for side in ("white", "black"):
        answer, moves = rokade.Board(board.fen()).can_mate(side, "full" if is_complete else "quick")
        assert answer != "no" or side not in found
        assert not is_complete or answer == ("yes" if side in found else "no")
        if answer == "yes":
            assert_mates(board, side, moves)


@given(oracle.SEEDS)
@settings(max_examples=40)
def test_no_position_on_the_way_to_a_mate_is_called_unwinnable(seed):
    """Random games, from the start and from behind a wall of pawns."""
    dice = random.Random(seed)
    board = rokade.Board(small_position(dice).fen() if seed % 2 else chess.STARTING_FEN)
    ruled_out = set()
    for _ in range(600):
        ruled_out |= {side for side in ("white", "black") if board.can_mate(side).answer == "no"}
        if not (moves := board.legal_moves()):
            break
        board.push(next((move for move in moves if "#" in move), dice.choice(moves)))
    if board.ending == "checkmate":
        assert ("white" if board.turn == "black" else "black") not in ruled_out


def test_nor_is_one_of_a_real_game():
    game = rokade.parse("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1 Bxf7+ Ke7 Nd5#")
    assert {game.board(ply).can_mate("white", "full").answer for ply in range(14)} == {"yes"}
