"""Commands that are compared take turns, and each keeps its best time: noise only ever adds."""

import itertools
import math
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

ROKADE = str(Path(sys.executable).with_name("rokade"))
PGN_EXTRACT = shutil.which("pgn-extract", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")


def race(commands: dict[str, list[object]], rounds: int) -> dict[str, float]:
    best = dict.fromkeys(commands, math.inf)
    for _, (name, command) in itertools.product(range(rounds), commands.items()):
        began = time.perf_counter()
        done = subprocess.run(
            list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        best[name] = min(best[name], time.perf_counter() - began)
        # Status 1 stands for an invalid game, but for a crash as well.
        if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
            sys.exit(f"{name} failed: {done.stderr.decode(errors='replace')}")
    return best


def output_of(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), capture_output=True, text=True, errors="replace"
    ).stdout


def row(label: str, ratio: float, note: str = "", unit: str = "×") -> None:
    print(f"  {label:<62}{ratio:7.2f}{unit}  {note}", flush=True)


def validate(path: Path, jobs: int = 1) -> list[object]:
    return [ROKADE, "validate", "-q", "--jobs", jobs, path]


def repeated(text: bytes, times: int, path: Path) -> Path:
    with path.open("wb") as file:
        file.writelines([text.rstrip() + b"\n\n"] * times)
    return path
