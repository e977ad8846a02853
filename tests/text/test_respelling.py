"""A game reads the same however it is spelled, and wherever it stands."""

import random
import re

import chess
from hypothesis import given, settings

import oracle
import rokade
from helpers import saved

LETTERS = [
    "KQRBN",
    "KDTLP",
    "KDTLS",
    "RDTFC",
    "RDTAC",
    "♔♕♖♗♘",
    "♚♛♜♝♞",
    "ŞVKFA",
    "ЦДТОК",
    "ΡΒΠΑΙ",
    ["Кр", *"ФЛСК"],
    ["Кр", *"ФТСК"],
    ["Kp", *"ФЛCK"],
]
RESULTS = {
    "1-0": ["1-0", "1–0", "1 - 0", "1:0"],
    "0-1": ["0-1", "0–1", "0 - 1", "0:1"],
    "1/2-1/2": ["1/2-1/2", "½-½", "½–½", "1⁄2-1⁄2", "0,5-0,5"],
}


def random_game(dice):
    """It has moves of all five pieces, so that its letters name one language."""
    while True:
        board, sans = chess.Board(), []
        while len(sans) < 40 and not board.is_game_over():
            sans.append(board.san_and_push(dice.choice(list(board.legal_moves))))
        if not board.is_game_over() and {*"KQRBN"} <= {san[0] for san in sans}:
            return [move.uci() for move in board.move_stack], sans


def respelled(sans, dice):
    signs = dict(zip("KQRBN", dice.choice(LETTERS), strict=True))
    signs |= {"x": dice.choice("x:×"), "+": dice.choice(["+", "†", ""]), "O": dice.choice("O0")}
    if notation := dice.choice(["descriptive", "numeric", *[None] * 4]):
        text = rokade.translate(" ".join(sans), notation=notation, strip=["tags", "numbers"])
        sans, signs = text.split()[:-1], {}
    number = dice.choice(["{}. ", "{}.", "{} "][: 2 if notation == "numeric" else 3])
    return [
        number.format(ply // 2 + 1) * (ply % 2 == 0) + san.translate(str.maketrans(signs))
        for ply, san in enumerate(sans)
    ]


def in_prose(words, result, dice):
    cut = 2 * dice.randrange(2, 15)
    first, rest = (
        re.sub(r"(\d+) (?=\D)", r"\1. ", "|".join(half)) for half in (words[:cut], words[cut:])
    )
    first, rest = (
        re.sub(r"([a-h]\d)\. ", r"\1 ", half).replace("|", " ") for half in (first, rest)
    )
    return f"Het begon rustig.\n\n{first}\n\nNu dacht wit heel lang na.\n\n{rest} {result}\n"


SETTINGS = {
    "bare.txt": lambda words, result, _: f"{' '.join(words)} {result}\n",
    "tagged.pgn": lambda words, result, _: f'[Event "x"]\n\n{" ".join(words)} {result}\n',
    "prose.txt": in_prose,
    "bold.md": lambda words, result, _: f"Een partij.\n\n**{' '.join(words)}** {result}\n",
    "spans.html": lambda words, result, _: (
        f"<p>{''.join(f'<span>{word}</span>' for word in words)} {result}</p>"
    ),
}


@given(oracle.SEEDS)
@settings(max_examples=120)
def test_a_respelled_game_is_the_same_game(seed):
    dice = random.Random(seed)
    name, set_in_text = dice.choice(list(SETTINGS.items()))
    games = [
        (*random_game(dice), dice.choice(list(RESULTS))) for _ in range(dice.choice([1, 1, 3]))
    ]
    text = "\n".join(
        set_in_text(respelled(sans, dice), dice.choice(RESULTS[result]), dice)
        for _, sans, result in games
    )
    read = [(game.uci, game.result, game.valid) for game in rokade.read(saved(text, name))]
    assert read == [(uci, result, True) for uci, _, result in games], text
