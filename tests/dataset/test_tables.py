import os
import re

import chess
import duckdb
import polars
import pyarrow.parquet as pq
import pytest
from hypothesis import given, settings

import oracle
import rokade
from helpers import CLUB, FAULTS, saved


def rows(text, table="games", **options):
    return rokade.batches(saved(text), table, **options).read_all().to_pylist()


def test_duckdb_reads_the_file():
    rokade.export([CLUB, FAULTS], "games.parquet")
    query = "select site, date::text, year, white_elo, time_base, time_increment, tags, moves_san[3], clocks_ms[2], evals_cp[1], evals_mate[11], material_balance from 'games.parquet'"
    assert duckdb.sql(query).fetchall()[:3:2] == [
        ("Café Het Paard", "2024-10-03", 2024, 1850, 900, 10, {}, "Nf3", 905_000, 25, 1, -7),
        (
            None,
            None,
            2025,
            1620,
            180,
            2,
            {"Date": "2025.01.??", "Annotator": "Speler C"},
            "c4",
            None,
            None,
            None,
            -3,
        ),
    ]
    query = "select error_code, error_ply, plies, pgn[:7] from 'games.parquet' where not valid"
    assert duckdb.sql(query).fetchall()[0] == ("illegal-move", 8, 7, "[Event ")
    assert pq.read_schema("games.parquet").metadata[b"rokade.schema_version"] == b"1"


def test_schema_is_the_same_for_no_games():
    with pytest.warns(UserWarning, match="no games"):
        rokade.export(saved(""), "none.parquet")
    rokade.export(CLUB, "some.parquet")
    assert pq.read_schema("none.parquet") == pq.read_schema("some.parquet")


def test_stored_hashes_never_change():
    assert rows("1. e4 e5 2. Pf3")[0]["moves_hash"] == -4762950883370226068
    assert rows("1. e4", "moves")[0]["position_hash"] == 4267093460767544724


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_offsets_are_into_the_file(encoding):
    data = CLUB.read_text(encoding="utf-8").encode(encoding)
    assert [data[row["offset"] :][:1] for row in rows(data)] == [b"["] * 4


@given(oracle.SEEDS)
@settings(max_examples=25)
def test_moves_table_against_the_oracle(seed):
    game = oracle.random_game(seed, annotate=True)
    board = game.board()
    for row, node in zip(rows(str(game), "moves"), game.mainline(), strict=True):
        move = node.move
        taken = (
            chess.PAWN
            if board.is_en_passant(move)
            else board.is_capture(move) and board.piece_type_at(move.to_square)
        )
        expected = {
            "fen": board.fen(),
            "color": chess.COLOR_NAMES[board.turn],
            "san": board.san(move),
            "uci": row["from_square"] + row["to_square"] + board.uci(move)[4:],
            "to_square": board.uci(move)[2:4],
            "piece": chess.piece_name(board.piece_type_at(move.from_square)),
            "captured": chess.piece_name(taken) if taken else None,
            "promotion": move.promotion and chess.piece_name(move.promotion),
            "is_check": board.gives_check(move),
            "is_castling": board.is_castling(move),
            "is_en_passant": board.is_en_passant(move),
            "nags": sorted(node.nags),
            "clock_ms": node.clock() and node.clock() * 1000,
        }
        board.push(move)
        assert {name: row[name] for name in expected} == expected
        assert row["halfmove_clock"] == board.halfmove_clock
        assert board.is_repetition(row["repetitions"]) and not board.is_repetition(
            row["repetitions"] + 1
        )
        assert (row["comment"] or "").split() == " ".join(node.comments).split()


def test_exchange_finds_the_sacrifice():
    found = rows("1. e4 e5 2. Lc4 Pc6 3. Lxf7+ Kxf7 4. Pf3 d5", "moves")
    assert [row["exchange"] for row in found] == [0, 0, 0, 0, -2, 3, 0, 0]


@pytest.mark.parametrize(
    ("comment", "readings"),
    [
        ("[%eval -0.27] [%clk 1:02:03]", (3_723_000, -27, None)),
        ("[%clk 0:02:59.9][%eval #-3]", (179_900, None, -3)),
        ("[%eval 35,18] [%emt 0:00:07]", (None, 35, None)),
        ("[%eval 1.5,20] [%clk\n0:09.0]", (9_000, 150, None)),
        ("[%eval -29997,0]", (None, None, -2)),
        ("[%eval -32764,0]", (None, None, None)),
        ("[%clk 99999999999:00:00] [%eval x]", (None, None, None)),
    ],
)
def test_clocks_and_evaluations(comment, readings):
    (row,) = rows(f"1. e4 {{{comment}}} (1. d4 {{[%clk 0:00:01]}})", "moves")
    assert (row["clock_ms"], row["eval_cp"], row["eval_mate"]) == readings


def test_evaluation_profile():
    assert rows("{[%evp 0,3,20,31,-5,29997]} 1. e4 e5 2. d4")[0]["evals_cp"] == [31, -5, None]


def test_readers_take_the_stream():
    moves = rokade.batches(CLUB, "moves", columns=["piece", "game"])
    assert moves.schema.names == ["piece", "game"]
    assert duckdb.sql("select count(*) from moves where piece = 'king'").fetchall() == [(8,)]
    assert polars.DataFrame(rokade.batches(CLUB))["plies"].to_list() == [13, 19, 22, 6]


@pytest.mark.parametrize(("choice", "count"), [("keep", 4), ("skip", 1), ("fail", None)])
def test_invalid_games(choice, count, run):
    assert run("export", FAULTS, "-o", "out.parquet", "--invalid", choice).exit_code == 1
    assert (pq.read_metadata("out.parquet").num_rows if os.listdir() else None) == count


def test_row_groups_are_bounded(monkeypatch):
    monkeypatch.setattr("rokade.dataset.parquet.ROW_GROUP_BYTES", 100_000)
    rokade.export([saved(oracle.collection(300))] * 3, "games.parquet")
    assert pq.read_metadata("games.parquet").num_row_groups >= 3


@pytest.mark.parametrize("jobs", [1, 4])
def test_row_groups_that_were_encoded_apart_are_one_file(jobs, monkeypatch):
    monkeypatch.setattr("rokade.dataset.parquet.ROW_GROUP_BYTES", 1)
    monkeypatch.setattr("rokade.pipeline.tables.BLOCK_SIZE", 2000)
    monkeypatch.setattr("rokade.pipeline.run._MOST_IN_BUNDLE", 1)
    path = saved(oracle.collection(120))
    rokade.export(path, "games.parquet", moves="moves.parquet", jobs=jobs)
    for table in ("games", "moves"):
        name, wanted = f"{table}.parquet", rokade.batches(path, table).read_all()
        assert pq.read_metadata(name).num_row_groups > 15  # from there on, a list has a longer head
        assert pq.read_table(name).equals(wanted, check_metadata=False)
        numbers = wanted["game"].to_pylist()
        assert polars.read_parquet(name)["game"].to_list() == numbers
        late = duckdb.sql(f"select count(*) from (from '{name}') where game > 100").fetchall()
        assert late == [(sum(number > 100 for number in numbers),)]


def test_clocks_and_evaluations_come_back_from_their_lists():
    notes = [
        "[%eval -0.05] [%clk 1:02:03.04]",
        "[%clk 0:00:00.5]",
        "[%eval #-3]",
        "[%eval 12.00] [%clk 0:10:00.125]",
    ]
    moves = [
        f"{move} {{{note}}}" for move, note in zip(["e4", "e5", "Nf3", "Nc6"], notes, strict=True)
    ]
    games = f'[White "A"]\n\n1. {" ".join(moves)} Bb5 *\n\n[White "B"]\n\n*\n\n' * 2
    rokade.export(saved(games), "games.parquet")
    written = " ".join(game.pgn() for game in rokade.read("games.parquet"))
    assert [" ".join(note.split()) for note in re.findall("{([^}]*)}", written)] == notes * 2


@pytest.mark.parametrize("through", ["duckdb", "polars", "partitions"])
def test_the_way_back(through, run):
    lichess = '[UTCDate "2025.05.01"]\n[UTCTime "00:00:07"]\n[Date "2025.05.01"]\n[ECO "?"]\n[WhiteElo "?"]\n[Site "a \\"b\\""]\n\n1. e4 {[%clk 0:02:59.9]} 1-0\n'
    inputs = [CLUB, FAULTS, saved(lichess)]
    rokade.export(inputs, "games.parquet")
    if through == "duckdb":
        duckdb.sql("copy (from 'games.parquet') to 'chosen.parquet'")
    elif through == "polars":
        polars.read_parquet("games.parquet").write_parquet("chosen.parquet")
    else:
        rokade.export(inputs, "chosen.parquet/", partition_by="eco")
    run("translate", "chosen.parquet", "-o", "back.pgn")
    run("translate", *inputs, "-o", "direct.pgn")

    def kept(file):
        table = rokade.batches(file).read_all().drop_columns(["source", "game", "offset"])
        return sorted(str(row | {"tags": sorted(row["tags"])}) for row in table.to_pylist())

    assert kept("back.pgn") == kept("direct.pgn")


def test_what_is_stored_equals_the_batches():
    """Files have the words of some columns as codes on their way, and batches do not."""
    rare = '[FEN "1k6/6P1/8/8/2Q1Q3/8/2Q5/R3K2R w KQ - 0 1"]\n\n1. Qc4d3 -- 2. g8=N -- 3. O-O *'
    inputs = [saved(oracle.collection(60)), FAULTS, saved(rare, "rare.pgn")] * 2
    rokade.export(inputs, "games.parquet", moves="moves/", allow_null_moves=True)
    for table, path in [("games", "games.parquet"), ("moves", "moves/")]:
        expected = rokade.batches(inputs, table, allow_null_moves=True).read_all()
        assert pq.read_table(path).equals(expected)
    assert pq.read_table("moves/")["san"][-5:].to_pylist() == ["Qc4d3", "--", "g8=N", "--", "O-O"]


@pytest.mark.parametrize("option", ["--columns", "--game-columns"])
def test_a_table_without_tags_loads_in_datasets(option, run, monkeypatch):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    import datasets

    assert (
        run(
            "export", CLUB, "-o", "a.parquet", "--moves", "m.parquet", option, "default,-tags"
        ).exit_code
        == 0
    )
    games = datasets.Dataset.from_parquet("a.parquet", cache_dir="cache")
    assert (len(games), "tags" in games.column_names, games[0]["moves_san"][0]) == (4, False, "e4")
