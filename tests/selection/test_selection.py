import pyarrow.parquet as pq
import pytest

import oracle
import rokade
from helpers import CLUB, FAULTS, saved


@pytest.mark.parametrize(
    ("options", "games"),
    [
        ({"min_elo": 1700}, [2]),
        ({"max_elo": 1850}, [1]),
        ({"player": "speler a"}, [1, 2]),
        ({"player": ["C", "nobody"]}, [2, 3]),
        ({"since": "2024-10-10"}, [2, 3]),
        ({"until": "2024"}, [1, 2]),
        ({"since": "2025-01-02"}, []),
        ({"result": "1/2-1/2"}, [2, 4]),
        ({"speed": ["blitz", "rapid"]}, [1, 3]),
        ({"tag": {"site": "Café Het Paard", "Round": "2"}}, [2]),
        ({"ending": "stalemate"}, [4]),
        ({"min_plies": 19}, [2, 3]),
        ({"position": "rnbqkbnr/ppp1pppp/8/3p4/3P4/8/PPP1PPPP/RNBQKBNR w KQkq d6 9 9"}, [2, 3]),
        ({"position": "7k/4p3/8/3P4/8/8/8/K5Q1 b - -"}, [4]),
        ({"limit": 1, "result": "0-1"}, [3]),
    ],
)
def test_criteria(options, games):
    assert [game.game for game in rokade.read(CLUB, **options)] == games


@pytest.mark.parametrize(
    "options",
    [
        {"since": "2024-13"},
        {"speed": "fast"},
        {"sample": 2},
        {"position": "8/8 w - -"},
        {"limit": -1},
    ],
)
def test_bad_criteria(options):
    with pytest.raises(ValueError, match=r"\w"):
        rokade.read(CLUB, **options)


def test_sample_is_repeatable():
    file = saved(oracle.collection(300))
    first, again, other = (
        [game.game for game in rokade.read(file, sample=0.3, seed=seed)] for seed in (1, 1, 2)
    )
    assert first == again != other
    assert 60 < len(first) < 120


def test_duplicates_in_any_notation():
    others = rokade.translate(CLUB.read_text(encoding="utf-8"), "fr", notation="long")
    others = others.replace('[Black "Speler B"]', '[Black "Speler D"]')
    summary = rokade.export([CLUB, saved(others)], "games.parquet", unique=True)
    assert (summary.games, summary.written, summary.duplicates) == (8, 5, 3)


def test_every_game_is_accounted_for():
    summary = rokade.export(
        [CLUB, CLUB, FAULTS],
        "games.parquet",
        unique=True,
        invalid="skip",
        min_plies=4,
        result=["*", "0-1"],
    )
    assert (
        summary.games,
        summary.written,
        summary.filtered,
        summary.duplicates,
        summary.skipped,
    ) == (12, 2, 6, 1, 3)


def test_a_game_ruled_out_by_tags_is_not_replayed():
    assert rokade.export(FAULTS, "games.parquet", min_elo=1000).invalid == 0


MORE = """[White "Euwe, Max"][Black "B"][WhiteTitle "BOT"][Event "Rated Blitz"][ECO "B90"]
1. e4 {[%clk 0:01:00] [%eval 0.2]} c5 *

[White "B"][Black "Euwe, Max"][ECO "B33"]
1. e4 {[%clk 0:01:00]} c5 *

[FEN "r3k3/6pp/8/8/8/8/8/R3K1R1 w - - 0 1"]
1. Rxg7 Rxa1+ 2. Kd2 *
"""


@pytest.mark.parametrize(
    ("options", "kept"),
    [
        (["--tag", "WhiteTitle!=BOT"], [2, 3]),
        (["--tag", "Event~rated"], [1]),
        (["--tag", "ECO!=B90", "--tag", "ECO!=B33"], [3]),
        (["--white", "euwe"], [1]),
        (["--black", "Max Euwe"], [2]),
        (["--eco", "B90-B99"], [1]),
        (["--eco", "b3,C"], [2]),
        (["--has", "clocks"], [1, 2]),
        (["--has", "evals,clocks"], [1]),
        (["--unique-by", "moves"], [1, 3]),
        (["--material", "KRPvKR"], [3]),
        (["--material", "KRvKR"], []),
        (["--shard", "1/2"], [2]),
    ],
)
def test_more_ways_to_select(options, kept, run):
    assert run("export", saved(MORE), "-o", "a.parquet", *options).exit_code == 0
    assert pq.read_table("a.parquet")["game"].to_pylist() == kept


@pytest.mark.parametrize(
    ("asked", "found"),
    [
        ("Ivanchuk, V", [1, 2, 3, 4]),
        ("ivanchuk,v.", [1, 2, 3, 4]),
        ("V. Ivanchuk", [1, 2, 3, 4]),
        ("Ivanchuk, Vasyl", [1, 3, 4]),
        ("Ivanchuk", [1, 2, 3, 4, 5]),
        ("Hubner", [6]),
        ("Robert Hübner", [6]),
        ("Vachier Lagrave", [7]),
        ("Ivan", []),
    ],
)
def test_names_however_they_are_spelled(asked, found):
    names = [
        "Ivanchuk,V",
        "Ivanchuk, Vassily",
        "Vasyl Ivanchuk",
        "Ivanchuk V.",
        "Ivanchuk, A",
        "Hübner, R.",
        "Vachier-Lagrave, Maxime",
    ]
    saved("".join(f'[White "{name}"]\n1. e4 *\n\n' for name in names))
    assert [game.game for game in rokade.read("games.pgn", player=asked)] == found


@pytest.mark.parametrize(
    ("tests", "found"),
    [
        (["WhiteElo>=2200"], [2, 3]),
        (["WhiteElo > 950", "WhiteElo<2300"], [2]),
        (["WhiteElo<=2200"], [1, 2]),
        (["Date>=2024-03"], [2]),
        (["Date<=2024"], [1, 2, 3]),
        (["Round>2.9"], [2, 3]),
    ],
)
def test_comparisons(tests, found):
    games = [
        ("950", "2023.12.31", "2.9"),
        ("2200", "2024.03.01", "2.10"),
        ("2400", "2024.??.??", "10"),
        ("?", "?", "?"),
    ]
    saved(
        "".join(
            '[WhiteElo "{}"]\n[Date "{}"]\n[Round "{}"]\n1. e4 *\n\n'.format(*game)
            for game in games
        )
    )
    assert [game.game for game in rokade.read("games.pgn", tag=tests)] == found


@pytest.mark.parametrize("test", ["WhiteElo=>2200", "WhiteElo>high", "WhiteElo"])
def test_a_test_that_can_keep_nothing_is_refused(test):
    with pytest.raises(ValueError, match=r"NAME=VALUE|needs a number"):
        rokade.read(CLUB, tag=[test])


@pytest.mark.parametrize("moves", ["", "1. d4 d5"])
def test_short_games_of_other_days_are_no_duplicates(moves):
    games = [
        ("2024.01.01", "1-0"),
        ("2024.02.01", "1-0"),
        ("2024.01.01", "0-1"),
        ("2024.01.01", "1-0"),
    ]
    saved(
        "".join(
            f'[White "A"]\n[Black "B"]\n[Date "{date}"]\n\n{moves} {result}\n\n'
            for date, result in games
        )
    )
    assert [game.game for game in rokade.read("games.pgn", unique=True)] == [1, 2, 3]
