"""Lichess's variants, against python-chess."""

import random

import chess
import chess.pgn
import chess.variant
import pytest
from hypothesis import given, settings

import oracle
import rokade
from helpers import codes, movetext, saved
from rokade.engine.snapshot import Snapshot
from rokade.engine.variants.names import VARIANT_NAMES

VARIANTS = VARIANT_NAMES[1:]
OWN_ENDINGS = {
    "Atomic": "king_exploded",
    "Antichess": "all_pieces_lost",
    "Horde": "horde_destroyed",
    "King of the Hill": "king_on_the_hill",
    "Three-check": "third_check",
    "Racing Kings": "race_finished",
}


def random_board(name, dice, most=250):
    board = chess.variant.find_variant(name)()
    for _ in range(dice.randrange(most)):
        if board.is_game_over():
            break
        moves = list(board.legal_moves)
        eager = [own for own in moves if board.is_capture(own) or board.is_castling(own)]
        forward = [
            own
            for own in moves
            if own.from_square == board.king(board.turn) and own.to_square > own.from_square
        ]
        board.push(dice.choice(moves + eager * 3 + forward * (name == "Racing Kings") * 5))
    return board


def perft(board, depth):
    if depth == 1:
        return board.legal_moves.count()
    paths = 0
    for move in board.legal_moves:
        board.push(move)
        paths += perft(board, depth - 1)
        board.pop()
    return paths


def ending_of(name, board):
    if name == "Antichess" and board.occupied_co[board.turn] and board.is_stalemate():
        return "stalemate"
    if board.is_variant_end():
        return OWN_ENDINGS[name]
    tests = {
        "checkmate": board.is_checkmate,
        "stalemate": board.is_stalemate,
        "insufficient_material": board.is_insufficient_material,
        "fivefold_repetition": board.is_fivefold_repetition,
        "seventy_five_moves": board.is_seventyfive_moves,
        "threefold_repetition": board.is_repetition,
        "fifty_moves": board.is_fifty_moves,
    }
    return next((ending for ending, holds in tests.items() if holds()), None)


@pytest.mark.parametrize("name", VARIANTS)
def test_perft(name):
    assert Snapshot(variant=name).perft(3) == perft(chess.variant.find_variant(name)(), 3)
    for seed in range(25):
        board = random_board(name, random.Random(seed), 60)
        assert Snapshot(board.fen(), variant=name).perft(2) == perft(board, 2), board.fen()


@pytest.mark.parametrize("name", VARIANTS)
@given(seed=oracle.SEEDS)
@settings(max_examples=30)
def test_random_games(name, seed):
    board = random_board(name, random.Random(seed))
    theirs = chess.pgn.Game.from_board(board)
    game = rokade.parse(str(theirs))
    assert (game.valid, codes(game)) == (True, [])
    assert game.san == [node.san() for node in theirs.mainline()]
    assert game.uci == [move.uci() for move in board.move_stack]
    assert (game.final_fen, game.ending) == (board.fen(), ending_of(name, board))
    assert game.board().position_hash == rokade.Board(board.fen(), variant=name).position_hash
    assert rokade.parse(game.pgn("nl"), language="nl").uci == game.uci


@pytest.mark.parametrize("name", VARIANTS)
@given(seed=oracle.SEEDS)
@settings(max_examples=15)
def test_any_other_move_is_refused_with_a_reason(name, seed):
    dice = random.Random(seed)
    theirs = random_board(name, dice, 80)
    ours, legal = (
        rokade.Board(theirs.fen(), variant=name),
        {own.uci() for own in theirs.legal_moves},
    )
    assert {*ours.legal_moves("uci")} == legal
    plain = chess.Board(None)
    plain.set_piece_map(theirs.piece_map())
    plain.turn = theirs.turn
    tried = [own.uci() for own in plain.pseudo_legal_moves]
    tried += [f"{dice.choice('PNQ')}@{dice.choice(chess.SQUARE_NAMES)}" for _ in range(10)]
    for move in {*tried} - legal:
        with pytest.raises(ValueError, match=r": \w"):
            ours.push(move)


def game_in(name, moves, fen=None):
    return rokade.parse(
        f'[Variant "{name}"]\n' + (f'[FEN "{fen}"]\n' if fen else "") + f"\n{moves}"
    )


@pytest.mark.parametrize(
    ("name", "moves", "reason"),
    [
        ("antichess", "1. e4 d5 2. a3", "capture-compulsory"),
        ("Crazyhouse", "1. e4 d5 2. exd5 e6 3. N@f3", "not-in-pocket"),
        ("Crazyhouse", "1. e4 d5 2. exd5 e6 3. @e6", "drop-on-piece"),
        ("Crazyhouse", "1. e4 d5 2. exd5 Nf6 3. P@g8", "drop-on-back-rank"),
        ("Standard", "1. e4 d5 2. exd5 e6 3. @e4", "no-drops"),
        ("Atomic", "1. e4 Nf6 2. a3 Nd5 3. a4 Nf4 4. a5 Ne2 5. Qxe2", "own-king-explodes"),
        ("racingKings", "1. Nc3", "gives-check"),
        ("3check", "1. e4 f5 2. Qh5+ g6 3. Qxg6+ hxg6 4. Bc4 a6 5. Bf7# Kxf7", "game-over"),
        ("Horde", "1. O-O", "castle-no-right"),
    ],
)
def test_reasons_in_the_variants_own_terms(name, moves, reason):
    assert [fault.reason for fault in game_in(name, moves).diagnostics] == [reason]


def test_an_ending_is_held_against_the_result():
    moves = "1. e3 a6 2. Ke2 a5 3. Kd3 a4 4. Kd4"
    assert (game_in("KOTH", moves).result, codes(game_in("KOTH", f"{moves} 0-1"))) == (
        "1-0",
        ["result-contradicts-board"],
    )


@pytest.mark.parametrize(
    ("name", "lichess", "python_chess"),
    [
        ("Crazyhouse", "4k3/8/8/8/8/8/8/Q~3K3/Np w - - 0 9", "4k3/8/8/8/8/8/8/Q~3K3[Np] w - - 0 9"),
        (
            "Three-check",
            "4k3/8/8/8/8/8/8/Q3K3 w - - 0 9 +2+0",
            "4k3/8/8/8/8/8/8/Q3K3 w - - 1+3 0 9",
        ),
    ],
)
def test_both_spellings_of_a_fen(name, lichess, python_chess):
    assert {game_in(name, "*", fen).final_fen for fen in (lichess, python_chess)} == {python_chess}


def test_p_is_a_knight_in_dutch_and_a_pawn_in_english():
    start = '[Variant "Crazyhouse"]\n[FEN "4k3/8/8/8/8/8/8/R3K3[NP] w - - 0 1"]\n\n'
    assert rokade.parse(f"{start}1. P@f3 Kd8 2. Ta2").uci[0] == "N@f3"
    assert rokade.parse(f"{start}1. P@f3 Kd8 2. Ra2").uci[0] == "P@f3"
    assert movetext(f"{start}1. N@f3 Kd8 2. @e4", to="nl") == "1. P@f3 Kd8 2. @e4 *"


MIXED = "".join(
    f'[Variant "{name}"]\n\n{moves} *\n\n'
    for name, moves in [
        ("Standard", "1. e4"),
        ("Atomic", "1. e4"),
        ("Crazyhouse", "1. e4 d5 2. exd5 e6 3. @e4"),
        ("Duck", "1. e4"),
    ]
)


def test_a_dataset_keeps_variants_apart(run):
    columns = ["variant", "position_hash", "move_index", "exchange", "from_square", "promotion"]
    rows = rokade.batches(saved(MIXED), "moves", columns=columns).read_all().to_pylist()
    assert len({row["position_hash"] for row in rows[:3]}) == 3
    assert [rows[-1][name] for name in columns[2:]] == [None] * 4
    assert [own.games for own in rokade.tree(saved(MIXED))] == [1]
    assert "1 valid, 0 invalid, 1 unchecked, 2 filtered out" in run("tree", saved(MIXED)).stderr
    assert rokade.tree(saved(MIXED), variant="crazyhouse", position="e4 d5 exd5 e6")[0].san == "@e4"
    assert run("select", saved(MIXED), "--variant", "atomic,standard", "--count").stdout == "2\n"
    assert "1 unchecked" in run("validate", saved(MIXED)).stderr
    run("export", saved(MIXED), "-o", "a.parquet")
    assert [game.uci for game in rokade.read("a.parquet")] == [
        game.uci for game in rokade.read(saved(MIXED))
    ]
