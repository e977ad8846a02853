"""The manual's examples run, and its tables are complete."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import rokade
from helpers import CLUB, FIXTURES, PROJECT, program
from rokade.dataset.schema import COLUMNS
from rokade.engine.fen import PROBLEMS
from rokade.game.model.findings import CAUSES
from rokade_cli.main import cli

PAGES = [*sorted(PROJECT.glob("*.md")), *sorted(PROJECT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


def blocks(text, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def names_after_running(page, since=""):
    """The first block always runs."""
    names, text = {}, (PROJECT / "docs" / page).read_text()
    code = blocks(text, "python")[: bool(since)] + blocks(text[text.index(since) :], "python")
    exec("\n".join(code), names)
    return names


EXAMPLES = [
    example.split("\n", 1)
    for block in blocks(MANUAL, "console")
    for example in re.split(r"(?m)^\$ ", block)[1:]
]


@pytest.mark.parametrize(("command", "shown"), EXAMPLES, ids=[pair[0] for pair in EXAMPLES])
def test_a_command_prints_what_is_shown(command, shown, run):
    shutil.copytree(FIXTURES, "fixtures")
    program, *arguments = shlex.split(command)
    printed = Path(*arguments).read_text() if program == "cat" else run(*arguments).stdout
    assert printed.strip() == shown.strip()


def test_the_python_page(capsys):
    shutil.copytree(FIXTURES, "fixtures")
    names_after_running("python.md")
    assert capsys.readouterr().out.startswith("1 3 pinned")


def test_the_recipes(run):
    shutil.copy(CLUB, "games.pgn")
    found = names_after_running("recipes.md")
    assert found["scores"] == [("C41", 1600, 1, 1), ("D02", 1800, 1, 0.5), ("D08", 1600, 1, 0)]
    assert dict(found["endings"].rows()) == {
        "checkmate": 1,
        "resignation or time": 1,
        "stalemate": 1,
        "threefold_repetition": 1,
    }
    assert ("knight", 1, 2) in found["sacrifices"]
    planes, mask, targets = found["planes"], found["mask"], found["targets"]
    assert planes.shape == (len(targets), 12, 8, 8)
    assert (planes[:, 5].sum(axis=(1, 2)) == 1).all() and mask[range(len(targets)), targets].all()
    assert mask.sum(axis=1).min() < 20 in mask.sum(axis=1)
    assert sum(games for _, games in found["first_moves"]) == 3
    assert Path("endings.png").read_bytes().startswith(b"\x89PNG")
    assert run("translate", "upsets.parquet", "-o", "upsets.pgn").exit_code == 0
    assert next(rokade.read("upsets.pgn")).san[-1] == "Nd5#"


@pytest.fixture
def last_recipes():
    Path("games.pgn").write_text('[White "A"]\n[Black "B"]\n\n1. f3 e5 2. g4 Qh4# 0-1')
    return names_after_running("recipes.md", since="## A crosstable")


def test_the_crosstable(last_recipes):
    assert last_recipes["crosstable"].select("player", "A", "total").rows() == [
        ("B", 1, 1),
        ("A", None, 0),
    ]


@pytest.mark.needs_programs
def test_evaluations_from_stockfish(last_recipes):
    last_recipes["evaluate"]("games.pgn", "out.pgn", program("stockfish"), 4)
    moves = next(rokade.read("out.pgn")).moves
    assert moves[0].eval_cp < 0 and [move.eval_mate for move in moves[2:]] == [-1, None]


def test_the_game_in_each_notation():
    rows = re.findall(
        r"(?m)^\| `([\w-]+)` \| `(1\. .*)` \|$", (PROJECT / "docs/notation.md").read_text()
    )
    games = {
        tuple(rokade.parse(text, language=way).san) for name, text in rows for way in (name, "auto")
    }
    assert len(rows) > 4 and games == {("e4", "e5", "Nf3", "Nc6", "Nxe5", "Nxe5")}


def test_every_name_that_users_meet_is_documented():
    names = {name for finding in CAUSES.values() for name in finding} - {"illegal", "fen"}
    names |= {*PROBLEMS.values(), *(name for table in COLUMNS.values() for name in table)}
    names |= {
        parameter.opts[-1]
        for command in cli.commands.values()
        for parameter in command.params
        if parameter.opts[-1].startswith("--") and parameter.name != "output"
    }
    assert {name for name in names if not re.search(f"`{name}[` ]", MANUAL)} == set()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]+)#?([\w-]*)\)", page.read_text()):
        target = page.parent / path
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_recipes_that_need_clocks_and_evaluations():
    Path("games.pgn").write_text(
        f'{CLUB.read_text()}\n[TimeControl "60+0"]\n\n1. e4 {{[%eval 0.3] [%clk 0:01:00]}} '
        "b5 {[%eval 2.5] [%clk 0:01:00]} 2. Bxb5 {[%clk 0:00:56]} c6 {[%clk 0:00:52]} *\n\n"
        "1. f3 e5 {[%eval -0.5]} 2. g4 {[%eval #-1]} Qh4# 0-1"
    )
    found = names_after_running("recipes.md")
    assert ("60+0", 1, 2.0) in found["time_use"]
    assert {(5, "b5", 220), (6, "g4", 9950)} <= {row[:3] for row in found["blunders"]}
