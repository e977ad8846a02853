"""Patterns, runs of moves and positions, against python-chess."""

import random
from pathlib import Path

import chess
import pytest
from hypothesis import given, settings

import oracle
import rokade
from helpers import CLUB, saved

GAMES = [oracle.random_game(seed, most_plies=120) for seed in range(60)]
TEXT = "\n\n".join(map(str, GAMES))


def boards_of(game):
    return [game.board(), *(node.board() for node in game.mainline())]


BOARDS = [[board.copy(stack=1) for board in boards_of(game)] for game in GAMES]


def matched(**options):
    rows = rokade.batches(saved(TEXT), columns=["game", "matched_ply"], **options).read_all()
    return dict(zip(*rows.to_pydict().values(), strict=True))


def expected(is_met):
    plies = [next((ply for ply in range(len(line)) if is_met(line, ply)), None) for line in BOARDS]
    return {number: ply for number, ply in enumerate(plies, 1) if ply is not None}


@given(oracle.SEEDS)
@settings(max_examples=25)
def test_patterns(seed):
    dice, terms = random.Random(seed), []
    for _ in range(dice.randint(1, 3)):
        files, ranks = (sorted(dice.choices(axis, k=2)) for axis in ("abcdefgh", "12345678"))
        terms.append(
            (dice.random() < 0.4, dice.sample("KQRBNPkqrbnp", dice.randint(1, 2)), files, ranks)
        )
    text = " ".join(
        f"{'!' * no}[{''.join(pieces)}]{'-'.join(files)}{'-'.join(ranks)}"
        for no, pieces, files, ranks in terms
    )
    either = dice.random() < 0.3

    def meets(board):
        placed = [
            (piece.symbol(), *chess.square_name(square))
            for square, piece in board.piece_map().items()
        ]
        return all(
            no
            != any(
                symbol in pieces and files[0] <= file <= files[1] and ranks[0] <= rank <= ranks[1]
                for symbol, file, rank in placed
            )
            for no, pieces, files, ranks in terms
        )

    wanted = expected(
        lambda boards, ply: meets(boards[ply]) or (either and meets(boards[ply].mirror()))
    )
    assert matched(pattern=text, either_colour=either) == wanted


@pytest.mark.parametrize("number", range(0, 60, 6))
def test_a_position_and_its_mirror(number):
    board = BOARDS[number][len(BOARDS[number]) // 3]
    if not board.chess960:
        wanted = expected(
            lambda boards, ply: boards[ply].epd() in (board.epd(), board.mirror().epd())
        )
        assert number + 1 in wanted
        assert matched(position=board.mirror().fen(), either_colour=True) == wanted


GIFT = "1. e4 e6 2. d4 d5 3. e5 Be7 4. Bd3 Nh6 5. Nf3 O-O 6. h4 Ng4 7. Bxh7+ Kxh7 8. Ng5+ Kg8 *"


@pytest.mark.parametrize(
    ("played", "ply"),
    [
        ("Bxh7+ Kxh7 Ng5+", 15),
        ("7. Lh7 Kh7 8. Pg5", 15),
        ("♗xh7 ♚:h7", 14),
        ("d3h7 g8h7", 14),
        ("0-0 h4", 11),
        ("e8g8", 10),
        ("O-O-O", None),
        ("Nf3 Kg8", None),
        ("Bxd3", None),
        ("Bd3+", None),
        ("Bxh7 Ng5", None),
        ("Bxh2+ Kxh2", None),
    ],
)
def test_moves_that_follow_each_other(played, ply):
    rows = rokade.batches(saved(GIFT), columns=["matched_ply"], played=played).read_all()
    assert rows["matched_ply"].to_pylist() == ([ply] if ply else [])


@pytest.mark.parametrize(
    ("game", "found", "not_found"),
    [
        (
            "1. e4 e5 2. Qh5 Nc6 3. Qxf7+ Kxf7",
            ["Qxf7+", "Qf7", "Qh5xf7"],
            ["Qxf7#", "Qxf7++", "Qd1xf7"],
        ),
        ("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#", ["Qxf7#", "Dxf7++", "Qxf7+"], ["Qgxf7#"]),
        (
            "1. c4 d5 2. cxd5 e5 3. dxe6",
            ["cxd5", "cd5", "dxe6 e.p."],
            ["exd5", "d5 d5", "cxd5 e.p."],
        ),
        (
            "1. d4 d5 2. Nf3 Nc6 3. Nbd2 Nxd4 4. Nxd4",
            ["Nbd2", "N1d2", "NxNd4"],
            ["Nfd2", "N3d2", "NxBd4"],
        ),
        ('[FEN "4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1"] 1. Nd6+', ["Nd6++"], ["Nd6#"]),
    ],
)
def test_all_that_is_written_of_a_move_counts(game, found, not_found):
    name = saved(f"{game} *")
    assert [san for san in found + not_found if rokade.select(name, played=san).written] == found


def test_an_origin_changes_sides_with_its_move():
    name = saved("1. d4 d5 2. Nf3 Nf6 3. Nbd2 *")
    assert [
        rokade.select(name, played=san, either_colour=True).written for san in ("N8d7", "N6d7")
    ] == [1, 0]


def test_either_colour_and_a_position_by_moves():
    assert rokade.select(saved(GIFT), played="Bxh2+ Kxh2 Ng4+", either_colour=True).written == 1
    assert rokade.select(saved(GIFT), position="1. d4 e6 2. e4").written == 1


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--pattern", "Pd4 Xe9", "term 2 of the pattern, 'Xe9'"),
        ("--played", "e4 foo", "'foo'"),
        ("--position", "1. e5", "half-move 1"),
    ],
)
def test_an_error_points_at_its_cause(run, option, value, said):
    result = run("select", CLUB, option, value)
    assert (result.exit_code, said in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "game",
    [b'[White "A"]\r\n\r\n1. e4 *', b"1. e4 e5 *", b"1. e4 {" + b"lang " * 99 + b"} *"],
    ids=len,
)
def test_a_copied_game_keeps_its_line_ends(game):
    Path("a.pgn").write_bytes(game + b"\r\n" + game + b"\r\n")
    rokade.select("a.pgn", "chosen.pgn")
    rokade.validate("a.pgn", valid_to="valid.pgn")
    for name in ("chosen.pgn", "valid.pgn"):
        assert Path(name).read_bytes() == (game + b"\r\n\r\n") * 2


def test_select_copies_as_written(run):
    games = ['[White "A"]\n\n1.e4   e5 2.Pf3 {zo} *\n\n', '[White "B"]\n\n1.d4 *\n\n']
    name = saved("".join(games * 2))
    assert run("select", name, "--white", "A").stdout == games[0] * 2
    assert run("select", name, "--played", "d4", "--count").stdout == "2\n"
