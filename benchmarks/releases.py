"""Builds the last release from this repository's history, and races it."""

import subprocess
import sys
from functools import cache
from pathlib import Path

from racing import ROKADE, paired, repeated, row

COMMIT = "959bb41"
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

    def works(scripts: Path, name: str) -> dict[str, list[object]]:
        export = [scripts / "rokade", "export", "-q", "-j1", "-o", scratch / f"{name}.parquet"]
        moves = ["--moves", scratch / f"{name}-moves.parquet"]
        return {
            "validate": [scripts / "rokade", "validate", "-q", "-j1", large],
            "export": [*export, large],
            "export --moves, 4 times over": [*export, four, *moves],
            "read and touch san, 4 times over": [scripts / "python", "-c", READ, four],
        }

    released = works(release_scripts(), "released")
    for label, command in works(Path(ROKADE).parent, "now").items():
        row(f"{label}, time against the release", paired(command, released[label], rounds))
