import io
import random
from functools import cache

import chess
import pytest
from hypothesis import given, settings, strategies as st

import any_bytes
import oracle
import rokade
from styles import STYLES, restyled


@cache
def games():
    played = map(oracle.random_game, range(90))
    usual = [game for game in played if "FEN" not in game.headers and game.end().ply() > 20]
    return usual[:6]


def text():
    return "\n\n".join(map(str, games()))


@pytest.mark.parametrize("name", STYLES)
def test_a_style_stays_on_the_fast_lane(name):
    data = restyled(text(), name).encode()
    any_bytes.check(data)
    any_bytes.reading(data)
    assert (len(any_bytes.BATCH), any_bytes.BATCH.loose_games()) == (6, 0)
    if name != "Bughouse":
        assert [game.san for game in rokade.read(io.BytesIO(data))] == [
            oracle.fields(game)[0] for game in games()
        ]


WORDS = [
    *["e4", "e5", "Nf3", "Nc6", "d4", "exd4", "exd6", "e8", "O-O", "0-0", "e2e4", "e7e5", "♘g1–f3", "♘b8–c6+", "Nf3+-", "e4=", "de", "--"],
    *["1.", "2.", "1", "2", "1...", "(", ")", "{a}", "$1", "!", "+-", "=", "+/=", "±", "+/-", "e.p.", "e.p.+", "N@f3", "1-0", "*", "½-½", "1/2", ";a", "%b"],
    "\n", "\n", "\n\n", "\xa0", "\n1. e4 e5", "\ne4 e5 Nf3 Nc6", "(1. d4", "({a})",
]  # fmt: skip
TAGS = [
    '[Event "a"]', '[Round "1"]', '[Round "2"]', '[ A-b\t"c" ]', '[A "b"c"]', '[A "b\\"]', "",
    '[Result "0-0"]', '[Result "+/-"]', '[Result "½-½"]', '[Variant "Bughouse"]',
]  # fmt: skip


def mixture(dice):
    parts = []
    for _ in range(dice.randint(1, 3)):
        tags = "".join(f"{tag}\n" for tag in dice.choices(TAGS, k=dice.choice([0, 0, 1, 3])))
        words = dice.choice(["1. e4 e5 2. Nf3", "e4 e5 Nf3 Nc6"]).split() + dice.choice([[], ["*"]])
        for _ in range(dice.randrange(4)):
            words.insert(dice.randint(0, len(words)), dice.choice(WORDS))
        parts.append(tags + "".join(word + " " * (dice.random() < 0.9) for word in words))
    return (
        dice.choice(["\n", "\n\n"])
        .join(parts)
        .encode(dice.choice(["utf-8"] * 5 + ["cp1252"]), "replace")
    )


@given(st.integers(0, 2**32))
@settings(max_examples=600)
def test_the_lanes_agree_on_mixtures(seed):
    data = mixture(random.Random(seed))
    assert any_bytes.reading(data) == any_bytes.reading(data, fast_lane=False)


@pytest.mark.parametrize(
    ("lines", "plies"),
    [
        ("e4 e5 Nf3 Nc6\nd4 d5 c4 e6\ne4 c5 Nf3 d6\n", [4, 4, 4]),
        ("moves\ne4 e5 Nf3 Nc6\n\nd4 d5 c4 e6\n", [4, 4]),
        ("e4 e5 Nf3 Nc6\nh3 h6 a3 a6\n", [8]),  # it goes on legally, so it is one wrapped game
        ("e4 e5\nNf3 e5\n", [3]),  # too short to be taken for another game
        ("e4 e5 Kf9 Nc6\nd4 d5 c4 e6 Nc3 Nf6 Bg5 Be7\nd4 d5 c4 e6\n", [2, 8, 4]),
    ],
)
def test_bare_lines(lines, plies):
    assert [game.plies for game in rokade.read(io.StringIO(lines))] == plies


def test_a_wrapped_game_without_numbers_stays_whole():
    for game in games():
        san = oracle.fields(game)[0]
        for width in (2, 4, 6, 14):
            lines = [" ".join(san[first : first + width]) for first in range(0, len(san), width)]
            assert rokade.parse("\n".join(lines)).final_fen == chess.Board.fen(game.end().board())


def test_castling_after_an_equals_sign_is_no_promotion():
    game = rokade.parse('[FEN "4k2r/8/8/8/8/8/8/R3K3 w k - 0 1"] 1. Rd1 = O-O *')
    assert game.san == ["Rd1", "O-O"]
