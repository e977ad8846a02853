import datetime
import gzip
import io
import json

import duckdb
import polars
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import rokade
from helpers import CLUB, packed, saved, zipped

COLUMNS = {
    "White": ["Dvořák", None],
    "WhiteElo": pa.array([1850, None], pa.int16()),
    "UTCDate": [datetime.date(2024, 3, 9), None],
    "UTCTime": [datetime.time(12, 30), None],
    "Rated": [True, None],
    "movetext": ["1. e4 { [%clk 0:03:00] } 1... e5 1-0", "1. d4 Nd4"],
}
CSV = 'White,Moves,Result\nScène,"1. e4 e5\n2. Pf3",1-0\n"B, b",d4 d5,\n'


@pytest.mark.parametrize(
    "convert",
    [
        lambda table: pq.write_table(table, "a.parquet") or "a.parquet",
        lambda table: table,
        lambda table: table.to_reader(1),
        lambda table: table.to_pandas(),
        polars.from_arrow,
        duckdb.from_arrow,
    ],
)
def test_typed_columns_become_tags(convert):
    first, second = rokade.read(convert(pa.table(COLUMNS)))
    assert first.tags == {
        "Event": "?",
        "White": "Dvořák",
        "WhiteElo": "1850",
        "UTCDate": "2024.03.09",
        "UTCTime": "12:30:00",
        "Rated": "true",
    }
    assert (first.result, first.moves[0].clock_ms) == ("1-0", 180_000)
    assert (second.game, second.valid, second.diagnostics[0].line) == (2, False, 2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", CSV),
        ("a.CSV", "\ufeff" + CSV.replace("\n", "\r\n")),
        ("a.csv", CSV.encode("cp1252")),
        ("a.csv", CSV.encode("utf-16")),
        ("a.csv.gz", gzip.compress(CSV.encode(), mtime=0)),
        ("a.csv", 'Moves;;\n;;\n WHITE ;moves;result\nScène;1. e4 e5 2. Pf3;1-0\n;;\n\nB, b;d4 d5\n'),
        ("a.tsv", "wit\tzetten\tuitslag\t\nScène\te4 e5 Pf3\t1-0\t\nB, b\td2d4 d7d5\t\t\n"),
        ("a.csv", ",white_id,moves,winner\n0,Scène,e4 e5 Nf3,white\n1,\"B, b\",\"['d4', 'd5']\",\n"),
        ("a.jsonl", '{"white": "Scène", "moves": ["e4", "e5", "Nf3"], "result": "1-0"}\n\n{"white": "B, b", "pgn": "d4 d5"}'),
        ("a.json", '\ufeff[{"White": "Scène", "moves": "e4 e5 Nf3 1-0"},\n{"White": "B, b", "moves": "d4 d5"}]'),
    ],
)  # fmt: skip
def test_tables_as_people_save_them(name, text):
    games = list(rokade.read(saved(text, name)))
    assert [(game.game, game.tags["White"], game.plies, game.result) for game in games] == [
        (1, "Scène", 3, "1-0"),
        (2, "B, b", 2, "*"),
    ]


def test_a_table_without_moves_lists_its_columns(run):
    saved("id,Partij\n1,e4 e5\n", "a.csv")
    result = run("validate", "a.csv")
    assert (result.exit_code, "(id, Partij)" in result.stderr) == (2, True)
    assert "1. e4 e5" in run("translate", "a.csv", "--moves-column", "partij").stdout


@pytest.mark.parametrize(
    ("text", "said"),
    [("moves,White\ne4,A\nd4,B, b\n", "line 3"), ('moves\ne4\n"d4\nc4\n', "damaged")],
)
def test_a_malformed_row_is_named(text, said, run):
    result = run("translate", saved(text, "a.csv"))
    assert (result.exit_code, said in result.stderr, "1. e4" in result.stdout) == (2, True, True)


def test_a_line_that_is_not_json_costs_one_game():
    saved('{"moves": "e4"}\n{"moves": "d4\n[1]\n{"moves": "c4"}\n', "a.jsonl")
    assert [game.valid for game in rokade.read("a.jsonl")] == [True, False, False, True]


@pytest.mark.parametrize("line", ["```json", "# a note", "[", '{"moves": "d4"},', "1. e4 e5 *"])
def test_such_a_line_is_named_and_kept(line):
    _, game = rokade.read(saved(f'{{"moves": "e4"}}\n{line}\n', "a.jsonl"))
    assert [fault.reason for fault in game.diagnostics] == ["not-json"]
    assert "{" + line.replace("{", "(").replace("}", ")") + "} *" in game.pgn()


@pytest.mark.parametrize("rating", ["1850.0", "1850,00", "1,850", "1.850", "1\xa0850", "1,850.00"])
def test_ratings_as_pandas_and_spreadsheets_write_them(rating):
    saved(f'WhiteElo,BlackElo,moves\n"{rating}",950.0,e4\n', "a.csv")
    [game] = rokade.read("a.csv")
    assert (game.tags["WhiteElo"], game.tags["BlackElo"]) == ("1850", "950")


@pytest.mark.parametrize("name", ["a.ndjson", "a.json"])
def test_the_lichess_api(name):
    game = {
        "id": "abcd1234",
        "rated": True,
        "variant": "standard",
        "speed": "blitz",
        "createdAt": 1710000000000,
        "status": "outoftime",
        "winner": "black",
        "players": {"white": {"user": {"name": "A", "title": "BOT"}, "rating": 1500}, "black": {"aiLevel": 3}},
        "moves": "e4 e5",
        "clocks": [18003, 17950, 0],
        "analysis": [{"eval": -5}, {"mate": 3}],
        "clock": {"initial": 180, "increment": 2, "totalTime": 260},
    }  # fmt: skip
    saved(f"{json.dumps(game)}\n{json.dumps(game | {'variant': 'atomic'})}\n", name)
    first, second = rokade.batches(name).read_all().to_pylist()
    wanted = {
        "site": "https://lichess.org/abcd1234",
        "date": datetime.date(2024, 3, 9),
        "white_title": "BOT",
        "white_elo": 1500,
        "black": "lichess AI level 3",
        "time_increment": 2,
        "termination": "Time forfeit",
        "result": "0-1",
        "clocks_ms": [180_030, 179_500],
        "evals_cp": [-5, None],
        "evals_mate": [None, 3],
    }
    assert ({key: first[key] for key in wanted}, second["valid"]) == (wanted, None)


def test_a_month_of_chess_com():
    game = {
        "pgn": '[White "A"]\n[Black "B"]\n[ECO "C20"]\n\n1. e4 e5 0-1',
        "fen": "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
        "eco": "https://www.chess.com/openings/Kings-Pawn-Opening",
        "time_class": "blitz",
        "rules": "chess",
        "white": {"username": "A", "rating": 900, "result": "resigned"},
        "black": {"username": "B", "rating": 950, "result": "win"},
    }
    saved(json.dumps({"games": [game, game | {"pgn": None, "rules": "bughouse"}]}), "03.json")
    first, second = rokade.read("03.json")
    assert (first.san, first.tags["ECO"], first.tags["time_class"]) == (
        ["e4", "e5"],
        "C20",
        "blitz",
    )
    assert (second.valid, second.tags["Black"]) == (None, "B")


def test_our_own_table_is_input_for_every_function():
    rokade.export(CLUB, "a.parquet")
    rokade.export("a.parquet", "b.parquet")
    first, again = (
        pq.read_table(name).drop_columns(["source", "offset", "language"])
        for name in ("a.parquet", "b.parquet")
    )
    assert again.equals(first)
    assert (rokade.validate("a.parquet").valid, rokade.repair("a.parquet")) == (first.num_rows, [])


def test_open_files():
    text = CLUB.read_bytes()
    saved(packed(text, "gz"), "a.pgn.gz")
    table = io.BytesIO()
    rokade.export(io.BytesIO(text), table)
    table.seek(0)
    with (
        open("a.pgn.gz", "rb") as raw,
        gzip.open("a.pgn.gz") as unpacked,
        gzip.open("a.pgn.gz", "rt") as decoded,
        open(zipped({"a.pgn": text}), "rb") as archive,
    ):
        for file in (
            raw,
            unpacked,
            decoded,
            archive,
            table,
            io.StringIO(text.decode()),
            CLUB.as_uri(),
        ):
            assert [game.san for game in rokade.read(file)] == [
                game.san for game in rokade.read(CLUB)
            ]
        assert not raw.closed
    out = io.StringIO()
    rokade.write(rokade.read(CLUB), out)
    assert out.getvalue() == rokade.translate(text.decode())
