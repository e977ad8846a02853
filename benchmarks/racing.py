"""Times commands against each other."""

import itertools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROKADE = str(Path(sys.executable).with_name("rokade"))
PGN_EXTRACT = shutil.which("pgn-extract", path=f"{os.environ['PATH']}{os.pathsep}/usr/games")


def race(commands: dict[str, list[object]], rounds: int) -> dict[str, float]:
    """They take turns, and each gets the median of its times."""
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _, (name, command) in itertools.product(range(rounds), commands.items()):
        began = time.perf_counter()
        done = subprocess.run(
            list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        times[name].append(time.perf_counter() - began)
        check(name, done.returncode, done.stderr)
    return {name: statistics.median(seconds) for name, seconds in times.items()}


def check(name: object, status: int, errors: bytes) -> None:
    # Status 1 stands for an invalid game, but for a crash as well.
    if status not in (0, 1) or b"Traceback" in errors:
        sys.exit(f"{name} failed: {errors.decode(errors='replace')}")


def paired(first: list[object], second: list[object], rounds: int) -> float:
    """The first's processor time over the second's, for ratios so near 1 that noise would decide.

    Both run at once on one core, so whatever else slows the machine slows them alike.
    """
    pin = ["taskset", "-c", max(os.sched_getaffinity(0))] if shutil.which("taskset") else []
    ratios = []
    for _ in range(rounds):
        with tempfile.TemporaryFile() as errors:
            runs = [
                subprocess.Popen(
                    list(map(str, pin + command)), stdout=subprocess.DEVNULL, stderr=errors
                )
                for command in (first, second)
            ]
            times = []
            for run in runs:
                _, status, usage = os.wait4(run.pid, 0)
                run.returncode = os.waitstatus_to_exitcode(status)
                times.append(usage.ru_utime + usage.ru_stime)
            errors.seek(0)
            said = errors.read()
        for run, command in zip(runs, (first, second), strict=True):
            check(command[0], run.returncode, said)
        ratios.append(times[0] / times[1])
    return statistics.median(ratios)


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
