import pytest
from hypothesis import given, settings, strategies as st

import any_bytes
import oracle
import rokade
from helpers import CLUB, games_of

PIECES_OF_PGN = [
    *(
        " ",
        " ",
        "\n",
        "\n\n",
        "\r\n",
        "(",
        ")",
        "{",
        "}",
        "{c}",
        ";",
        "%",
        "$1",
        "!",
        "?!",
        "*",
        ".",
    ),
    *("1.", "1...", "2.", "2. ...", "12", "e4", "e5", "d4", "Nf3", "Pf3", "O-O", "--", "de", "+"),
    *("00", "(1.00)", ":"),
    *("1-0", "1/2-1/2", '[Event "a"]', '[Site "b\\""]', '[Result "0-1"]', '[X "1"]', "\ufeff", "é"),
]


@given(oracle.SEEDS)
def test_well_formed_games_take_the_fast_lane_and_read_the_same(seed):
    data = f"{oracle.random_game(seed, annotate=True)}\n".encode()
    any_bytes.check(data)
    any_bytes.replayed(data)
    assert any_bytes.BATCH.loose_games() == 0


@given(st.lists(st.sampled_from(PIECES_OF_PGN), max_size=25), st.sampled_from(["", " "]))
@settings(max_examples=600)
def test_any_order_of_tokens(pieces, space):
    any_bytes.check(space.join(pieces).encode())


@given(st.integers(0, CLUB.stat().st_size), st.integers(0, 3), st.binary(max_size=3))
@settings(max_examples=200)
def test_damaged_file(place, removed, inserted):
    data = CLUB.read_bytes()
    any_bytes.check(data[:place] + inserted + data[place + removed :])


FOUND_BY_FUZZING = [
    b"1. e4 a6 2. e5 d5 3. a3 h6 4. e" + b"|" * 77 + b"xd6 *\n",
    b'[A ""]; ',
    b'[A ""] 1. e4 ; \t',
    b'[D"\n',
    b"1. e4\n%5 P 1. c6\n",
    b'[FEN"\0',
    b"e5;</6; ",
    b"1. h4.: e5 *",
    b'[FEN "4k3/8/8/8/8/8/8/R3K3\0w - - 0 1"]\n\n1. Ta3 *',
    b"1. P4R PxP C3AR x P4.PC CD2D 5. PxT=D",
    b"4244 4452.",
    b"1.d4d5\n%3N6",
    "f3 –c6\nd2– xd4".encode(),
    "e4 e\n–f3 Pb8 x– c".encode(),
    "e4– e5\ng1–f3 –c6 d4 ed\nf3 x 4e5 ".encode(),
    b"d4 d5 2 d2!*\nc6",
    b'h4\n1 h4e4 [N "1k1',
    b"r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R\n1 e4 e5 f3 c6 3 b5",
    b"AB,4f3 c6 b5 a6,r1bqkbnr/1ppp1ppp/p1n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R\n1 e4 e5 f3 c6 3 b5",
]


@pytest.mark.parametrize("data", FOUND_BY_FUZZING)
def test_what_the_fuzzer_found(data):
    any_bytes.check(data)


@pytest.mark.parametrize("last", ["{afgelast}", "[Round", "; afgelast"])
def test_what_follows_a_game_of_tags_alone_is_its_own(last):
    text = f'[White "A"]\n{last}\n\n[Site "B"]\n[White "C"]\n\n1. e4 *\n'
    any_bytes.check(text.encode())
    first, second = games_of(text)
    assert ("afgelast" in first.pgn(), first.valid) == (last != "[Round",) * 2
    assert second.pgn() == rokade.translate(text[text.index("[Site") :])


@pytest.mark.parametrize(
    ("signs", "nags"), [("+-!", "$18 $1"), ("=?", "$10 $2"), ("+=$1", "$14 $1")]
)
def test_glyphs_against_a_move_may_be_followed_by_more(signs, nags):
    data = f"1. h4{signs} e5 *".encode()
    any_bytes.check(data)
    assert f"1. h4 {nags} e5 *".encode() in any_bytes.reading(data, fast_lane=False)[1]


def test_warnings_keep_a_game_on_the_fast_lane():
    diagnostics = any_bytes.replayed(b'[Result "1-0"]\n\n1. e4+ e5 3. Nxf3 0-1')
    assert (len(diagnostics), any_bytes.BATCH.loose_games()) == (4, 0)


@pytest.mark.parametrize("size", [61, 62, 255, 256])
@pytest.mark.parametrize("before", ["", "1. e4 ", "1. e4 *\n", "1. e4 {open\n", "1. e4 {a}\n\n"])
def test_the_lanes_agree_on_a_long_tag_name(before, size):
    any_bytes.check(f'{before}[{"N" * size} "x"]\n\n1. d4 {{b}} *\n'.encode())


@pytest.mark.parametrize(("size", "errors"), [(255, []), (256, ["bad-tag"])])
def test_a_tag_name_may_be_as_long_as_the_standard_allows(size, errors):
    [game] = games_of(f'[Event "?"]\n[{"N" * size} "x"]\n\n1. d4 *\n')
    assert [diagnostic.reason for diagnostic in game.diagnostics] == errors


@pytest.mark.parametrize("castling", ["0-0-0", "0-00", "00-0", "000"])
def test_castling_against_its_number_is_no_date(castling):
    data = f"1.d4 d5 2.Nc3 Nc6 3.Bf4 Bf5 4.Qd2 Qd7 5.{castling} *".encode()
    any_bytes.check(data)
    assert b"5. O-O-O *" in any_bytes.reading(data, fast_lane=False)[1]


@pytest.mark.parametrize("word", ["e4(D)", "cd(D)", "Pf3(D)", "ed8:(D)", "e8(D)", "e4[;e6]"])
def test_a_letter_in_brackets_reads_alike_also_after_a_line_without_numbers(word):
    for text in (word, f"1. {word} *"):
        any_bytes.check(text.encode())
