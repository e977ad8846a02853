"""Lichess's variants, against python-chess. Where scalachess differs from it, scalachess wins."""

import io
import pickle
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
from variant_oracle import is_dead

VARIANTS = VARIANT_NAMES[1:]
OWN_ENDINGS = {
    "Atomic": "king_exploded",
    "Antichess": "all_pieces_lost",
    "Horde": "horde_destroyed",
    "King of the Hill": "king_on_the_hill",
    "Three-check": "third_check",
    "Racing Kings": "race_finished",
}


def random_board(name, dice, most=250, board=None):
    board = board or chess.variant.find_variant(name)()
    for _ in range(dice.randrange(most)):
        if is_dead(board) or board.is_game_over():
            break
        moves = list(board.legal_moves)
        eager = [move for move in moves if board.is_capture(move) or board.is_castling(move)]
        forward = [
            move
            for move in moves
            if move.from_square == board.king(board.turn) and move.to_square > move.from_square
        ]
        board.push(dice.choice(moves + eager * 3 + forward * (name == "Racing Kings") * 5))
        if board.peek().drop == chess.PAWN:
            board.halfmove_clock = 0  # as in scalachess: python-chess counts on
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
        "insufficient_material": lambda: is_dead(board),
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
        {option.uci() for option in theirs.legal_moves},
    )
    assert {*ours.legal_moves("uci")} == legal
    plain = chess.Board(None)
    plain.set_piece_map(theirs.piece_map())
    plain.turn = theirs.turn
    tried = [pseudo.uci() for pseudo in plain.pseudo_legal_moves]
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


def test_only_a_pawns_drop_resets_the_clock():
    """So scalachess has it. In python-chess no drop does."""
    fen = "4k3/8/8/8/8/8/8/4K3[NP] w - - 7 9"
    clocks = [game_in("Crazyhouse", drop, fen).final_fen.split()[4] for drop in ("N@c3", "@c3")]
    assert clocks == ["8", "0"]


def test_a_repetition_counts_across_the_drop_of_a_pawn():
    moves = "@d7+ Kxd7 Kd1 Ke8 Ke1 @d2+ Kxd2 Kd8 Ke2 Ke7 Ke1 Ke8 "
    game = game_in("Crazyhouse", moves * 2, "4k3/8/8/8/8/8/8/4K3[P] w - - 0 1")
    assert (game.valid, game.ending) == (True, "threefold_repetition")


# By the rules of scalachess. python-chess knows no closed position and no fortress.
DEAD = [
    ("Atomic", "7k/8/8/1p6/1P6/8/8/K7 w"),
    ("Atomic", "7k/8/1p6/1p6/1P6/1P6/8/K7 b"),
    ("Atomic", "7k/8/8/1p6/1P6/8/8/K1B5 w"),  # the bishop cannot reach the black pawn
    ("Atomic", "7k/8/8/8/8/4B3/8/K1B5 w"),
    ("Atomic", "6bk/8/8/8/8/8/8/K1B5 w"),
    ("Antichess", "6b1/8/8/1p6/1P6/8/8/2B5 w"),
    ("Antichess", "6b1/8/8/8/8/4B3/8/2B5 b"),
    ("Horde", "k7/8/8/7p/7P/8/8/8 b"),
    ("Horde", "k7/8/8/n6p/7P/7P/8/8 b"),
]
ALIVE = [
    ("Atomic", "7k/8/8/1p6/8/1P6/8/K7 w"),
    ("Atomic", "7k/8/8/1pp5/1PP5/8/8/K7 w"),
    ("Atomic", "7k/8/8/1p6/1P6/8/8/KB6 w"),
    ("Atomic", "7k/8/8/1p6/1P6/8/8/KN6 w"),
    ("Atomic", "6bk/8/8/1p6/1P6/8/8/K1B5 w"),
    ("Atomic", "7k/8/4p3/3pP3/3P4/8/8/K7 w - d6"),
    ("Atomic", "6bk/8/8/8/8/4B3/8/K1B5 w"),  # python-chess calls this a draw
    ("Antichess", "6b1/8/8/2p5/2P5/8/8/2B5 w"),
    ("Antichess", "6b1/8/8/8/1P6/8/8/2B5 w"),
    ("Antichess", "6b1/8/4p3/3pP3/3P4/8/8/2B5 w - d6"),
    ("Antichess", "6b1/8/8/1p6/1P6/8/8/8 b"),
    ("Horde", "k7/8/8/7p/7P/8/8/4b3 b"),  # taking the last pawn wins
    ("Horde", "k7/8/8/7p/7P/7P/8/6r1 b"),  # the rook can offer itself
    ("Horde", "k7/8/8/7p/7P/8/P7/8 b"),
]


@pytest.mark.parametrize(("name", "fen"), DEAD + ALIVE)
def test_dead_positions(name, fen):
    game = game_in(name, "1/2-1/2", fen)
    reason = "insufficient_material" if (name, fen) in DEAD else None
    assert (game.valid, game.ending, game.draw_reason) == (True, reason, reason or "agreement")
    if name != "Horde":
        mirrored = chess.variant.find_variant(name)(fen).mirror().fen()
        assert rokade.Board(mirrored, variant=name).ending == reason


@pytest.mark.parametrize(
    ("name", "always", "others"),
    [("Atomic", "Kk", "BBbbNR"), ("Antichess", "Bb", "BbK"), ("Horde", "k", "bnrqB")],
)
def test_dead_positions_among_locked_pawns(name, always, others):
    dice, endings = random.Random(1), set()
    for _ in range(1000):
        board = chess.variant.find_variant(name)(None)
        board.turn = dice.random() < 0.5
        for square in dice.sample(range(8, 48), dice.randrange(1, 4)):
            board.set_piece_at(square, chess.Piece(chess.PAWN, chess.WHITE))
            board.set_piece_at(square + 8, chess.Piece(chess.PAWN, chess.BLACK))
        for letter in [*always, *dice.choices(others, k=dice.randrange(3))]:
            square = dice.choice(list(~chess.SquareSet(board.occupied)))
            board.set_piece_at(square, chess.Piece.from_symbol(letter))
        if not board.was_into_check():
            ending = Snapshot(board.fen(), variant=name).ending()
            assert ending == ending_of(name, board), board.fen()
            endings.add(ending)
    assert endings >= {None, "insufficient_material"}


@pytest.mark.parametrize(
    ("name", "fen", "last", "further"),
    [
        ("Atomic", "7k/8/8/1p6/8/1P6/8/K7 w", "1. b4", "Kg8"),
        ("Antichess", "6b1/8/8/1p6/8/1P6/8/2B5 w", "1. b4", "Bh7"),
        ("Horde", "k7/8/8/7p/8/7P/8/8 w", "1. h4", "Kb8"),
    ],
)
def test_a_closed_position_ends_the_game(name, fen, last, further):
    assert codes(game_in(name, f"{last} 1/2-1/2", fen)) == []
    assert codes(game_in(name, f"{last} 0-1", fen)) == ["result-contradicts-board"]
    assert codes(game_in(name, f"{last} {further} 1/2-1/2", fen)) == ["play-after-draw"]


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


CASTLING_VARIANTS = ["Crazyhouse", "Atomic", "Horde", "King of the Hill", "Three-check"]


def shuffled_start(name, dice):
    """With some pieces taken off, so that castling comes soon and meets attacks."""
    shuffled = chess.Board.from_chess960_pos(dice.randrange(960))
    for square, piece in shuffled.piece_map().items():
        if piece.piece_type not in (chess.KING, chess.ROOK) and dice.random() < 0.6:
            shuffled.remove_piece_at(square)
    board = chess.variant.find_variant(name)(shuffled.fen(), chess960=True)
    if name == "Horde":
        board.remove_piece_at(board.king(chess.WHITE))
        board.castling_rights &= chess.BB_RANK_8
    board.chess960 = board.has_chess960_castling_rights()
    return shuffled_start(name, dice) if board.was_into_check() or not board.chess960 else board


@pytest.mark.parametrize("name", CASTLING_VARIANTS)
@given(seed=oracle.SEEDS)
@settings(max_examples=25)
def test_a_shuffled_start(name, seed):
    dice = random.Random(seed)
    start = shuffled_start(name, dice)
    board = random_board(name, dice, 24, start.copy())
    uci = [move.uci() for move in board.move_stack]
    ours, theirs = rokade.Board(start.fen(), variant=name), start.copy()
    for move in uci:
        assert {*ours.legal_moves("uci")} == {legal.uci() for legal in theirs.legal_moves}
        ours.push(move)
        theirs.push_uci(move)
    assert pickle.loads(pickle.dumps(ours)).legal_moves("uci") == ours.legal_moves("uci")
    for fen, moves in [
        (start.fen(), start.variation_san(board.move_stack)),
        (start.shredder_fen(), " ".join(uci)),
    ]:
        game = game_in(name, f"{moves} *", fen)
        assert (game.valid, codes(game), game.uci, game.final_fen) == (True, [], uci, board.fen())
        assert rokade.parse(game.pgn()).uci == uci
        read_back = chess.pgn.read_game(io.StringIO(game.pgn()))
        assert (read_back.errors, list(read_back.mainline_moves())) == ([], board.move_stack)


SHUFFLED = (
    '[Variant "Atomic"]\n[FEN "1rk3r1/1p4p1/8/8/8/8/1P4P1/1RK3R1 w KQkq - 0 1"]\n\n1. O-O-O O-O-O *'
)


@pytest.mark.parametrize("output", ["a.parquet", "a.csv", "a.jsonl"])
def test_a_shuffled_start_in_a_table(run, output):
    run("export", saved(SHUFFLED), "-o", output)
    [game] = rokade.read(output)
    assert (game.tags["Variant"], game.uci, codes(game)) == ("Atomic", ["c1b1", "c8b8"], [])


def test_a_shuffled_start_stays_of_its_variant(run):
    counts = [
        run("select", saved(SHUFFLED), "--variant", name, "--count").stdout
        for name in ("atomic", "chess960")
    ]
    assert counts == ["1\n", "0\n"]
    variation = rokade.parse(SHUFFLED).moves[0].add_variation("O-O Rf8 Rxf8")
    assert [move.uci for move in variation] == ["c1g1", "g8f8", "f1f8"]


@pytest.mark.parametrize(
    ("rank", "reason"), [("1KRN4", "castle-blocked"), ("1KR5", "castle-through-check")]
)
def test_a_shuffled_king_needs_its_whole_way(rank, reason):
    game = game_in("Three-check", "1. O-O", f"4r2k/8/8/8/8/8/8/{rank} w K - 0 1")
    assert [fault.reason for fault in game.diagnostics] == [reason]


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
    assert [row.games for row in rokade.tree(saved(MIXED))] == [1]
    assert "1 valid, 0 invalid, 1 unchecked, 2 filtered out" in run("tree", saved(MIXED)).stderr
    assert rokade.tree(saved(MIXED), variant="crazyhouse", position="e4 d5 exd5 e6")[0].san == "@e4"
    assert run("select", saved(MIXED), "--variant", "atomic,standard", "--count").stdout == "2\n"
    assert "1 unchecked" in run("validate", saved(MIXED)).stderr
    run("export", saved(MIXED), "-o", "a.parquet")
    assert [game.uci for game in rokade.read("a.parquet")] == [
        game.uci for game in rokade.read(saved(MIXED))
    ]
