"""The manual's examples run, and its tables are complete."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

import rokade
from helpers import CLUB, FIXTURES, PROJECT
from rokade.dataset.schema import COLUMNS
from rokade.engine.fen import PROBLEMS
from rokade.game.findings import CAUSES
from rokade_cli.main import cli

PAGES = [*sorted(PROJECT.glob("*.md")), *sorted(PROJECT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


def blocks(text, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


def names_after_running(page):
    names = {}
    exec("\n".join(blocks((PROJECT / "docs" / page).read_text(), "python")), names)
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
    pairs = found["pl"].read_parquet("pairs.parquet")
    assert pairs.height == 7 + 11
    assert "Nd5#" in [rokade.Board(fen).push(move) for fen, move, _ in pairs.rows()]
    assert Path("endings.png").read_bytes().startswith(b"\x89PNG")
    assert run("translate", "upsets.parquet", "-o", "upsets.pgn").exit_code == 0
    assert next(rokade.read("upsets.pgn")).san[-1] == "Nd5#"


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
