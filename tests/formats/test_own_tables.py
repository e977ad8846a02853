import os
import shutil

import duckdb
import pandas
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import rokade
from helpers import CLUB, FAULTS, RELEASED, saved
from rokade.dataset.game_columns import GAME_COLUMNS
from rokade.formats.tables.sites import SITES

TIMED = '[WhiteElo "2500"]\n[BlackElo "2400"]\n[Date "2024.03.09"]\n\n1. e4 {[%eval -0.05] [%clk 0:03:00]} e5 2. Nf3 {[%eval #-3] [%clk -0:00:01.5]} *\n\n[White "b"]\n\n1. d4 *\n'


def table(name="table.parquet", **columns):
    pq.write_table(pa.table(columns), name)
    return name


def test_tables_of_the_first_release_are_those_of_today():
    for path in (CLUB, FAULTS):
        shutil.copy(path, path.name)
    rokade.export(["club.pgn", "faults.pgn"], "games.parquet", moves="moves.parquet")
    for name in ("games.parquet", "moves.parquet"):
        assert pq.read_table(name).equals(pq.read_table(RELEASED / name), check_metadata=True)
    assert [game.san for game in rokade.read(RELEASED / "games.parquet")] == [
        game.san for game in rokade.read([CLUB, FAULTS])
    ]


def test_every_row_is_one_game():
    texts = [
        "0-1",
        "1. e4 {open",
        "d4 d5} *",
        "woorden",
        "1. e4 1-0 1. d4 0-1",
        '[White "a"]',
        '[Black "b"]\n1. c4 *',
    ]
    games = list(rokade.read(table(pgn=texts)))
    assert [game.valid for game in games] == [True, False, False, True, False, True, True]
    assert (games[0].result, games[-1].game, games[-1].tags) == ("0-1", 7, {"Black": "b"})


def test_a_table_that_pandas_has_rewritten(run):
    rokade.export(saved(TIMED), "games.parquet")
    pandas.read_parquet("games.parquet").to_parquet("again.parquet")
    text = run("translate", "again.parquet", "--min-elo", "2000").stdout
    assert text == run("translate", "games.pgn", "--limit", "1").stdout


@pytest.mark.parametrize("moves", ["e4 e5 Nf3", "['e4' 'e5' 'Nf3']", '["e4", "e5", "Nf3"]'])
def test_moves_as_one_text(moves):
    assert next(rokade.read(table(moves_san=[moves]))).san == ["e4", "e5", "Nf3"]


def test_a_folder_above_the_input_is_no_partition():
    os.makedirs("variant=blitz/set/white=A")
    part = table("variant=blitz/set/white=A/part-00000-000000.parquet", moves_san=[["e4"]])
    for path in ("variant=blitz/set", "variant=blitz/set/white=A", part):
        (game,) = rokade.read(path)
        assert (game.valid, game.tags["White"]) == (True, "A")
    assert next(rokade.read(table("variant=blitz/a.parquet", moves_san=[["e4"]]))).valid


@pytest.mark.parametrize("name", ["'Anon'", "NULL"])
def test_columns_win_over_the_text(name, run):
    typed = saved("Speler A - Speler B\n1. e4 e5 1-0", "typed.txt")
    odd = saved('[White "Speler A"]\n[Variant "Duck"]\n\n1. e4 *')
    rokade.export([CLUB, typed, odd], "games.parquet", with_pgn=True)
    duckdb.sql(
        f"COPY (SELECT * REPLACE ({name}::TEXT AS white) FROM 'games.parquet') TO 'anon.parquet'"
    )
    text = run("translate", "anon.parquet").stdout
    assert text.count('[White "?"]' if name == "NULL" else '[White "Anon"]') == 6
    assert '[Black "Speler B"]' in text


ODD = '[Date "{}"]\n[WhiteElo "?"]\n[BlackElo "0900"]\n[Annotator "Z, \'z\'"]\n\n1. e4 {{[%clk 0:03:00]}} e5 *\n\n'


def test_an_edited_column_wins_over_the_old_text():
    rokade.export(saved(ODD.format("2024.??.??") + ODD.format("9 maart 2024")), "games.parquet")
    edit = "DATE '2020-02-02' AS date, 1700 AS white_elo, NULL::INT AS black_elo"
    for game in rokade.read(duckdb.sql(f"SELECT * REPLACE ({edit}) FROM 'games.parquet'")):
        assert [game.tags.get(tag) for tag in ("Date", "WhiteElo", "BlackElo")] == [
            "2020.02.02",
            "1700",
            None,
        ]


@pytest.mark.parametrize(
    "through",
    [
        lambda frame: frame,
        lambda frame: frame.to_parquet("a.parquet") or "a.parquet",
        lambda frame: frame.to_csv("a.csv") or "a.csv",
        lambda frame: (
            frame.to_json("a.jsonl", orient="records", lines=True, date_format="iso") or "a.jsonl"
        ),
        lambda _: (
            duckdb.connect().execute("COPY (FROM 'games.parquet') TO 'a.csv'").fetchall()
            and "a.csv"
        ),
        lambda _: (
            duckdb.connect().execute("COPY (FROM 'games.parquet') TO 'a.json'").fetchall()
            and "a.json"
        ),
    ],
)
def test_tags_and_clocks_survive_other_tools(through):
    rokade.export(saved(ODD.format("2024.??.??") + TIMED), "games.parquet")
    games = rokade.read(through(pandas.read_parquet("games.parquet")))
    assert [game.pgn() for game in games] == [game.pgn() for game in rokade.read("games.parquet")]


def test_the_moves_table_is_no_table_of_games(run):
    rokade.export(CLUB, "games.parquet", moves="moves.parquet")
    result = run("validate", "moves.parquet")
    assert (result.exit_code, "a row for each move" in result.stderr) == (2, True)


def test_a_column_that_makes_no_tag_is_known_to_follow_from_the_game():
    (ours,) = (site for site in SITES if site.is_own)
    assert {column.name for column in GAME_COLUMNS if not column.tag} - set(ours.dropped) == {
        "moves_san",
        "moves_uci",
        "pgn",
    }
