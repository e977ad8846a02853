import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import oracle
from helpers import CLUB, ROKADE, saved
from rokade.version import VERSION


@pytest.mark.parametrize("command", ["validate", "translate", "export", "show", "repair"])
def test_help_has_examples(command, run):
    assert f"Examples:\n    rokade {command} " in run(command, "--help").stdout


def test_version(run):
    assert run("--version").stdout == f"rokade, version {VERSION}\n"


def test_a_missing_file_costs_only_itself(run):
    result = run("translate", "missing.pgn", CLUB, "--quiet")
    assert (result.exit_code, result.stdout.count("[Event ")) == (2, 4)
    assert result.stderr == "missing.pgn: error: cannot be read (No such file or directory)\n"


def test_an_empty_file_is_a_warning(run):
    result = run("validate", saved("\n"))
    assert result.exit_code == 0 and result.stderr.startswith(
        "games.pgn: warning: no games found\n"
    )


@pytest.mark.parametrize(
    "command",
    [("translate", "-o"), ("export", "-o"), ("repair", "-o"), ("validate", "--invalid-to")],
)
def test_an_input_is_not_overwritten(command, run):
    os.link(saved("1. e4 *"), "same.pgn")
    assert run(*command, "same.pgn", "games.pgn").exit_code == 2
    assert Path("same.pgn").read_text() == "1. e4 *"


@pytest.mark.parametrize("command", ["translate", "export"])
def test_a_full_disk_leaves_the_old_file(command):
    saved("old", "out")
    result = subprocess.run(
        [
            ROKADE,
            command,
            "-q",
            "--ignore=play-after-draw",
            saved(oracle.collection(300)),
            "-o",
            "out",
        ],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (60_000, 60_000)),
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (
        2,
        "out: error: cannot be written (File too large)\n",
    )
    assert (sorted(os.listdir()), Path("out").read_text()) == (["games.pgn", "out"], "old")


def test_a_closed_pipe():
    process = subprocess.Popen(
        [ROKADE, "translate", *[CLUB] * 500], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdout.close()
    assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_nothing(number):
    process = subprocess.Popen(
        [ROKADE, "translate", "-", "-o", "out.pgn"], stdin=subprocess.PIPE, stderr=subprocess.PIPE
    )
    process.stdin.write(CLUB.read_bytes() * 2000)
    process.send_signal(number)
    assert (process.stderr.read(), process.wait(), os.listdir()) == (b"", 128 + number, [])


def test_show(run):
    lines = run("show", CLUB, "--game", 3, "--ply", 8).stdout.splitlines()
    assert lines[:2] == ["game 3: Speler B - Speler C, 0-1", "after 4... Lb4+ (ply 8 of 22)"]
    assert lines[-8:] == [
        "FEN: rnbqk1nr/ppp2ppp/8/4P3/1bPp4/4P3/PP3PPP/RNBQKBNR w KQkq - 1 5",
        "Material: White 39, Black 38",
        "Status: White to move, in check",
        "Occurred: once",
        "Towards fifty moves: 1 of 100 half-moves",
        "Draw claims: none",
        "White can still mate",
        "Black can still mate",
    ]
    assert [run("show", CLUB, *wrong).exit_code for wrong in (["--game=5"], ["--ply=14"])] == [2, 2]


def test_pyarrow_is_not_imported_without_need():
    script = "import sys, rokade; rokade.translate('e4'); sys.exit('pyarrow' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


@pytest.mark.parametrize("command", ["validate", "select", "translate"])
def test_a_command_imports_only_what_it_uses(command):
    script = "import atexit, sys, rokade_cli.main as cli; atexit.register(lambda: print(*sys.modules)); cli.main()"
    done = subprocess.run([sys.executable, "-c", script, command, CLUB], capture_output=True)
    loaded = {*done.stdout.decode().split()}
    assert "rokade.replay" in loaded
    assert not loaded & {
        "pyarrow",
        "fsspec",
        "urllib3",
        "rokade.objects",
        "rokade.repairs",
        "rokade.collection",
    }


WARNED = '1. e4 e5+ *\n\n[Result "0-1"]\n\n1. d4 1-0\n\n1. Ke2 *\n'
WRITERS = ["translate", "select", "merge", "tree", "export --format csv"]


@pytest.mark.parametrize("command", WRITERS)
def test_only_warnings_that_bear_on_the_output_are_printed(run, command):
    *lines, last = run(*command.split(), saved(WARNED)).stderr.splitlines()
    assert [line.split(": ")[1] for line in lines] == [
        "warning[result-contradicts-tag]",
        "error[illegal-move]",
    ]
    assert last.endswith("; 1 warning not shown (validate lists it)")


def test_a_false_mate_is_printed_since_the_result_rests_on_it(run):
    result = run("translate", saved("1. e4 e5 2. Dh5 mat"))
    assert '[Result "1-0"]' in result.stdout and "warning[check-mark]" in result.stderr


@pytest.mark.parametrize("command", WRITERS)
def test_quiet_prints_errors_alone(run, command):
    lines = run(
        *command.split(), "--quiet", saved(WARNED), saved("", "empty.pgn")
    ).stderr.splitlines()
    assert [line.split(": ")[1] for line in lines] == ["error[illegal-move]"]
