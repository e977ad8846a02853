"""No cell of a table is dropped or cut short in silence."""

import csv
import json
import zipfile
from datetime import date, timedelta
from pathlib import Path

import chess
import duckdb
import openpyxl
import pyarrow as pa
import pytest
from hypothesis import given, strategies as st

import rokade
from helpers import CLUB, reasons, saved
from rokade.storage.formulas import guarded, unguarded


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save("a.xlsx")
    return "a.xlsx"


def with_sheet_changed(name, old, new):
    with zipfile.ZipFile(name) as archive:
        members = {path: archive.read(path) for path in archive.namelist()}
    assert old in members["xl/worksheets/sheet1.xml"]
    with zipfile.ZipFile(name, "w") as archive:
        for member, text in members.items():
            archive.writestr(member, text.replace(old, new))
    return name


def test_each_sheet_has_its_own_headings():
    name = workbook(
        [["White", "Black", "Moves"], ["A", "B", "1. e4"]],
        [["Ronde 2"], ["Zetten", "Zwart", "Wit"], ["1. Pf3", "D", "C"]],
    )
    assert [(game.tags["White"], game.tags["Black"], game.san) for game in rokade.read(name)] == [
        ("A", "B", ["e4"]),
        ("C", "D", ["Nf3"]),
    ]


def test_an_escaped_line_end_is_one():
    name = workbook([["White", "pgn"], ["A_x005F_x000D_", '[Black "B"]_x000D_\n1. e4_x000D_e5 *']])
    [game] = rokade.read(name)
    assert (game.san, game.tags["Black"], game.diagnostics) == (["e4", "e5"], "B", [])


@pytest.mark.parametrize(
    ("row", "moves"), [(["A", "B", '="1. e4"'], []), (["=B2", "B", "1. e4 1-0"], ["e4"])]
)
def test_a_formula_without_a_value_is_a_fault(row, moves):
    total = ["Total", "=COUNTA(B2:B3)"]
    name = workbook([["White", "Black", "Moves"], row, ["C", "D", "1. d4"], total])
    first, second = rokade.read(name)
    assert (reasons(first), first.san, first.tags["Black"]) == (
        ["formula-without-value"],
        moves,
        "B",
    )
    assert second.valid


def test_a_sheet_without_moves_is_counted():
    name = workbook([["Zetten"], ["1. e4"]], [], [["Wit", "Partij"], ["C", "1. d4"]])
    assert rokade.validate(name).passed_over == {"sheets": 1}


def test_headings_that_come_again_are_no_game():
    rows = [
        ["White", "Black", "Moves"],
        ["A", "B", "e4"],
        ["Black", "White", "Moves"],
        ["D", "C", "d4"],
    ]
    for name in (workbook(rows), saved("\n".join(map(",".join, rows)), "a.csv")):
        assert [game.tags["White"] for game in rokade.read(name)] == ["A", "C"]


def test_a_key_may_be_spelled_otherwise_in_a_later_object():
    text = '{"white": "A", "moves": "e4"}\n{"White": "C", "Moves": "d4"}\n'
    for name in ("a.jsonl", "a.json"):
        found = [(game.tags["White"], game.san) for game in rokade.read(saved(text, name))]
        assert found == [("A", ["e4"]), ("C", ["d4"])]


def test_our_json_reads_back_through_duckdb():
    name = saved(
        '[Date "2023.??.??"]\n[Annotator "X"]\n\n1. e4 *\n\n[Date "2024.01.02"]\n\n1. d4 *'
    )
    rokade.export(name, "a.jsonl")
    duckdb.sql("copy (from 'a.jsonl') to 'a.parquet'")
    assert [game.pgn() for game in rokade.read("a.parquet")] == [
        game.pgn() for game in rokade.read(name)
    ]


def test_our_csv_may_get_capitals_and_a_row_by_hand():
    rokade.export(CLUB, "a.csv")
    with open("a.csv", newline="") as file:
        names, *rows = csv.reader(file)
    by_hand = [{"white": "A", "moves_san": "e4 e5"}.get(name, "") for name in names]
    with open("b.csv", "w", newline="") as file:
        csv.writer(file).writerows([[name.upper() for name in names], *rows, by_hand])
    *games, added = rokade.read("b.csv")
    assert [game.pgn() for game in games] == [game.pgn() for game in rokade.read("a.csv")]
    assert (added.valid, added.san) == (True, ["e4", "e5"])


def test_dates_around_1970_take_the_unit_of_their_column():
    days = [19_000, 13, 1, -12, 19_001, -9_000]
    table = pa.table({"date": [86_400_000 * day for day in days], "moves": ["e4"] * len(days)})
    expected = [f"{date(1970, 1, 1) + timedelta(day):%Y.%m.%d}" for day in days]
    assert [game.tags["Date"] for game in rokade.read(table)] == expected


@pytest.mark.parametrize(("value", "moves"), [(b"1. e4", ["e4"]), (b"", [])])
def test_a_formula_gives_its_saved_value(value, moves):
    name = workbook([["White", "Black", "Moves"], ["A", "B", "=X1"]])
    [old] = [tag for tag in (b"<v></v>", b"<v />", b"<v/>") if tag in sheet_of(name)]
    cell = b'<c r="C2" t="str"><f>X1</f><v>%s</v>' % value
    [game] = rokade.read(with_sheet_changed(name, b'<c r="C2"><f>X1</f>' + old, cell))
    assert (game.valid, game.san) == (True, moves)


def sheet_of(name):
    with zipfile.ZipFile(name) as archive:
        return archive.read("xl/worksheets/sheet1.xml")


def test_a_full_cell_is_a_fault():
    [game] = rokade.read(workbook([["Moves"], ["1. e4 {" + "x" * 32_750 + "} e5 2. Nf3 Nc6"]]))
    assert reasons(game) == ["cell-cut-short"]


def test_a_cell_without_a_heading_becomes_a_tag():
    [in_excel] = rokade.read(workbook([["White", None, "Moves"], ["A", "x", "1. e4", "y"]]))
    [in_csv] = rokade.read(saved(",White,,Moves,\n0,A,x,1. e4,y\n", "a.csv"))
    expected = {"Event": "?", "White": "A", "Column": "x", "Column_": "y"}
    assert in_excel.tags == in_csv.tags == expected


def test_a_date_beside_a_whole_game_is_kept():
    table = pa.table({"date": ["2024-03-09"], "result": ["1-0"], "pgn": ['[White "A"]\n\n1. e4']})
    [game] = rokade.read(table)
    assert (game.tags["Date"], game.result) == ("2024.03.09", "1-0")


def test_columns_that_make_no_tags_are_counted():
    table = pa.table({"moves": ["e4"] * 3000, "themes": [["a"]] * 3000, "png": [b"\0"] * 3000})
    assert rokade.validate(table).passed_over == {"columns": 2}


@pytest.mark.parametrize(
    "moves",
    [
        "e4;e5;Nf3",
        "1. e4; e5; 2. Nf3",
        [{"san": "e4"}, {"san": "e5"}, {"san": "Nf3"}],
        [{"ply": 1, "uci": "e2e4"}, {"ply": 2, "uci": "e7e5"}, {"ply": 3, "uci": "g1f3"}],
        [["e4", "e5"], ["Nf3"]],
    ],
)
def test_moves_in_any_shape_are_all_read(moves):
    row = {"white": "A", "moves": moves}
    for source in (pa.Table.from_pylist([row]), saved(json.dumps(row), "a.jsonl")):
        assert [game.san for game in rokade.read(source)] == [["e4", "e5", "Nf3"]]


def test_objects_that_hold_no_move_are_a_fault():
    [game] = rokade.read(saved('{"white": "A", "moves": [{"n": 1}]}', "a.jsonl"))
    assert reasons(game) == ["unknown-word"]


@pytest.mark.parametrize(
    ("cells", "results"),
    [
        (["1", "0,5", "0"], ["1-0", "1/2-1/2", "0-1"]),
        (["1", "0", "-1"], ["1-0", "1/2-1/2", "0-1"]),
        (["1", "0", "2"], ["*", "*", "*"]),
    ],
)
def test_a_result_in_points_follows_the_scale_of_its_column(cells, results):
    table = pa.table({"result": cells, "moves": ["e4"] * 3})
    assert [game.result for game in rokade.read(table)] == results


def test_points_are_whites_and_a_total_has_none():
    with_total = saved("Wit;Zwart;Uitslag;Zetten\nA;B;1;e4\nC;D;0;d4\nTotaal;;2;\n", "a.csv")
    assert [game.result for game in rokade.read(with_total)] == ["1-0", "0-1"]
    own_games = saved("player,color,result,moves\nA,black,1,e4\n", "b.csv")
    assert [game.result for game in rokade.read(own_games)] == ["*"]


@pytest.mark.parametrize(
    ("cell", "games"), [("3-1", 1), ("1½ - 2½", 1), ("0,5-10", 1), ("0.5-0.5", 2), ("2-0", 2)]
)
def test_the_score_of_a_match_is_no_game(cell, games):
    table = saved(f"Wit;Zwart;Uitslag;Zetten\nA;B;1-0;e4\nC;;{cell};\n", "a.csv")
    assert rokade.validate(table).games == games


def test_a_late_number_that_breaks_the_scale_is_an_error():
    with pytest.raises(rokade.ReadError, match="result-scale"):
        rokade.validate(pa.table({"result": [1, 0] * 1000 + [-1], "moves": ["e4"] * 2001}))


@given(st.text("'=+-@\t a", max_size=5))
def test_the_guard_against_formulas_comes_off_again(text):
    assert unguarded(guarded(text)) == text
    assert len(text) < 2 or guarded(text)[0] not in "=+-@\t"


def test_a_table_without_notes_refuses_to_be_searched_for_them():
    rokade.export(CLUB, "bare.parquet")
    rokade.export(CLUB, "full.parquet", with_pgn=True)
    with pytest.raises(rokade.ReadError, match="no-notes"):
        rokade.select("bare.parquet", has="comments")
    assert (
        rokade.select("full.parquet", has="comments").written
        == rokade.select(CLUB, has="comments").written
        > 0
    )


def test_the_operations_of_epd_become_tags():
    lines = [
        '4k3/8/8/8/8/8/8/4K2R w K - bm Rh7 O-O; id "a; \\ b"; c0 1. e4 e5 1-0; hmvc 3; fmvn 20;',
        "# a remark",
        '4k3/8/8/8/8/8/8/4K2R b K - 5 9 [0.5]; fen x; c0 "one"; c0 "two',
        "4k3/8/8 w - - id three;",
    ]
    first, second, third = rokade.read(saved("\r\n".join(lines), "a.epd"))
    assert (first.final_fen, first.plies) == ("4k3/8/8/8/8/8/8/4K2R w K - 3 20", 0)
    assert [first.tags[name] for name in ("bm", "id", "c0")] == [
        "Rh7 O-O",
        "a; \\ b",
        "1. e4 e5 1-0",
    ]
    assert (second.final_fen[-9:], second.tags["Operation"]) == ("b K - 5 9", "[0.5]; fen x")
    assert (reasons(third), third.tags["id"]) == (["fen-board"], "three")


def test_epd_has_its_operations_in_order_and_keeps_a_position_without_moves():
    text = '[Variant "Atomic"]\n\n1. e4 *\n\n[FEN "4k3/8/8/8/8/8/8/4K2R w K - 3 20"]\n\n*\n'
    rokade.export(saved(text), "a.epd")
    assert [line.partition(" - ")[2] for line in Path("a.epd").read_text().splitlines()] == [
        'fmvn 1; hmvc 0; sm e4; variant "Atomic";',
        "fmvn 20; hmvc 3;",
    ]


def test_epd_keeps_the_operations_of_a_position():
    line = '4k3/8/8/8/8/8/8/4K2R w K - bm Rh7 Rh8+; c0 "12"; c1 "?"; ce -30; eco "B90"; fmvn 1; hmvc 0; id "a; b"; noop; tcri "a" "b";\n'
    rokade.export(saved(line, "a.epd"), "b.epd")
    assert Path("b.epd").read_text() == line


def test_the_tags_of_a_position_are_operations_that_others_read():
    tags = {"FEN": "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "White": "Aa; Al", "Operation": "7 x"}
    text = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    rokade.export(saved(f"{text}\n*\n"), "a.epd")
    [game] = rokade.read("a.epd")
    assert game.tags == tags
    assert chess.Board.from_epd(Path("a.epd").read_text())[1]["White"] == "Aa; Al"


@pytest.mark.parametrize("cell", ["2", "2-0", "0-1 (R)"])
def test_a_result_that_is_not_understood_gets_a_warning(cell):
    [game] = rokade.read(pa.table({"result": [cell], "moves": ["e4"]}))
    assert (game.result, reasons(game)) == ("*", ["unknown-result"])
    assert game.diagnostics[0].message.startswith(cell)


@pytest.mark.parametrize(
    ("name", "value", "read"),
    [
        ("7up", "a", {"Tag7up": "a"}),
        ("bm", "Th8+", {"bm": "Th8+"}),
        ("bm", "Rh7; Rh8+", {"bm": [chess.Move.from_uci(uci) for uci in ("h1h7", "h1h8")]}),
        ("Site", "C:\\\\", {"Site": "C: "}),
        ("Round", "1.10", {"Round": "1.10"}),
    ],
)
def test_no_tag_spoils_a_line_of_epd(name, value, read):
    text = f'[FEN "4k3/8/8/8/8/8/8/4K2R w K - 0 1"]\n[{name} "{value}"]\n\n*\n'
    rokade.export(saved(text), "a.epd")
    assert chess.Board.from_epd(Path("a.epd").read_text())[1] == read | {"fmvn": 1, "hmvc": 0}


def test_a_heading_loses_its_accents_and_no_letter():
    [game] = rokade.read(pa.table({"Catégorie": ["A"], "moves": ["e4"]}))
    assert game.tags["Categorie"] == "A"


def test_dutch_headings_for_ratings():
    table = saved("Wit,Zwart,Elo wit,Rating zwart,Zetten\nA,B,1850,1900,e4\n", "a.csv")
    assert rokade.select(table, min_elo=1800).written == 1
