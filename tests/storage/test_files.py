import os
from pathlib import Path

import pytest

import rokade
from helpers import CLUB, saved, shell


def test_standard_output_by_name_is_added_to():
    saved("1. d4 *\n\n", "all.pgn")
    assert shell(f"rokade translate {CLUB} -o /dev/stdout >> all.pgn").returncode == 0
    assert rokade.validate("all.pgn").valid == 5


@pytest.mark.parametrize(
    "command",
    ["translate d > d/out.pgn", "translate d/a.pgn >> d/a.pgn", "translate - < d/a.pgn >> d/a.pgn"],
)
def test_no_command_reads_its_own_output(command):
    os.mkdir("d")
    saved("1. e4 *\n", "d/a.pgn")
    result = shell(f"rokade {command}")
    assert (result.returncode, b"also an input" in result.stderr) == (2, True)
    assert Path("d/a.pgn").read_text() == "1. e4 *\n"


@pytest.mark.parametrize(
    "command", [("translate", "-o"), ("repair", "-o"), ("export", "-o"), ("validate", "--valid-to")]
)
@pytest.mark.parametrize("source", ["empty.pgn", "missing.pgn"])
def test_an_output_is_kept_when_there_are_no_games(command, source, run):
    saved("", "empty.pgn")
    run(*command, saved("precious", "out"), source)
    assert Path("out").read_text() == "precious"


@pytest.mark.parametrize("suffix", ["zst", "gz", "bz2", "xz"])
@pytest.mark.parametrize(
    "command", [("translate", "-o"), ("repair", "-o"), ("validate", "--valid-to")]
)
def test_an_output_is_compressed_by_its_suffix(command, suffix, run):
    run(*command, f"out.pgn.{suffix}", CLUB)
    assert rokade.validate(f"out.pgn.{suffix}").valid == 4


def test_export_refuses_the_name_of_another_format(run):
    result = run("export", CLUB, "-o", "out.pgn")
    assert (result.exit_code, "would hold Parquet" in result.stderr, os.listdir()) == (2, True, [])


@pytest.mark.parametrize("command", ["validate - <&-", f"translate {CLUB} >&-", f"show {CLUB} >&-"])
def test_a_closed_standard_stream(command):
    result = shell(f"rokade {command}")
    assert (result.returncode, result.stderr.count(b"\n"), b"closed" in result.stderr) == (
        2,
        1,
        True,
    )


def test_show_writes_utf8_whatever_the_pipe_says():
    saved('[White "Dvořák"]\n1. e4 *')
    assert "Dvořák" in shell("rokade show games.pgn", PYTHONIOENCODING="cp1252").stdout.decode()
