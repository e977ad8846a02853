"""Random games, typed in every mixture of habits."""

import random

import chess
from hypothesis import given, settings

import oracle
from helpers import games_of

DUTCH = str.maketrans("QRBN", "DTLP")
HABITS = {
    "title": ["", "Speler A - Speler B\n", "Partij 3\nSpeler A – Speler B (1998)\n\n"],
    "number": ["{}. ", "{}.", "{} ", "{}) ", "{}: ", "{} . ", ""],
    "form": ["short", "bare", "long", "spaced", "coordinates"],
    "capture": ["x", "X", "×", ":"],
    "check": ["+", "†", " +", ""],
    "castling": ["0-0", "O-O", "o-o", "0–0", "00"],
    "remark": ["", "!?", " ±", " (=)", " (een heel gewone zet)", " (0:45)"],
    "after_white": [" ", ",", " - ", "\t", "\xa0"],
    "after_black": [" ", "; ", ";", "\n", "\r\n", "\n\n", ", ", ". "],
    "result": [" 1/2-1/2", " ½–½", " remise"],
}


def typed_move(board, move, habits):
    san, uci = board.san(move).rstrip("+#"), move.uci()
    if board.is_castling(move):
        return habits["castling"] + habits["castling"][1:] * (san == "O-O-O")
    letter = san[0] * san[0].isupper()
    link = habits["capture"] if board.is_capture(move) else "-"
    return {
        "short": san.replace("x", link),
        "bare": san.replace("x", ""),
        "long": f"{letter}{uci[:2]}{link}{uci[2:4]}{uci[4:].upper()}",
        "spaced": f"{letter}{uci[:2]} {link} {uci[2:4]}{uci[4:].upper()}",
        "coordinates": uci,
    }[habits["form"]].translate(DUTCH)


def typed_game(dice, last_move=None):
    """`last_move` is written instead of the one that was played."""
    habits = {habit: dice.choice(choices) for habit, choices in HABITS.items()}
    board, text = chess.Board(), habits["title"]
    for plies_left in reversed(range(dice.randrange(3, 30))):
        moves = [move for move in board.legal_moves if "#" not in board.san(move)]
        move = dice.choice(moves + [move for move in moves if board.is_capture(move)] * 5)
        text += habits["number"].format(board.fullmove_number) if board.turn else ""
        text += last_move if last_move and not plies_left else typed_move(board, move, habits)
        text += habits["check"] * board.gives_check(move) + habits["remark"] * (dice.random() < 0.2)
        text += habits["after_white" if board.turn else "after_black"] if plies_left else ""
        board.push(move)
    return text + habits["result"], [move.uci() for move in board.move_stack]


@given(oracle.SEEDS)
@settings(max_examples=200)
def test_two_scores_in_a_file_read_as_played(seed):
    dice = random.Random(seed)
    texts, played = zip(typed_game(dice), typed_game(dice), strict=True)
    games = games_of(dice.choice(["\n", "\n\n"]).join(texts))
    assert [(game.uci, game.result, game.diagnostics) for game in games] == [
        (moves, "1/2-1/2", []) for moves in played
    ]


@given(oracle.SEEDS)
@settings(max_examples=200)
def test_a_miswritten_last_move_is_no_caption(seed):
    dice = random.Random(seed)
    slip = dice.choice(["Pfe", "Zf3", "e234", "ó5", "P4", "Pb1cc3", "O-h"])
    text, played = typed_game(dice, slip)
    (game,) = games_of(text)
    assert (game.valid, game.uci) == (False, played[:-1])
