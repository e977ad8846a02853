import os
import pty
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest

from helpers import CLUB, FAULTS, ROKADE, saved
from rokade.reports.page import MOST_FAULTS_SHOWN

HOSTILE = "1. e4 <script>\x1b[2J%0A::x e5"


def on_terminal(*args, **environment):
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [ROKADE, *map(str, args)],
        stdout=theirs,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"} | environment,
    )
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(ours, 1 << 16):
            shown += chunk
    process.wait()
    os.close(ours)
    return shown.decode()


def test_one_line_each_in_a_pipe(run):
    lines = run("validate", FAULTS).stdout.splitlines()
    assert len(lines) == 4
    assert (
        lines[3]
        == f"{FAULTS}:17:7: warning[check-mark]: 1... e5+: marked as check, but it gives none"
    )


def test_terminal_shows_line_board_and_suggestion():
    plain = on_terminal("validate", FAULTS, NO_COLOR="1")
    assert "\x1b" not in plain
    for part in ("4. d4 Pxd4 5.", " ^^^^ game 1", "6  .  . [n] p", "did you mean exd4?"):
        assert part in plain
    assert "\x1b[31m" in on_terminal("validate", FAULTS)


@pytest.mark.parametrize(
    "command", [["validate"], ["translate", "--keep-layout"], ["repair"], ["show"]]
)
def test_no_escape_reaches_the_terminal(command):
    shown = on_terminal(*command, saved(HOSTILE, "a\x1b[2J.pgn"), NO_COLOR="1")
    assert "\\x1b" in shown and "\x1b" not in shown


def test_github_annotations(run):
    output = run("validate", "--format", "github", saved("1. e4 e%0A5", "a,b.pgn")).stdout
    assert output.startswith("::error file=a%2Cb.pgn,line=1,col=7,title=unreadable::1... e%250A5: ")


def test_page_holds_text_as_text_and_is_capped(run):
    page = run("validate", "--format", "html", saved(f"{HOSTILE} *\n\n" * 500)).stdout
    assert "<script" not in page and "&lt;script&gt;" in page
    assert page.count("<svg") == MOST_FAULTS_SHOWN
    assert "300 more are not shown" in page


def test_sorting_copies_each_game(run):
    run("validate", CLUB, FAULTS, "--valid-to", "good.pgn", "--invalid-to", "bad.pgn")
    bad, _, good = FAULTS.read_bytes().partition(b'[Event "Geen schaak"]')
    assert Path("bad.pgn").read_bytes() == bad
    assert Path("good.pgn").read_bytes() == CLUB.read_bytes() + _ + good + b"\n"
