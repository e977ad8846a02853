"""Random games, and what python-chess makes of them."""

import random
from functools import cache

import chess.pgn
from hypothesis import strategies as st

ENDING_TESTS = {
    "checkmate": chess.Board.is_checkmate,
    "stalemate": chess.Board.is_stalemate,
    "insufficient_material": chess.Board.is_insufficient_material,
    "dead_position": lambda board: is_walled_in(board) or is_forced_draw(board),
    "fivefold_repetition": chess.Board.is_fivefold_repetition,
    "seventy_five_moves": chess.Board.is_seventyfive_moves,
    "threefold_repetition": chess.Board.is_repetition,
    "fifty_moves": chess.Board.is_fifty_moves,
}
# Positions from which random play soon meets castling, promotion, en passant and every ending.
STARTS = [
    chess.STARTING_FEN,
    "r3k2r/pppp1ppp/8/4P3/3p4/8/PPP1PPPP/R3K2R w KQkq - 0 9",
    "4k3/PPP3P1/8/2N1N3/8/2N1N3/ppp3p1/4K3 w - - 0 1",
    "7k/8/8/8/8/8/1r6/K5QN w - - 80 60",
    "k7/8/8/p1p1p1p1/P1P1P1P1/8/8/K7 b - - 20 30",
]
SEEDS = st.integers(0, 2**32)


def ending(board):
    return next((name for name, holds in ENDING_TESTS.items() if holds(board)), None)


def is_walled_in(board):
    wall = chess.Board(STARTS[-1])
    return board.pawns == wall.pawns and board.occupied == board.pawns | board.kings


def is_forced_draw(board, plies=6):
    """The other dead positions that random games end in: every line is soon over, and none in mate."""
    if board.is_insufficient_material() or not any(board.legal_moves):
        return not board.is_checkmate()
    for move in board.legal_moves:
        after = board.copy(stack=False)
        after.push(move)
        if not plies or not is_forced_draw(after, plies - 1):
            return False
    return True


def _play(node, dice, plies, annotate):
    board = node.board()
    for _ in range(plies):
        moves = list(board.legal_moves)
        if not moves:
            break
        if annotate and node.parent and dice.random() < 0.06:
            _play(node.parent, dice, min(4, plies - 1), annotate)
        move = dice.choice(
            [move for move in moves if board.is_castling(move) or board.is_en_passant(move)] * 9
            + moves
        )
        node = node.add_variation(move)
        board.push(move)
        if annotate and dice.random() < 0.15:
            node.comments = [
                dice.choice(["goed", "Pf3 (of Nf3); é", "[%clk 0:01:02]", "lang " * 30 + "slot"])
            ]
            node.nags = {dice.randrange(1, 140)}


def random_game(seed, annotate=False, most_plies=160):
    dice = random.Random(seed)
    board = chess.Board(dice.choice(STARTS))
    if dice.random() < 0.2:
        board = chess.Board.from_chess960_pos(dice.randrange(960))
    game = chess.pgn.Game.from_board(board)
    game.headers["Round"] = str(seed)
    _play(game, dice, dice.randrange(most_plies), annotate)
    game.headers["Result"] = game.end().board().result()
    return game


def fields(game):
    board = game.board()
    san, uci = [], []
    for move in game.mainline_moves():
        uci.append(board.uci(move))
        san.append(board.san_and_push(move))
    return san, uci, board.fen(), ending(board)


@cache
def collection(count):
    return "".join(f"{random_game(seed, annotate=True)}\n\n" for seed in range(count))
