"""Skimming must find the games that scanning finds, whatever stands among their moves."""

import random
from pathlib import Path

import pytest

import oracle
import rokade
from any_bytes import reading
from rokade.game.model.block import block_of
from rokade.game.model.values import wanted_games
from rokade.pipeline.tally import tally
from rokade.reading.game_reader import GameReader
from rokade.replay.replayer import Replayer

TAGS = '[Event "A"]\n[White "{}"]\n[Result "{}"]\n\n'
MOVES = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Nf6 5. Re1 O-O 6. c3 d6 7. d4 Bb6 8. h3 h6"
INTRUDERS = [
    *["1.", "1. d4", "1.d4 d5", "1 d4", "01.", "1)", "1...", "1…", "11.", "21. Nf3", "1e4", "d4"],
    *["1-0", "0-1", "1:0", "1/2", "½-½", "*", "O-1", "1-O", "0-0", "O-O", "+-", "--", "0.5-0.5"],
    *["resigns", "DRAW", "mat", "Pat", "remise", "x9 y9 z9", "Z0", "e.p.", "$1", "!?", "=", "#"],
    *["{", "}", "{ a }", "{[%clk 0:01:00]}", "{ 1-0\ne4 e5 }", "{\n\n1. d4 d5 }", '{ "a" }'],
    *["(", ")", "(1. d4)", "(" * 201, "a1" * 130, ";", "; {", "%", "[", "]", '"', "|", ">", ","],
    *['[Event "B"]', "[Site x]", "\n", "\n", "\n\n", "\r\n", "\r", "\t", "\f", "\x1a", "\ufeff"],
]


def skimmed(text):
    """How many games have been left without their moves."""
    batch = GameReader().read(block_of(text.encode()), skims=True)
    Replayer().run(batch)
    assert len(wanted_games(batch)) == 1
    return ("plies", "", 0) in tally(batch)


@pytest.mark.parametrize("result", ["1-0", "0-1", "1/2-1/2", "*"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "moves",
    [
        MOVES,
        MOVES.replace(". ", ".").replace(" 5.", "\n5."),
        MOVES.replace("e5", "{ [%clk 0:05:00] } 1... e5 { a draw, 1-0 or ½ }"),
        MOVES.replace("Nc6", "Nc6?! $2 (2... d6 {long\ncomment} 3. d4)"),
    ],
)
def test_games_as_programs_write_them_are_skimmed(moves, newline, result):
    assert skimmed(f"{TAGS.format('A', result)}{moves} {result}\n".replace("\n", newline))


def test_a_game_whose_result_is_not_that_of_its_tag_is_scanned():
    assert not skimmed(f"{TAGS.format('A', '1-0')}{MOVES} 0-1\n")


def test_a_game_with_a_long_gap_in_a_comment_is_scanned():
    gap = "\n" * 1000
    assert not skimmed(f"{TAGS.format('A', '1-0')}{MOVES} {{a{gap}b}} 1-0\n")


def spoiled_game(chance):
    words = MOVES.split()[: chance.randrange(25)]
    place = chance.randint(0, len(words))
    for _ in range(chance.choice([0, 1, 2, 3, 4])):
        place = min(len(words), place + chance.choice([0, 1, 1, 5]))
        words.insert(place, chance.choice(INTRUDERS))
    gaps = chance.choice([" ", "      \n", "   \n", "  \n"])
    moves = "".join(word + chance.choice([*gaps, *gaps, "", "\n\n"]) for word in words)
    result = chance.choice(["1-0", "0-1", "1/2-1/2", "*"])
    return f"{TAGS.format('A', result)}{moves} {result}" + chance.choice(["\n\n", "\n", " "])


@pytest.mark.parametrize("seed", range(4))
def test_no_game_hides_in_skimmed_moves(seed):
    chance = random.Random(seed)
    for _ in range(150):
        text = "".join(spoiled_game(chance) for _ in range(4)).encode()
        assert reading(text, skims=True) == reading(text), text


def test_a_filter_keeps_the_numbers_and_faults_of_its_games(monkeypatch):
    monkeypatch.setattr("rokade.pipeline.tables.BLOCK_SIZE", 3000)
    hidden = f"{TAGS.format('Other', '1-0')}1. e4 e5 2. Nf3 resigns\nd4 d5 c4 e6 1-0\n\n"
    wanted = f"{TAGS.format('Wanted', '*')}1. e4 e5 2. Ke3 y9 *\n\n{TAGS.format('Wanted', '*')}1. d4 *\n\n"
    Path("a.pgn").write_text((oracle.collection(20) + hidden + wanted) * 5)
    everything = rokade.batches("a.pgn").read_all().to_pylist()
    for jobs in (1, 3):
        chosen = rokade.batches("a.pgn", white="Wanted", jobs=jobs).read_all().to_pylist()
        assert len(chosen) == 10
        assert chosen == [row for row in everything if row["white"] == "Wanted"]
