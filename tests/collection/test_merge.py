from pathlib import Path

import chess
import pytest

import oracle
import rokade
from helpers import games_of, saved
from rokade.collection import game_index

LONG = next(
    [move.san() for move in game.mainline()][:60]
    for game in map(oracle.random_game, range(100))
    if game.board() == chess.Board() and "FEN" not in game.headers and game.end().ply() > 70
)


def game(plies=60, result="1-0", notes=None, **tags):
    tags = {"White": "Carlsen, Magnus", "Black": "Ljubojević, L", "Date": "2001.02.03"} | tags
    moves = " ".join(f"{san} {(notes or {}).get(ply, '')}" for ply, san in enumerate(LONG[:plies]))
    return (
        "".join(f'[{name} "{value}"]\n' for name, value in tags.items()) + f"\n{moves} {result}\n\n"
    )


def merged(run, *games, options=()):
    result = run("merge", saved("".join(games)), *options)
    return games_of(result.stdout), result


@pytest.mark.parametrize("plies", [60, 24])
@pytest.mark.parametrize(
    "change",
    [
        {},
        {"White": "Carlsen,M"},
        {"White": "Magnus Carlsen", "Black": "Ljubojevic"},
        {"Date": "2001.??.??"},
        {"result": "*"},
    ],
)
@pytest.mark.parametrize("cut", [0, 1, 13])
def test_copies_become_one(run, plies, change, cut):
    copy = rokade.translate(game(plies - cut, **change), "nl")
    [one], result = merged(run, copy, game(plies))
    assert (one.plies, one.result, one.tags["Date"]) == (plies, "1-0", "2001.02.03")
    assert (one.tags["White"], one.tags["Black"]) == ("Carlsen, Magnus", "Ljubojević, L")
    assert "1 duplicate" in result.stderr and "conflict" not in result.stderr


@pytest.mark.parametrize(
    ("plies", "change"),
    [
        (24, {"Black": "Anand"}),
        (60, {"White": "Carlsen, Henrik"}),
        (60, {"Date": "2002.??.??"}),
        (24, {"White": "?"}),
        (24, {"Round": "4"}),
        (24, {"plies": 20, "result": "1/2-1/2"}),
        (24, {"Event": "Another cup", "Date": "2001.??.??"}),
    ],
)
def test_other_games_stay_apart(run, plies, change):
    base = {"plies": plies, "Round": "3", "Event": "Open"}
    assert len(merged(run, game(**base), game(**base | change))[0]) == 2


def test_a_copy_that_fits_two_games_joins_neither(run):
    games = [game(24, Date=date) for date in ("2001.02.03", "2001.05.06", "2001.??.??")]
    assert len(merged(run, *games)[0]) == 3


def test_nothing_is_lost(run):
    other = next(san for san in ("a3", "h3") if san != LONG[0])
    first = game(50, notes={0: f"{{Both.}} $1 ({other} a6)", 3: "{First.}"}, Annotator="Club")
    second = game(60, "0-1", notes={0: f"{{Both.}} ({other} h6 {{Second.}})"})
    [one], result = merged(run, first, second, options=["--duplicates-to", "copies.pgn"])
    assert (one.plies, one.tags["Annotator"], one.moves[3].comments) == (60, "Club", ["First."])
    assert (one.moves[0].comments, one.moves[0].nags) == (["Both."], [1])
    [variation] = one.moves[0].variations
    assert (variation[1].comments, variation[1].variations[0][0].san) == (["Second."], "a6")
    assert "copies differ in Result: kept '0-1', not '1-0'" in result.stderr
    assert [copy.plies for copy in rokade.read("copies.pgn")] == [50]


@pytest.mark.parametrize("jobs", [1, 3])
@pytest.mark.parametrize("part_size", [300, 1 << 19])
def test_copies_are_found_across_blocks_and_parts(monkeypatch, jobs, part_size):
    """Each file is a block. There are more games than the index has room for at first."""
    monkeypatch.setattr(game_index, "PART_SIZE", part_size)
    full = [game(21 + number % 15, White=f"Speler{number}, A") for number in range(4000)]
    cut = [game(12, White=f"A Speler{number}") for number in range(0, 4000, 7)]
    parts = [full[:1500], [*cut[:300], *full[1500:]], ["1. e4 Ke7 *\n\n", *full[::9], *cut[300:]]]
    names = [saved("".join(part), f"{number}.pgn") for number, part in enumerate(parts)]
    summary = rokade.merge(names, "all.pgn", duplicates_to="copies.pgn", jobs=jobs)
    assert summary.duplicates == len(cut) + len(full[::9]) == len([*rokade.read("copies.pgn")])
    *kept, broken = rokade.read("all.pgn")
    early = range(1505, 2100, 7)  # these stand where their cut copy stood
    order = [*range(1500), *early, *(n for n in range(1500, 4000) if n not in early)]
    assert [(entry.tags["White"], entry.plies) for entry in kept] == [
        (f"Speler{number}, A", 21 + number % 15) for number in order
    ]
    assert not broken.valid


def test_games_that_differ_in_any_one_byte_both_stay():
    games = [game(12, GameId="a" * at + "b" + "a" * (70 - at)) for at in range(71)]
    assert rokade.merge(saved("".join(games)), "all.pgn").written == 71


def test_invalid_games_are_written_as_translate_does_and_never_joined(run):
    name = saved('[White "A"]\n[Black "B"]\n\n1.e4   Ke7 *\n\n' * 2)
    result = run("merge", name)
    assert (result.exit_code, result.stdout) == (1, run("translate", name).stdout)


@pytest.mark.parametrize(
    ("keys", "order"),
    [
        ("round", "bacd"),
        ("-round", "cabd"),
        ("date,-WhiteElo", "cbad"),
        ("-plies", "dcba"),
        ("white_elo", "bcad"),
    ],
)
def test_sorting(run, keys, order):
    rows = [
        ("a", "2.10", "2001.01.01", "?"),
        ("b", "2.9", "1999.12.01", "900"),
        ("c", "11", "1999.12.01", "1000"),
        ("d", "?", "????.??.??", ""),
    ]
    games = [
        game(plies, White=name, Round=round_, Date=date, WhiteElo=elo)
        for plies, (name, round_, date, elo) in enumerate(rows)
    ]
    assert (
        "".join(entry.tags["White"] for entry in merged(run, *games, options=[f"--sort={keys}"])[0])
        == order
    )


@pytest.mark.parametrize("command", ["merge", "translate"])
def test_cleaning_tags(run, command):
    names = saved('old,new\n"Carlsen, Magnus","Carlsen, M."\n', "names.csv")
    options = ["--names", names, "--set-tag", 'Event=The "Cup"', "--drop-tag", "annotator"]
    [one] = games_of(run(command, saved(game(Annotator="x")), *options).stdout)
    assert (one.tags["White"], one.tags["Event"], "Annotator" in one.tags) == (
        "Carlsen, M.",
        'The "Cup"',
        False,
    )
    assert run(command, saved(game()), "--set-tag", "Result=0-1").exit_code == 2


@pytest.mark.parametrize(
    ("tags", "is_impossible"),
    [
        ({"Date": "2023.02.29"}, True),
        ({"Date": "2023.13.??"}, True),
        ({"Date": "soon"}, True),
        ({"WhiteElo": "28500"}, True),
        ({"BlackElo": "good"}, True),
        ({"Date": "2024.02.29", "WhiteElo": "-", "BlackElo": "0"}, False),
    ],
)
def test_strict_catches_impossible_values(run, tags, is_impossible):
    assert (
        "impossible-tag" in run("validate", "--strict", saved(game(**tags))).stdout
    ) == is_impossible


def test_a_failed_input_leaves_the_old_collection(run):
    Path("all.pgn").write_text("old")
    assert run("merge", saved(game()), "missing.pgn", "-o", "all.pgn").exit_code == 2
    assert Path("all.pgn").read_text() == "old"


@pytest.mark.parametrize(
    ("tag", "values"),
    [
        ("WhiteRatingDiff", ["-12", "-3", "0", "+2", "7", "+10"]),
        ("Score", ["-0.75", "-0.5", "0.25", "0.3", "10"]),
        ("Round", ["2.3", "2.10", "10", "Final"]),
        ("Board", ["9", "9a", "10", "top"]),
    ],
)
def test_numbers_sort_as_numbers(tag, values):
    text = "".join(f'[{tag} "{value}"]\n\n1. e4 *\n\n' for value in reversed(values))
    rokade.merge(saved(text), "all.pgn", sort=tag)
    assert [game.tags[tag] for game in rokade.read("all.pgn")] == values


@pytest.mark.parametrize("unknown", ["", '[Date "????.??.??"]\n', '[Date "2024.??.??"]\n'])
def test_utc_date_stands_in_for_date(run, unknown):
    days = ["2024.05.01", "2024.03.01", "2024.04.01"]
    tags = '[White "A"]\n[Black "B"]\n' + unknown
    name = saved("".join(f'{tags}[UTCDate "{day}"]\n\n1. e4 e5 1-0\n\n' for day in days))
    rokade.merge(name, "all.pgn", sort="date")
    assert [game.tags["UTCDate"] for game in rokade.read("all.pgn")] == sorted(days)
    assert rokade.select(name, tag=["Date>2024.03.15"]).written == 2
    run("translate", name, "--split-by", "Date", "-o", "days/")
    assert sorted(path.stem for path in Path("days").iterdir()) == sorted(days)
    assert '[Date "????.??.??"]' in run("translate", name, "--drop-tag", "Date").stdout


@pytest.mark.parametrize("sort", ["date", "-date"])
def test_an_unknown_part_of_a_date_comes_last_either_way(sort):
    dates = ["2024.03.01", "03-2024", "2024.??.??"]
    text = "".join(f'[Date "{dates[place]}"]\n\n1. {"abc"[place]}3 *\n\n' for place in (1, 2, 0))
    rokade.merge(saved(text), "all.pgn", sort=sort)
    assert [game.tags["Date"] for game in rokade.read("all.pgn")] == [
        "2024.03.01",
        "2024.03.??",
        "2024.??.??",
    ]
