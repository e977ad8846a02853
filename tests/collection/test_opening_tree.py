import io
import json
import random
from collections import Counter, defaultdict

import chess
import chess.pgn
import pyarrow.parquet as pq
import pytest

import rokade
from helpers import saved

FEW = "g1f3 f3g1 b1c3 e2e4 d2d4 g8f6 f6g8 b8c6 e7e6 d7d5 e4d5 e6d5 f1e2 f8e7 e1g1 e8g8".split()  # noqa: SIM905


def collection():
    """Few moves are allowed, so the games transpose and repeat."""
    dice, games = random.Random(1), []
    for _ in range(300):
        board = chess.Board()
        while board.ply() < 12 and (
            moves := [move for move in board.legal_moves if move.uci() in FEW]
        ):
            board.push(dice.choice(moves))
        games.append(chess.pgn.Game.from_board(board))
        games[-1].headers["Result"] = dice.choice(["1-0", "0-1", "1/2-1/2", "*"])
    return games


@pytest.mark.parametrize(
    ("position", "depth"), [(None, 1), (None, 5), ("1. Nf3 Nf6", 1), ("1. e4 e6 2. d4", 4)]
)
def test_counts_agree_with_python_chess(position, depth):
    games, counts = collection(), defaultdict(lambda: defaultdict(Counter))
    for game in games:
        board, seen = game.board(), set()
        for move in game.mainline_moves():
            if board.epd() not in seen:
                counts[board.epd()][move.uci()][game.headers["Result"]] += 1
            seen.add(board.epd())
            board.push(move)
    found = defaultdict(dict)
    for row in rokade.tree(saved("\n\n".join(map(str, games))), position=position, depth=depth):
        found[chess.Board(row.fen).epd()][row.uci] = row[2:6]
    assert len(found) >= depth
    for epd, moves in found.items():
        assert moves == {
            uci: (tally.total(), tally["1-0"], tally["1/2-1/2"], tally["0-1"])
            for uci, tally in counts[epd].items()
        }


THREE = (
    '[WhiteElo "2000"]\n[Date "1999.??.??"]\n\n1. e4 e5 1-0\n\n'
    '[WhiteElo "2101"]\n[Date "2004.01.01"]\n\n1. e4 c5 0-1\n\n1. d4 *\n\n1. e4 Ke7 1-0\n'
)


def test_the_table(run):
    assert run("tree", saved(THREE)).stdout.splitlines() == [
        "move   games  white  draws  black  rating  last",
        "1. e4      2      1      0      1    2051  2004",
        "1. d4      1      0      0      0",
    ]
    line = run("tree", saved(THREE), "--format", "jsonl", "--min-games", 2).stdout
    assert json.loads(line).items() >= {"san": "e4", "uci": "e2e4", "games": 2, "draws": 0}.items()


def test_the_tree_as_one_game_and_as_parquet(run):
    name = saved("\n\n".join(map(str, collection())))
    for output in ("tree.pgn", "tree.parquet"):
        assert run("tree", name, "--depth", 4, "--min-games", 3, "-o", output).exit_code == 0
    [ours] = rokade.read("tree.pgn")
    game = chess.pgn.read_game(io.StringIO(ours.pgn()))

    def size(node):
        return sum(1 + size(child) for child in node.variations)

    assert ours.valid and size(game) == pq.read_table("tree.parquet").num_rows > 50
    assert "transposes" in ours.pgn()


@pytest.mark.parametrize("depth", [1, 2, 5])
def test_a_limit_counts_the_same_games_at_any_depth(depth):
    name = saved("1. d4 d5 1-0\n\n1. e4 e5 1-0\n\n1. c4 e5 1-0\n\n1. e4 c5 0-1\n\n1. e4 e6 0-1\n")
    moves = rokade.tree(name, position="1. e4", depth=depth, limit=2)
    assert [(move.san, move.games) for move in moves] == [("c5", 1), ("e5", 1)]
