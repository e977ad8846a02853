import os

import pytest

import rokade
from helpers import CLUB, saved, translated


def counts():
    return {name: rokade.validate(f"out/{name}").games for name in os.listdir("out")}


def test_so_many_games_in_a_file(run):
    run("translate", saved("1. e4 *\n\n" * 5), "-o", "out/", "--split", "2")
    assert counts() == {"games-00001.pgn": 2, "games-00002.pgn": 2, "games-00003.pgn": 1}
    assert "already holds" in run("translate", CLUB, "-o", "out/", "--split", "2").stderr


def test_no_name_leaves_the_folder_or_meets_another(run):
    names = ["../../a", "/etc/b", "Euwe, M.", "EUWE, M.", "Euwe, M.", "?", "nul", "é" * 300]
    saved("".join(f'[White "{name}"]\n\n1. e4 *\n\n' for name in names))
    run("translate", "games.pgn", "-o", "out/", "--split-by", "white")
    assert counts() == {
        "_._.._a.pgn": 1,
        "_etc_b.pgn": 1,
        "Euwe, M_.pgn": 2,
        "EUWE, M_~2.pgn": 1,
        "unknown.pgn": 1,
        "_nul.pgn": 1,
        "é" * 100 + ".pgn": 1,
    }
    assert sorted(os.listdir()) == ["games.pgn", "out"]


@pytest.mark.parametrize("options", [["-o", "out/"], ["--split", "2"]])
def test_a_folder_and_a_split_go_together(options, run):
    assert run("translate", CLUB, *options).exit_code == 2


def test_a_game_on_each_line_reads_back():
    start = '[FEN "4k3/8/8/8/8/8/P7/4K3 b - - 0 9"]'
    text = f"{CLUB.read_text()}\n\n{start}\n9... Kd7 *"
    lines = translated(text, strip=["tags", "numbers", "comments", "variations", "nags"], width=0)
    assert lines.splitlines()[::4] == [
        " ".join([*next(rokade.read(CLUB)).san, "1-0"]),
        f"{start} Kd7 *",
    ]
    assert [game.uci for game in rokade.read(saved(lines))] == [
        game.uci for game in rokade.read(saved(text, "b.pgn"))
    ]
