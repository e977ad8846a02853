import random
import re
from contextlib import suppress

import pytest
from hypothesis import given, settings

import oracle
import rokade


@given(oracle.SEEDS)
@settings(max_examples=150)
def test_random_games(seed):
    expected = oracle.random_game(seed)
    game = rokade.parse(str(expected), strict=True, ignore="play-after-draw")
    assert game.diagnostics == []
    assert (game.san, game.uci, game.final_fen, game.ending) == oracle.fields(expected)


@given(oracle.SEEDS)
@settings(max_examples=200)
def test_damaged_games(seed):
    game, dice = oracle.random_game(seed, most_plies=60), random.Random(seed)
    moves = oracle.fields(game)[0] or ["e4"]
    index = dice.randrange(len(moves))
    kind = dice.choice(["abcdefgh", "12345678", "KQRBN"])
    moves[index] = re.sub(f"[{kind}]", dice.choice(kind), moves[index], count=1)
    # python-chess reads exe4 as a push, and refuses the bishop that bxe5 may mean.
    if re.match(r"(.)x\1|[bd]x", moves[index]):
        return
    board = game.board()
    with suppress(ValueError):
        for move in moves:
            board.push_san(move)
    variant = "Chess960" if board.chess960 else "Standard"
    found = rokade.parse(f'[Variant "{variant}"][FEN "{game.board().fen()}"] {" ".join(moves)}')
    assert (found.valid, found.final_fen) == (len(board.move_stack) == len(moves), board.fen())
    assert found.ending == oracle.ending(board)


@given(oracle.SEEDS)
def test_legal_moves(seed):
    board = oracle.random_game(seed).end().board()
    ours = rokade.Board(board.fen(), chess960=board.chess960)
    assert sorted(ours.legal_moves()) == sorted(map(board.san, board.legal_moves))


@pytest.mark.parametrize(
    ("fen", "reason"),
    [
        ("8/8/8 w - - 0 1", "fen-board"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "fen-turn"),
        ("4k3/8/8/8/8/8/8/4K3 w - - een 1", "fen-counters"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "fen-kings"),
        ("4k2P/8/8/8/8/8/8/4K3 w - - 0 1", "fen-pawn-rank"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3 w - - 0 1", "fen-too-many-pieces"),
        ("4k3/8/8/8/8/8/8/4K3 w X - 0 1", "fen-castling"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "fen-en-passant"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "fen-waiting-side-in-check"),
        ("4k3/8/3N1N2/8/8/8/8/4K3 b - - 0 1", "fen-impossible-check"),
    ],
)
def test_impossible_positions(fen, reason):
    game = rokade.parse(f'[FEN "{fen}"]\n\n*')
    assert [(one.code, one.reason) for one in game.diagnostics] == [("bad-fen", reason)]
    assert game.final_fen is None
