"""What many tests need."""

import bz2
import gzip
import lzma
import os
import shutil
import subprocess
import sys
import warnings
import zipfile
from pathlib import Path

import pyarrow as pa

import rokade

PROJECT = Path(__file__).parent.parent
FIXTURES = PROJECT / "fixtures"
RELEASED = FIXTURES / "release-0.1"  # written by the first release
CLUB = FIXTURES / "club.pgn"
FAULTS = FIXTURES / "faults.pgn"
ROKADE = str(Path(sys.executable).with_name("rokade"))


def program(name):
    """For a test that is marked `needs_programs`. Debian keeps chess programs off the path."""
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    assert found, f"{name} is not installed"
    return found


def packed(data, suffix):
    module = {"gz": gzip, "bz2": bz2, "xz": lzma}.get(suffix)
    return module.compress(data) if module else pa.compress(data, "zstd", asbytes=True)


def zipped(members, name="games.zip"):
    with zipfile.ZipFile(name, "w") as archive:
        for member, text in members.items():
            archive.writestr(member, text)
    return name


def shell(command, **more):
    """With `rokade` on the path."""
    path = os.pathsep.join([os.path.dirname(ROKADE), os.environ["PATH"]])
    return subprocess.run(
        command, shell=True, capture_output=True, env=os.environ | {"PATH": path} | more
    )


def saved(text, name="games.pgn"):
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return name


def games_of(text, **options):
    return list(rokade.read(saved(text), **options))


def codes(game):
    return [diagnostic.code for diagnostic in game.diagnostics]


def translated(text, **options):
    with warnings.catch_warnings(action="ignore"):
        return rokade.translate(text, **options)


def movetext(text, **options):
    """Of one translated game, on one line."""
    return " ".join(translated(text, **options).split("\n\n")[1].split("\n"))


def reasons(game):
    return [fault.reason for fault in game.diagnostics]
