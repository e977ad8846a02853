"""Pages for print, and tables as text."""

import csv
import io
import json
import re
from pathlib import Path

import chess
import pytest

import oracle
import rokade
from helpers import CLUB, movetext, saved

ODD = (
    '[White "<b>A \\"x\\" & B"]\n[Black "Zoë"]\n[WhiteElo "2000"]\n[Club ""]\n\n'
    "{Before} 1. e4 $1 $14 {Good [%clk 0:01:00]} {<script> [#]} e5 $201 $139 (1... c5 $2 {or} "
    "(1... e6) 2. Nf3) 2. Nf3 {[%eval 0.2]} 1/2-1/2\n\n"
)


def words(name):
    return [
        (
            sorted(game.pgn().split("\n\n")[0].splitlines()),
            re.findall(r"[{}]|[^\s{}]+", game.pgn().split("\n\n")[1]),
        )
        for game in rokade.read(name)
    ]


@pytest.mark.parametrize("output", ["games.html", "games.docx"])
@pytest.mark.parametrize("options", [[], ["--to", "nl"], ["--to", "figurine"]])
def test_a_printed_page_reads_back_as_the_same_games(run, output, options):
    games = [str(oracle.random_game(seed, annotate=True, most_plies=30)) for seed in range(8)]
    name = saved(ODD * 2 + "\n\n".join(games))
    assert run("translate", name, "-o", output, *options).exit_code == 0
    assert words(output) == words(name)


def test_the_page_has_bold_moves_diagrams_and_no_foreign_markup(run):
    run("translate", saved(ODD), "--to", "nl", "-o", "a.html")
    page = Path("a.html").read_text()
    assert page.count("<svg") == 2 and '<p class="moves">2.\xa0Pf3' in page
    assert "<script>" not in page and "<b>" not in page


def test_an_invalid_game_stays_invalid_in_print(run):
    run("translate", saved("1. e4 e5 2. Ke3 Nc6 *"), "-o", "a.html")
    [game] = rokade.read("a.html")
    assert (game.valid, game.plies) == (False, 2)


@pytest.mark.parametrize(
    ("strip", "left"),
    [
        (["clocks"], "1. e4 {[%eval 0.2] Good} 1... e5 *"),
        (["clocks", "evals"], "1. e4 {Good} 1... e5 *"),
    ],
)
def test_stripping_clocks_and_evals(strip, left):
    assert (
        movetext("1. e4 {[%eval 0.2] [%clk 0:01:00] Good} e5 {[%clk 0:00:59]} *", strip=strip)
        == left
    )


@pytest.mark.parametrize("name", ["games.csv", "games.jsonl", "games.csv.gz"])
def test_a_text_table_reads_back(run, name):
    assert run("export", CLUB, "-o", name).exit_code == 0
    assert [(game.uci, game.tags.get("White", "?"), game.result) for game in rokade.read(name)] == [
        (game.uci, game.tags.get("White", "?"), game.result) for game in rokade.read(CLUB)
    ]


def test_standard_output_and_formulas(run):
    name = saved('[White "=1+1"]\n\n1. e4 *')
    [row] = csv.DictReader(io.StringIO(run("export", name, "--format", "csv").stdout))
    assert row["white"] == "'=1+1"
    assert json.loads(run("export", name, "--format", "jsonl").stdout)["white"] == "=1+1"


def test_epd(run):
    lines = run("export", saved("1. e4 e5 2. Nf3 *"), "--format", "epd").stdout.splitlines()
    boards = [chess.Board.from_epd(line) for line in lines]
    assert [board.san(more["sm"]) for board, more in boards] == ["e4", "e5", "Nf3"]
    assert boards[2][0].fullmove_number == 2
