import pytest
from hypothesis import given, settings, strategies as st

import oracle
import rokade
from helpers import saved, translated
from rokade.notation.languages import LANGUAGES


@pytest.mark.parametrize("code", LANGUAGES)
@given(seed=oracle.SEEDS, notation=st.sampled_from(["san", "long"]))
@settings(max_examples=6)
def test_there_and_back(code, seed, notation):
    english = rokade.translate(str(oracle.random_game(seed, annotate=True)))
    foreign = translated(english, to=code, notation=notation)
    assert rokade.translate(foreign, language=code) == english


@given(oracle.SEEDS)
def test_coordinates_there_and_back(seed):
    english = rokade.translate(str(oracle.random_game(seed)))
    assert rokade.translate(rokade.translate(english, notation="uci")) == english


@pytest.mark.parametrize(
    ("text", "language", "last"),
    [
        ("1. e4 e5 2. Sf3 Sc6", "de", "Nc6"),
        ("1. e4 e5 2. Sc4 Sc5", "cs", "Bc5"),
        ("1. e4 e5 2. Vh5 Hc6", "hu", "Nc6"),
        ("1. e4 e5 2. Rf3 Rc6 3. Lb5", "fi", "Bb5"),
        ("1. e4 e5 2. dh5", "nl", "Qh5"),
        ("1. e4 e5 2. bb5", "en", "Bb5"),
        ("1. b3 e5 2. Bb2 Nc6 3. Na3 d5 4. Nb1 e4 5. a3 a6 6. c4 dxc4 7. bc4", "en", "bxc4"),
    ],
)
def test_language_is_found(text, language, last):
    game = rokade.parse(text)
    assert (game.valid, game.language, game.san[-1]) == (True, language, last)


def test_two_legal_readings_are_refused():
    game = rokade.parse('[FEN "4k3/8/8/8/8/8/8/R2QK3 w - - 0 1"] 1. Vc1')
    assert (game.valid, game.plies, game.diagnostics[0].reason) == (False, 0, "several-languages")


def test_mixed_letters_name_a_move_of_each():
    (error,) = rokade.parse("1. d4 d5 2. Lf4 Nf6 3. Dd2").diagnostics
    assert "Nf6 is English, but Lf4 is Dutch" in error.message


@pytest.mark.parametrize("word", ["Xf3", "Pf33", "f3P3", "xd4", "1c4", "Pf", "Кf3"])
def test_a_word_is_never_half_read(word):
    game = rokade.parse(f"1. e4 e5 2. {word} Pc6")
    assert (game.valid, game.plies) == (False, 2)


@pytest.mark.parametrize("code", LANGUAGES)
def test_letters_that_would_read_as_other_pieces_get_a_warning(code, run):
    moves = ["Kd1", "Qd3", "Ra2", "Ba3", "Nh3", "a8=N", "O-O"]
    start = '[FEN "8/P7/8/4k3/8/8/3Q1N2/R1B1K2R w KQ - 0 1"]'
    for move in moves:
        done = run("translate", saved(f"{start}\n\n1. {move} *"), "--to", code)
        reads_back = rokade.parse(done.stdout).san == rokade.parse(f"{start} 1. {move} *").san
        is_refused = any(
            fault.reason == "several-languages" for fault in rokade.parse(done.stdout).diagnostics
        )
        assert (f"--from {code}" in done.stderr) != (reads_back or is_refused), move


def test_the_warning_about_letters_holds_without_the_variations_too():
    with pytest.warns(UserWarning, match="--from fr"):
        rokade.translate("1. e4 e5 2. Ke2 (2. Nf3) *", "fr", strip="variations")
