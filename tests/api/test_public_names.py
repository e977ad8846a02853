import json

import pytest

import rokade
from helpers import CLUB


def test_the_supported_names():
    assert sorted(rokade.__all__) == [
        "Board",
        "Game",
        "batches",
        "export",
        "parse",
        "read",
        "translate",
        "validate",
    ]


def test_a_game_has_the_keys_of_the_report(run):
    reports = map(json.loads, run("validate", "--format", "jsonl", CLUB).stdout.splitlines())
    for report, game in zip(reports, rokade.read(CLUB), strict=True):
        assert report == {key: getattr(game, key) for key in report}


def test_a_missing_file_raises():
    with pytest.raises(OSError, match=r"missing\.pgn"):
        rokade.validate([CLUB, "missing.pgn"])


@pytest.mark.parametrize("text", ["", "1. e4 * 1. d4 *"])
def test_parse_wants_one_game(text):
    with pytest.raises(ValueError, match="one game"):
        rokade.parse(text)


def test_board():
    board = rokade.Board()
    assert [board.push(move) for move in ["Pf3", "Nf6", "f3g1", "Pg8"] * 2][:4] == [
        "Nf3",
        "Nf6",
        "Ng1",
        "Ng8",
    ]
    assert board.ending == "threefold_repetition"
    for move, complaint in [("Lc4", "in the way"), ("e4 e5", "not a move"), ("--", "null move")]:
        with pytest.raises(ValueError, match=complaint):
            board.push(move)
    assert board.fen() == "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5"
