import shutil
from pathlib import Path

import pytest

import rokade
from helpers import CLUB, saved, zipped


@pytest.fixture
def season(run):
    for folder in ("season/.backup", "season/_temporary/0"):
        Path(folder).mkdir(parents=True)
        shutil.copy(CLUB, folder)
    shutil.copy(CLUB, "season")
    saved("<p>1. d4 d5 2. c4 e6 *", "season/report.html")
    saved("<p>De avond begint om acht uur.", "season/agenda.html")
    saved("White,moves\nA,e4 c5\n", "season/more.csv")
    saved("name,rating\nA,1500\n", "season/members.csv")
    saved('{"name": "site", "private": true}', "season/package.json")
    saved("", "season/logo.png")
    rokade.export("season/club.pgn", "season/games.parquet", moves="season/moves.parquet")
    assert run("validate", "season", "-o", "season/check.html").exit_code == 0


@pytest.mark.parametrize("is_zipped", [False, True])
def test_every_kind_is_read_once(season, is_zipped, run):
    path = shutil.make_archive("all", "zip", base_dir="season") if is_zipped else "season"
    shutil.move("season", "gone") if is_zipped else None
    result = run("translate", path)
    assert (result.exit_code, result.stdout.count("[Event ")) == (0, 6)
    assert result.stderr == (
        "6 games: 6 written (6 valid, 0 invalid); passed over: 3 exports or reports by Rokade, "
        "2 hidden folders or files, 2 tables without moves, 1 file without a game, "
        "1 file of another kind\n"
    )


def test_an_export_is_read_once_its_input_is_gone(season):
    Path("season/club.pgn").unlink()
    assert rokade.validate("season").games == 6


def test_an_export_into_its_input_folder_can_be_repeated(season, run):
    for _ in range(2):
        assert "6 written" in run("export", "season", "-o", "season/all/", "--resume").stderr


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.pgn", "<!DOCTYPE html><title>404</title>", "begins with: <!DOCTYPE html>"),
        ("a.html", "<p>Geen partij vandaag.", "begins with: Geen partij vandaag."),
        ("a.csv", "White,moves\n", "a table without a row"),
    ],
)
def test_a_named_file_without_a_game(name, text, said, run):
    result = run("validate", saved(text, name), CLUB)
    assert (result.exit_code, said in result.stderr) == (1, True)


def test_a_pgn_without_a_game_in_a_folder_or_archive(run):
    Path("d").mkdir()
    saved("Alleen wat tekst.", "d/a.pgn")
    paths = ["d", zipped({"a.pgn": "Alleen wat tekst."}), zipped({"a.png": ""}, "b.zip")]
    assert [run("validate", path).exit_code for path in paths] == [1, 1, 1]
    assert run("validate", saved(" \n")).exit_code == 0


@pytest.mark.parametrize(
    "command",
    [
        "translate -o x.csv",
        "translate -o x.json.gz",
        "export -o x.md",
        "export -o x.txt",
        "repair -o x.html",
        "validate --valid-to x.parquet",
        "validate --format html -o x.pgn",
        "validate --format jsonl -o x.csv",
    ],
)
def test_no_format_gets_the_name_of_another(command, run):
    result = run(*command.split(), CLUB)
    assert (result.exit_code, "name the output" in result.stderr, list(Path().iterdir())) == (
        2,
        True,
        [],
    )
