import io
import re
import subprocess

import chess.pgn
import pytest
from hypothesis import given

import oracle
import rokade
from helpers import CLUB, FAULTS, FIXTURES, movetext, program, translated


@pytest.mark.parametrize(
    ("source", "options", "golden"),
    [("partij.txt", [], "partij.en.pgn"), ("club.pgn", ["--comments"], "club.en.pgn")],
)
def test_golden_files(source, options, golden, run):
    assert (
        run("translate", FIXTURES / source, *options).stdout_bytes
        == (FIXTURES / golden).read_bytes()
    )


@given(oracle.SEEDS)
def test_nothing_is_lost_through_dutch(seed):
    game = oracle.random_game(seed, annotate=True)
    english = rokade.translate(rokade.translate(str(game), "nl"))
    assert max(map(len, english.split("\n\n")[1].splitlines())) < 80
    assert str(chess.pgn.read_game(io.StringIO(english))).split() == str(game).split()


@pytest.mark.needs_programs
def test_pgn_extract_reads_the_output(run):
    run("translate", CLUB, FAULTS, FIXTURES / "partij.txt", "-o", "all.pgn")
    result = subprocess.run(
        [program("pgn-extract"), "-s", "--quiet", "all.pgn"], capture_output=True
    )
    assert (result.stdout.count(b"[Event "), result.stderr) == (9, b"")


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"to": "nl"}, "1. 0-0 $1 {of Rf1, b8=Q#} (1. Tf1) 1... Kh7 2. b8D Kh6 3. Dh8+ *"),
        (
            {"to": "nl", "comments": True, "strip": ["nags", "variations"]},
            "1. 0-0 {of Tf1, b8D++} 1... Kh7 2. b8D Kh6 3. Dh8+ *",
        ),
        (
            {"notation": "long", "strip": "comments"},
            "1. O-O $1 (1. Rh1-f1) 1... Kg8-h7 2. b7-b8=Q Kh7-h6 3. Qb8-h8+ *",
        ),
    ],
)
def test_options(options, expected):
    text = '[FEN "6k1/1P6/8/8/8/8/8/4K2R w K - 0 1"] 1. O-O! {of Rf1, b8=Q#} (1. Rf1) Kh7 2. b8=Q Kh6 3. Qh8'
    assert movetext(text, **options) == expected


def test_mate_sign():
    assert [movetext("f3 e5 g4 Qh4", to="nl", mate_sign=sign)[15:] for sign in (None, "#")] == [
        "Dh4++ 0-1",
        "Dh4# 0-1",
    ]


def test_only_moves_in_comments_are_translated():
    text = "1. Pf3 {De Toren, Tal, 2.Lb5-a4 of Pb1-d2-f1 [%cal Ld2d4] Nf3}"
    assert translated(text, comments=True, keep_layout=True) == text.replace("Pf3", "Nf3").replace(
        "Lb5", "Bb5"
    ).replace("Pb1", "Nb1")


def test_the_rest_of_an_invalid_game_is_kept():
    text = "1. e4 (1. d5 {x}) (1. c4 c4 2. a3) e5 2. Ke3 {oei} Pc6 1-0 {na afloop}"
    with pytest.warns(UserWarning, match="illegal-move"):
        rokade.translate(text)
    assert movetext(text) == (
        '1. e4 {([%unplayed "illegal",nl] 1. d5 ❴x❵)} (1. c4 {[%unplayed "illegal",nl] c4 2. a3}) '
        '1... e5 {[%unplayed "illegal",nl] 2. Ke3 ❴oei❵ Pc6 ❴na afloop❵} 1-0'
    )


def test_text_stays_text():
    comment = "x" * 70 + ' %escape } [Event "y"] ' * 9
    text = translated(f'[Event "\x1b[2J"]\n1. e4 ;{comment}\ne5')
    assert "\x1b" not in text
    assert not re.search(r"^[%\[]", text.split("\n\n")[1], re.MULTILINE)
    assert rokade.parse(text).san == ["e4", "e5"]


def test_a_contradicted_result_tag_is_kept():
    assert rokade.parse(translated('[Result "0-1"] 1. e4 1-0')).tags["ResultTag"] == "0-1"


def test_an_unsupported_variant_is_copied():
    text = '[Variant "Bughouse"]\n\n1. e4 d5 2. exd5 Qxd5 3. P@e4 *\n\n'
    assert translated(text, to="nl") == text


@pytest.mark.parametrize("size", [3, 7, 8, 9, 17])
@pytest.mark.parametrize(
    ("odd", "safe"), [("}", ")"), ("{", "("), ("\x1b", " "), ("\x7f", " "), ("é", "é")]
)
def test_an_odd_character_is_found_at_any_place_in_a_comment(size, odd, safe):
    for place in range(size):
        before, after = "z" * place, "z" * (size - place - 1)
        written = movetext(f'[Event "?"]\n\n1. e4 ;{before}{odd}{after}\n*')
        comment = written.removeprefix("1. e4 {").removesuffix("} *")
        assert comment.strip(" ") == (before + safe + after).strip(" ")


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("1. e4 {a} $1 (1. d4) $14 {b} *", "1. e4 {a} $1 $14 (1. d4) {b} *"),
        ("1. e4 e5 ($142 {a} 1... c5 $1) *", "1. e4 e5 ({a} 1... c5 $142 $1) *"),
        ("$14 $1 1. e4 *", "{$14} 1. e4 $1 *"),
        ("$1 *", "{$1} *"),
    ],
)
def test_a_nag_stands_between_a_move_and_its_variations(text, written):
    assert movetext(f'[Event "a"]\n\n{text}') == written


@pytest.mark.parametrize(
    ("tags", "written"),
    [
        ('[SetUp "1"]', ""),
        ('[SetUp "1"][FEN ""]', ""),
        ('[SetUp "0"][FEN "?"]', '[SetUp "0"]'),
        ('[Variant "Odds Chess"]', '[Variant "Standard"][VariantTag "Odds Chess"]'),
        ('[Variant ""]', '[Variant "Standard"]'),
        ('[White-Club "a-b"]', '[White_Club "a-b"]'),
        ('[A-B:C "1"][A_B_C "2"]', '[A_B_C_ "1"][A_B_C "2"]'),
    ],
)
def test_no_tag_is_written_that_other_programs_trip_over(tags, written):
    assert "".join(translated(f"{tags}\n\n1. e4 *").splitlines()[7:-2]) == written


def test_a_tag_is_set_under_either_spelling_of_its_name():
    text = translated('[White_Club "old"]\n\n1. e4 *', set_tag="White-Club=new")
    assert '[White_Club "new"]' in text and "old" not in text


@pytest.mark.parametrize("moves", ["1. e4 e5", "1. e4 ; so", ""])
def test_a_game_in_an_unknown_variant_gets_its_result(moves):
    once = translated(f'[Variant "Duck"]\n[Result "1-0"]\n\n{moves}\n')
    assert once.endswith(f"\n{moves}\n1-0\n\n") and translated(once) == once


@pytest.mark.parametrize("moves", ["1. e4 {open", "1. e4 (1. d4"])
def test_no_result_is_put_inside_a_bracket_of_an_unchecked_game(moves):
    once = translated(f'[Variant "Duck"]\n\n{moves}\n')
    assert once.rstrip().endswith(moves) and translated(once) == once
