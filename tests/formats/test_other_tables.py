import datetime
import gzip
import io
import json

import duckdb
import pandas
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
    ("name", "odd", "white"),
    [
        ("a.csv", '"Big" Al,d4', '"Big" Al'),
        ("a.csv", '"Big Al,d4', '"Big Al'),
        ("a.csv", 'Big "Al",d4', 'Big "Al"'),
        ("a.csv", '"Big" Al,"1. d4\n d5"', '"Big" Al'),
        ("a.csv", "B, b,d4", None),
        ("a.csv", "B," + "d4 " * 3_000_000, None),
        ("a.jsonl", '{"White": "B", "moves": "d4", "x": NaN, "id": 12345678901234567890123}', "B"),
        ("a.jsonl", '{"White": "B", "moves": "' + "d4 " * 3_000_000 + '"}', None),
        ("a.json", '{"White": "B", "moves": "d4", "x": NaN, "id": 12345678901234567890123}', "B"),
        ("a.json", '{"White": "B" "moves": "d4"}', None),
        ("a.json", '{"White": "B", "x": ' + "[" * 5000 + "]" * 5000 + "}", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_odd_cell_costs_its_own_row_at_most(name, odd, white):
    row = '"{0}, {0}",e4' if name == "a.csv" else '{{"White": "{0}, {0}", "moves": "e4"}}'
    rows = [row.format("A"), odd, row.format("C"), row.format("D")]
    text = (
        f"[{','.join(rows)}]"
        if name == "a.json"
        else "\n".join(["White,moves"] * (name == "a.csv") + rows)
    )
    first, second, *later = rokade.read(saved(text, name))
    assert [(game.game, game.tags["White"], game.san) for game in (first, *later)] == [
        (1, "A, A", ["e4"]),
        (3, "C, C", ["e4"]),
        (4, "D, D", ["e4"]),
    ]
    assert (second.valid, second.tags.get("White")) == (True, white) if white else not second.valid


def test_a_line_that_is_not_json_costs_one_game():
    saved('{"moves": "e4"}\n{"moves": "d4\n[1]\n{"moves": "c4"}\n', "a.jsonl")
    assert [game.valid for game in rokade.read("a.jsonl")] == [True, False, False, True]


@pytest.mark.parametrize("line", ["```json", "# a note", "[", '{"moves": "d4"},', "1. e4 e5 *"])
def test_such_a_line_is_named_and_kept(line):
    _, game = rokade.read(saved(f'{{"moves": "e4"}}\n{line}\n', "a.jsonl"))
    assert [fault.reason for fault in game.diagnostics] == ["not-json"]
    assert line.replace("{", "❴").replace("}", "❵") in game.pgn()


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
    saved(f"{json.dumps(game)}\n{json.dumps(game | {'variant': 'duck'})}\n", name)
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


LICHESS = {
    "id": "abcd1234", "rated": True, "variant": "standard", "speed": "blitz", "createdAt": 1710000000000,
    "status": "timeout",
    "players": {"white": {"user": {"name": "A"}, "rating": 1500, "ratingDiff": 4}, "black": {"userId": "b", "rating": 1400}},
    "moves": "e4 e5 Nf3 Nc6", "clocks": [9003, 18003, 8803, 18003, 8000],
    "analysis": [{"eval": -5, "mate": None}, {"eval": None, "mate": 3}],
    "clock": {"initial": 180, "increment": 2},
}  # fmt: skip


@pytest.mark.parametrize(
    "form",
    [
        lambda games: saved(json.dumps(games), "a.json"),
        lambda games: pa.Table.from_pylist(games),
        lambda games: pandas.json_normalize(games).to_csv("a.csv") or "a.csv",
        lambda games: pa.Table.from_pylist(
            [
                game | {"createdAt": datetime.datetime(2024, 3, 9, 16, tzinfo=datetime.UTC)}
                for game in games
            ]
        ),
    ],
)
def test_lichess_in_every_form(form):
    games = [
        LICHESS | {"winner": None},
        LICHESS | {"winner": "white"},
        LICHESS | {"winner": None, "status": "aborted"},
    ]
    drawn, won, aborted = rokade.read(form(games))
    assert (drawn.result, drawn.draw_reason, won.result, aborted.result) == (
        "1/2-1/2",
        None,
        "1-0",
        "*",
    )
    assert drawn.tags == {
        "Event": "Rated blitz game", "Site": "https://lichess.org/abcd1234", "Date": "2024.03.09", "Result": "1/2-1/2",
        "UTCDate": "2024.03.09", "UTCTime": "16:00:00", "Variant": "Standard", "TimeControl": "180+2",
        "Termination": "Abandoned", "White": "A", "WhiteElo": "1500", "WhiteRatingDiff": "+4", "Black": "b", "BlackElo": "1400",
    }  # fmt: skip
    moves = rokade.batches(
        form(games[:1]), "moves", columns=["move_time_ms", "eval_cp", "eval_mate"]
    )
    assert moves.read_all().to_pydict() == {
        "move_time_ms": [0, 0, 2000, 2000], "eval_cp": [-5, None, None, None], "eval_mate": [None, 3, None, None],
    }  # fmt: skip


@pytest.mark.parametrize(
    ("header", "cells", "dates"),
    [
        (
            "Date",
            ["2024-03-25T10:00:00Z", "1711360800", "1711360800000", "45376", "20240325"],
            ["2024.03.25"] * 5,
        ),
        ("Date", ["3/25/24", "25-Mar-24", "3/25/2024 10:00", "25 mars 2024"], ["2024.03.25"] * 4),
        ("Date", ["07-10-2023"] * 2000 + ["25-10-2023"], ["2023.10.07"] * 2000 + ["2023.10.25"]),
        ("Date", ["7/10/23", "10/25/23"], ["2023.07.10", "2023.10.25"]),
        ("Datum", ["07-10-2023"], ["2023.10.07"]),
        ("Date", ["07-10-2023"], ["07-10-2023"]),
        ("Date", ["1.5E+12", "2024", "spring"], ["????.??.??", "2024.??.??", "spring"]),
    ],
    ids=range(7),
)
def test_dates_in_cells(header, cells, dates):
    saved(f"{header},moves\n" + "".join(f"{cell},e4 e5 Nf3\n" for cell in cells), "a.csv")
    assert [game.tags["Date"] for game in rokade.read("a.csv")] == dates


def test_tcn_has_promotions_and_castling():
    row = {"tcn": "W~8Zeg", "initial_setup": "4k3/P7/8/8/8/8/8/4K2R w K - 0 1"}
    assert next(rokade.read(saved(json.dumps(row), "a.json"))).san == ["a8=Q+", "Kd7", "O-O"]


def test_a_winner_by_name_and_rows_that_are_no_games():
    rows = [
        {"white": "A", "black": "B", "winner": "B", "moves": "e4"},
        {},
        {"white": "Total"},
        {"white": "A", "black": "B"},
    ]
    assert [game.result for game in rokade.read(saved(json.dumps(rows), "a.json"))] == ["0-1", "*"]


def test_one_eight_bit_byte_garbles_no_other_row():
    rows = ["Dvořák,e4\n".encode()] * 8000
    saved(b"".join([b"White,moves\n", *rows, b"Jos\xe9,e4\n", *rows]), "a.csv")
    assert {game.tags["White"] for game in rokade.read("a.csv")} == {"Dvořák", "José"}
