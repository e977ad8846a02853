import datetime

import pytest

import rokade
from helpers import codes, games_of, movetext, saved, translated
from rokade.game.headers.time_controls import SPEEDS


def row(text):
    return rokade.batches(saved(text)).read_all().to_pylist()[0]


@pytest.mark.parametrize(
    ("control", "clock", "speed", "base", "increment"),
    [
        ("40/7200:3600", "", "classical", None, None),
        ("40/5400+30:1800+30", "", "classical", None, None),
        ("1/259200", "", "correspondence", None, None),
        ("-", "", "correspondence", None, None),
        ("*180", "", "blitz", 180, 0),
        ("10+0.1", "", "ultrabullet", 10, None),
        ("0+1", "0:00:01", "bullet", 0, 1),
        ("90+30", "0:01:52", "rapid", 90, 30),
        ("90+30", "1:30:52", "classical", 5400, 30),
        ("0", "", None, None, None),
        ("5 min", "", None, None, None),
    ],
)
def test_time_controls(control, clock, speed, base, increment):
    text = f'[TimeControl "{control}"]\n1. e4 {{[%clk {clock}]}} *'
    assert [name for name in SPEEDS if games_of(text, speed=name)] == [speed] * bool(speed)
    assert (row(text)["time_base"], row(text)["time_increment"]) == (base, increment)


@pytest.mark.parametrize(
    "tags",
    [
        '[Date "????.??.??"][UTCDate "2024.03.09"]',
        '[Date "2024.??.??"][UTCDate "2024.03.09"]',
        '[Date "Sat Mar 09 2024"]',
        '[Date "9 maart 2024"]',
        '[Date "March 9th, 2024"]',
        '[Date "09-Mar-2024"]',
        '[Date "Sat Mar 09 2024 14:00:00 GMT+0100"]',
    ],
)
def test_dates(tags):
    assert row(f"{tags} 1. e4 *")["date"] == datetime.date(2024, 3, 9)
    assert len(games_of(f"{tags} 1. e4 *", since="2024-03-09", until="2024-03-09")) == 1


def test_a_date_is_respelled_only_if_nothing_is_lost():
    assert '"2024.03.09"' in translated('[Date "Sat Mar 09 2024"] 1. e4')
    assert '"9 maart 2024, Utrecht"' in translated('[Date "9 maart 2024, Utrecht"] 1. e4')


@pytest.mark.parametrize(
    ("clock", "seconds"),
    [
        ("0:00:00", 0),
        ("1:23:45", 5025),
        ("9:59:59", 35999),
        ("0:99:99", 6039),
        ("10:00:01", 36001),
        ("0:00:01.5", 1.5),
        ("0:0a:00", None),
        ("::00:00", None),
        ("0;00:00", None),
        ("/:00:00", None),
    ],
)
def test_a_clock_is_the_same_with_a_space_after_it(clock, seconds):
    """The usual form is read in one go, and any other digit by digit."""
    usual, other = (row(f"1. e4 {{[%clk {clock}{gap}]}} *")["clocks_ms"] for gap in ("", " "))
    assert usual == other
    assert usual == (None if seconds is None else [1000 * seconds])


def test_a_clock_below_zero():
    assert row("1. e4 {[%clk -0:00:01]} *")["clocks_ms"] == [-1000]


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("0-0", "*"),
        ("+/-", "1-0"),
        ("-/+", "0-1"),
        ("+:-", "1-0"),
        ("-:+", "0-1"),
        ("-:-", "*"),
        ("1/2-0", "*"),
        ("0-½", "*"),
        ("1-0R", "1-0"),
        ("0-1 ff", "0-1"),
        ("1F-0F", "1-0"),
    ],
)
@pytest.mark.parametrize("moves", ["", "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 "])
def test_a_forfeit_is_read_and_kept(written, result, moves):
    text = f'[Result "{written}"]\n\n{moves}{written}\n'
    game = rokade.parse(text)
    assert (game.result, game.plies, game.diagnostics) == (result, 6 * bool(moves), [])
    assert f'[ResultTag "{written}"]' in translated(text)
    assert movetext(text) == moves + result
    assert ("Result", written) in row(text)["tags"]


def test_a_forfeit_without_a_tag_is_kept():
    assert '[ResultTag "1-0 ff"]' in translated("1. e4 1-0 ff")


@pytest.mark.parametrize(
    ("fen", "warnings"),
    [
        ("4k3/8/8/8/8/8/8/R3K3 w", []),
        ("4k3/8/8/8/8/8/8/R3K3 w Kkq - 0 1", ["castling-rights"]),
        ("4k3/8/8/8/8/8/8/R3K3 w - - bm Ra8;", []),
    ],
)
def test_a_fen_is_written_as_it_was_read(fen, warnings):
    text = f'[SetUp "0"]\n[FEN "{fen}"]\n1. Ra2 *'
    assert codes(rokade.parse(text)) == warnings
    assert '[SetUp "1"]\n[FEN "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"]' in translated(text)


def test_odd_but_valid_pgn():
    text = '[1st "e"]\n\n1. e4 $0001 *'
    assert (rokade.parse(text).tags, movetext(text)) == ({"1st": "e"}, "1. e4 $1 *")
