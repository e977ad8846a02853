import itertools
from pathlib import Path

import pytest

from helpers import games_of
from rokade import limits

MANY_SPELLINGS = " ".join(
    f"{piece}{origin}{file}{rank}{mark}"
    for piece, origin, file, rank, mark in itertools.product(
        "QRBN", "abcdefgh12345678", "abcdefgh", "12345678", ["", "+", "#"]
    )
)
TOO_MUCH = {
    "game-size": lambda: "1. e4 {" + "lang\n" * limits.MAX_GAME_SIZE + "}",
    "variation-depth": lambda: (
        "1. e4 " + "(1. d4 " * (limits.MAX_DEPTH + 1) + ")" * (limits.MAX_DEPTH + 1)
    ),
    "word-length": lambda: "1. e4 " + "e" * (limits.MAX_WORD_LENGTH + 1),
    "spellings": lambda: MANY_SPELLINGS,
    "loose-words": lambda: "1. e4, " + "! " * limits.MAX_LOOSE_WORDS,
    "diagnostics": lambda: "1. e4 " + "(1. d4+) " * (limits.MAX_DIAGNOSTICS + 1),
}


@pytest.mark.parametrize("reason", TOO_MUCH)
def test_a_limit_costs_one_game(reason, run):
    text = f'[Event "a"]\n\n{TOO_MUCH[reason]()} *\n\n[Event "b"]\n\n1. d4 *\n'
    refused, following = games_of(text)
    assert (refused.valid, refused.diagnostics[-1][1:3]) == (False, ("limit", reason))
    assert (following.valid, following.line) == (True, text.count("\n") - 2)
    run("validate", "games.pgn", "--valid-to", "good.pgn", "--invalid-to", "bad.pgn")
    assert (Path("bad.pgn").read_text() + Path("good.pgn").read_text()).split() == text.split()


@pytest.mark.parametrize("separator", ["", ","], ids=["fast", "lark"])
def test_just_within_the_limits(separator):
    deep = "(1. d4 " * limits.MAX_DEPTH + ")" * limits.MAX_DEPTH
    (game,) = games_of(f"1. e4{separator} {{{'lang ' * 800_000}}} {deep} e5 *")
    assert (game.valid, game.plies) == (True, 2)
