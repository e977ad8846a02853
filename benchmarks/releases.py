"""Builds the first release from this repository's history, and races it."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from racing import ROKADE, race, repeated, row

COMMIT = "06619f6"
PROJECT = Path(__file__).parents[1]
READ = "import sys, rokade\nfor game in rokade.read(sys.argv[1], jobs=1): game.san"


@cache
def release_scripts() -> Path:
    folder = PROJECT / "build" / f"release-{COMMIT}"
    scripts = folder / ".venv" / "bin"
    if not (scripts / "rokade").exists():
        folder.mkdir(parents=True, exist_ok=True)
        files = subprocess.check_output(["git", "-C", PROJECT, "archive", COMMIT])
        subprocess.run(["tar", "-x", "-C", folder], input=files, check=True)
        subprocess.run(["make", "-C", folder, "build", f"PYTHON={sys.executable}"], check=True)
        # pyarrow imports NumPy wherever it finds it, so both sides must have it.
        subprocess.run([scripts / "pip", "install", "--quiet", "numpy"], check=True)
    return scripts


def against_release(path: Path, large: Path, rounds: int, scratch: Path) -> None:
    four = repeated(path.read_bytes(), 4, scratch / "four.pgn")
    export = ["rokade", "export", "-q", "-j1", "-o", scratch / "games.parquet"]
    works = {
        "validate": ["rokade", "validate", "-q", "-j1", large],
        "export, 4 times over": [*export, four],
        "export --moves, once over": [*export, path, "--moves", scratch / "moves.parquet"],
        "read and touch san, 4 times over": ["python", "-c", READ, four],
    }
    for label, (program, *arguments) in works.items():
        folders = {"now": Path(ROKADE).parent, "release": release_scripts()}
        # These ratios are near 1, where noise counts most.
        times = race(
            {name: [own / program, *arguments] for name, own in folders.items()}, 2 * rounds
        )
        row(
            f"{label}, speed against the release",
            times["release"] / times["now"],
            f"{times['now']:.2f} s",
        )
