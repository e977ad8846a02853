import ast
import copy
import dataclasses
import inspect
import json
import pickle
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import rokade
from helpers import CLUB, FAULTS, PROJECT, saved, shell
from rokade import api
from rokade.pipeline.job import ReadOptions
from rokade.pipeline.keywords import SelectKeywords
from rokade.selection.selection import Selection


def test_the_supported_names():
    first_release = "Board Game batches export parse read translate validate"
    later = "MateVerdict MOVE_NAMES Diagnostic Edit InvalidGameError Line Move Proposal ReadError Repair Summary WriteError repair write TreeMove merge select tree"
    assert sorted(rokade.__all__) == sorted(f"{first_release} {later}".split())


def test_type_checkers_see_the_names_that_are_imported_on_demand():
    nodes = ast.walk(ast.parse(inspect.getsource(api)))
    seen = {
        alias.asname: node.module.removeprefix("rokade.")
        for node in nodes
        for alias in (node.names if isinstance(node, ast.ImportFrom) else ())
        if alias.asname
    }
    assert seen == api._HOMES
    assert {*rokade.__all__} <= {*dir(rokade)} and not hasattr(rokade, "Observer")


@pytest.mark.parametrize("name", ["Board", "Game", "Move", "Summary", "TreeMove", "Edit", "export"])
def test_any_name_may_be_the_first(name):
    subprocess.run([sys.executable, "-c", f"from rokade import {name}"], check=True)


def test_a_game_has_the_keys_of_the_report(run):
    reports = map(json.loads, run("validate", "--format", "jsonl", CLUB).stdout.splitlines())
    for report, game in zip(reports, rokade.read(CLUB), strict=True):
        assert report == {key: getattr(game, key) for key in report}


def test_a_missing_file_raises():
    with pytest.raises(OSError, match=r"missing\.pgn"):
        rokade.validate([CLUB, "missing.pgn"])


@pytest.mark.parametrize("text", ["", "1. e4 * 1. d4 *"])
def test_parse_wants_one_game(text):
    with pytest.raises(ValueError, match="one game"):
        rokade.parse(text)


def test_board():
    board = rokade.Board()
    assert [board.push(move) for move in ["Pf3", "Nf6", "f3g1", "Pg8"] * 2][:4] == [
        "Nf3",
        "Nf6",
        "Ng1",
        "Ng8",
    ]
    assert board.ending == "threefold_repetition"
    for move, complaint in [("Lc4", "in the way"), ("e4 e5", "not a move"), ("--", "null move")]:
        with pytest.raises(ValueError, match=complaint):
            board.push(move)
    assert board.fen() == "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 8 5"


def test_a_copy_of_a_board_shares_nothing():
    board = rokade.Board(language="nl")
    for move in ["Pf3", "Pf6", "Pg1", "Pg8"]:
        board.push(move)
    for other in (board.copy(), copy.copy(board), pickle.loads(pickle.dumps(board))):
        assert [other.push(move) for move in ["g1f3", "Pf6", "Pg1", "Pg8"]][::2] == ["Pf3", "Pg1"]
        assert (other.ending, board.ending) == ("threefold_repetition", None)


def test_what_a_board_tells():
    board = rokade.Board()
    hashes = []
    for move in ["e4", "f6", "Qh5+"]:
        hashes.append(board.position_hash)
        board.push(move)
    assert (
        hashes
        == rokade.batches(saved("e4 f6 Qh5"), "moves").read_all()["position_hash"].to_pylist()
    )
    assert (board.turn, board.is_check, board.legal_moves("uci")) == ("black", True, ["g7g6"])
    assert [board.piece_at(square) for square in ("h5", "f6", "f7")] == ["Q", "p", None]
    assert ElementTree.fromstring(board._repr_svg_()).get("aria-label") == board.fen()


def test_repair_gives_its_proposals():
    found = rokade.repair(FAULTS, "out.pgn")
    assert [(one.game, one.is_clear) for one in found] == [(1, False), (2, True), (3, True)]
    assert found[2].proposals[0].edits[0][:3] == (5, "Pd2", "Pbd2")
    assert rokade.validate("out.pgn").invalid == 1


def test_the_typed_keywords_are_the_options():
    options = {
        field.name for kind in (ReadOptions, Selection) for field in dataclasses.fields(kind)
    }
    assert set(SelectKeywords.__annotations__) == options


def test_mypy_rejects_wrong_options():
    calls = [
        'read("a", min_elo=1, player="a")',
        'read("a", minelo="high")',
        'export("a", "b", invalid="skipp")',
    ]
    saved("import rokade\n" + "".join(f"rokade.{call}\n" for call in calls), "user.py")
    printed = shell(
        "mypy --follow-imports=silent user.py", MYPYPATH=str(PROJECT / "src")
    ).stdout.decode()
    assert set(re.findall(r"user.py:(\d+): error", printed)) == {"3", "4"}
