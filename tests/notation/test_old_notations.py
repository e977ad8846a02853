"""Descriptive, Cyrillic and numeric notation."""

import pytest
from hypothesis import given

import oracle
import rokade
from helpers import games_of, movetext, saved

ITALIAN = ["e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "Bxf7+", "Kxf7", "O-O"]
SPELLINGS = [
    "1. P-K4 P-K4 2. N-KB3 N-QB3 3. B-B4 B-B4 4. BxPch KxB 5. O-O",
    "1 P–K4 P–K4 2 Kt–KB3 QKt–B3 3 B–B4 B–B4 4 BxP ch KxB 5 Castles KR",
    "1. P - K 4   P - K 4\n2. Kt - K B 3   Kt - Q B 3\n3. B - B 4   B - B 4\n"
    "4. B x B P ch   K x B\n5. O - O",
    "1. P. to K's 4th.   1. P. to K's 4th.\n2. K. Kt. to B's 3d.   2. Q. Kt. to B's 3d.\n"
    "3. K. B. to Q. B's 4th.   3. K. B. to Q. B's 4th.\n"
    "4. B. takes K. B. P. (ch.)   4. K. takes B.\n5. Castles.",
    "1. P4R P4R 2. C3AR C3AD 3. A4A A4A 4. AxP+ RxA 5. 0-0",
    "1. е4 е5 2. Кf3 Кс6 3. Сс4 Сс5 4. С:f7+ Кр:f7 5. 0-0",
    "1. е2—е4 е7—е5 2. Kg1—f3 Kb8—c6 3. Cf1—c4 Cf8—c5 4. Cc4:f7+ Kpe8:f7 5. 0—0",
    "1. ε4 ε5 2. Ιζ3 Ιγ6 3. Αγ4 Αγ5 4. Αxζ7+ Ρxζ7 5. 0-0",
    "1. 5254 5755 2. 7163 2836 3. 6134 6835 4. 3467 5867 5. 5171",
]


@pytest.mark.parametrize("moves", SPELLINGS)
@pytest.mark.parametrize(
    "setting", ["{}", '[Event "x"]\n\n{} *', "It went as follows in the end.\n\n{}\n\nSo it goes."]
)
def test_one_game_in_each(moves, setting):
    [game] = games_of(setting.format(moves))
    assert (game.san, game.valid) == (ITALIAN, True)


def test_a_book_in_two_columns_with_notes():
    [game] = games_of(
        "White: A. Alfa. Black: B. Bravo.\n\n   1. P - K 4      P - K 4\n   2. Kt - K B 3\n\n"
        "P - K B 4 is bolder, for after 2 P - K B 4, P x P White has the centre. {12}\n\n"
        "   2. ........     Kt - Q B 3\n   3. Kt x P !     Resigns.\n"
    )
    assert (game.san[-2:], game.result, game.tags["White"]) == (["Nc6", "Nxe5"], "1-0", "A. Alfa")
    assert [move.san for move in game.moves[2].variations[0]] == ["f4", "exf4"]


def test_a_piece_keeps_the_name_of_its_wing():
    crossed = "1. N-KB3 P-QR3 2. N-Q4 P-QR4 3. N-N3 P-KR3 4. N-QB3 P-KN3 5. N-K4 P-KN4 6. {}-QB5"
    moves = [rokade.parse(crossed.format(knight)).uci[-1] for knight in ("KN", "QN")]
    assert moves == ["b3c5", "e4c5"]
    assert not rokade.parse("1. QN-KB3").valid


def test_the_rest_of_the_game_decides_or_the_error_gives_both():
    assert rokade.parse("1. N-B3 P-K4 2. NxP").san[0] == "Nf3"
    [fault] = rokade.parse("1. N-B3 P-K4 2. P-K4").diagnostics
    assert (fault.code, fault.token, sorted(fault.suggestions)) == (
        "ambiguous-move",
        "N-B3",
        ["Nc3", "Nf3"],
    )


@pytest.mark.parametrize(
    ("text", "last"),
    [
        ("1. P-K4 P-QR3 2. P-K5 P-Q4 3. PxP e.p.", "exd6"),
        ('[FEN "8/4P3/8/8/8/8/k7/4K3 w - - 0 1"]\n\n1. P-K8(Q) *', "e8=Q"),
        ('[FEN "8/4P3/8/8/8/8/k7/4K3 w - - 0 1"]\n\n1. P8R=T *', "e8=R"),
        ('[FEN "8/4P3/8/8/8/8/k7/4K3 w - - 0 1"]\n\n1. 57584 *', "e8=N"),
        ('[FEN "k7/8/8/3R4/8/8/8/3RK3 w - - 0 1"]\n\n1. R(1)-Q2 *', "R1d2"),
    ],
)
def test_rarer_moves(text, last):
    assert rokade.parse(text).san[-1] == last


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("1. P-K4 P-K4 2. B-K3", "2. B-K3: the bishop on c1 cannot get to e3"),
        ("1. е4 е5 2. Се3", "2. Се3: the bishop on c1 cannot get to e3"),
        ("1. 5254 5755 2. 3153", "2. 3153: the bishop on c1 cannot get to e3"),
    ],
)
def test_a_reason_quotes_the_move_as_written(text, said):
    assert rokade.parse(text).diagnostics[0].message.startswith(said)


@pytest.mark.parametrize(
    "text",
    [
        "1. P-K4 P-K4 2. N-KB3 N-QB3 3. B-N6 P-QR3 4. BxN QPxB 5. O-O",
        "1. е4 е5 2. Кf3 Кс6 3. Сb6 а6 4. С:с6 d:с6 5. 0-0",
        "1. 5254 5755 2. 7163 2836 3. 6165 1716 4. 2536 4736 5. 5171",
    ],
)
def test_repair(text):
    [repair] = rokade.repair(saved(text))
    assert repair.proposals[0].moves_uci[4] == "f1b5"


@pytest.mark.filterwarnings("ignore:.*no games")
@pytest.mark.parametrize(
    "text",
    [
        "1. 1851 London\n2. 1862 London\n",
        "Ratings:\n1. 2141\n2. 1818\n",
        "In 1827 en 1838 won hij, met 2232 punten.",
    ],
)
def test_years_and_ratings_are_no_moves(text):
    assert games_of(text) == []


def test_writing():
    text = "1. e4 e5 2. Nf3 Nc6 3. Nxe5 Ke7 *"
    assert movetext(text, to="ru") == "1. e4 e5 2. Кf3 Кc6 3. К:e5 Крe7 *"
    assert movetext(text, notation="descriptive") == "1. P-K4 P-K4 2. N-KB3 N-QB3 3. NxP K-K2 *"
    assert movetext(text, notation="numeric") == "1. 5254 5755 2. 7163 2836 3. 6355 5857 *"


@pytest.mark.parametrize(
    "options", [{"to": "ru"}, {"notation": "descriptive"}, {"notation": "numeric"}]
)
@given(seed=oracle.SEEDS)
def test_every_game_comes_back(options, seed):
    text = str(oracle.random_game(seed, annotate=True, most_plies=80))
    assert rokade.translate(rokade.translate(text, **options)) == rokade.translate(text)


def test_a_captured_piece_does_not_run_on_into_the_next_move():
    text = "1. P. to K's 4th. P. to Q's 4th. 2. Q. to R's 5th. K. Kt. to B's 3d."
    text += " 3. Q. takes Q. P. Kt. takes Q. 4. P. takes Kt. Q. takes P."
    assert rokade.parse(text).san[4:] == ["Qxd5", "Nxd5", "exd5", "Qxd5"]


@pytest.mark.parametrize(
    ("text", "language", "last"),
    [
        ("1. P4R P4R 2. R2R R2R", "es", "Ke7"),
        ("1. P4R P4R 2. D2R", "es", "Qe2"),
        ("1. P4R P4R 2. C3AR", "es", "Nf3"),
        ("1. P-K4 P-Q4 2. PxP", "en", "exd5"),
    ],
)
def test_descriptive_notation_gives_the_language_whichever_pieces_move(text, language, last):
    [game] = games_of(text)
    assert (game.valid, game.language, game.san[-1]) == (True, language, last)
