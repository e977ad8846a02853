"""Times filters that keep nothing against the least that reading the same file takes."""

import shutil
import statistics
import subprocess
import sys
import time
from pathlib import Path

import rokade
from games import timing_arguments, with_large_copies
from racing import ROKADE, race, row
from serial import in_frames

NOBODY = "Niemand, Zo"
COUNT = """
import duckdb, sys
query = "select count(*) from read_parquet(?) where white = ? or black = ?"
duckdb.connect(config={"threads": 2}).execute(query, [*sys.argv[1:], sys.argv[2]]).fetchall()
"""


def select(path: Path, jobs: int, *wanted: object) -> list[object]:
    return [ROKADE, "select", "-q", "--jobs", jobs, *(wanted or ("--player", NOBODY)), path]


def filters(large: Path, rounds: int, scratch: Path) -> None:
    rokade.export(large, table := scratch / "games.parquet")
    packed = in_frames(large, scratch / "games.pgn.zst")
    commands: dict[str, list[object]] = {
        "--player": select(large, 1),
        "--min-elo": select(large, 1, "--min-elo", 4000),
        # With its output thrown away, grep would stop at the first match.
        "grep -c": ["sh", "-c", 'grep -c "^.Event " "$0" | cat', large],
        "--player on Parquet": select(table, 1),
        "DuckDB": [sys.executable, "-c", COUNT, table, NOBODY],
    }
    pairs = [("--player", "grep -c"), ("--min-elo", "grep -c"), ("--player on Parquet", "DuckDB")]
    if shutil.which("zstd"):
        subprocess.run(["zstd", "-qf", large, "-o", whole := scratch / "whole.pgn.zst"], check=True)
        for shape, path in [("in frames", packed), ("of one frame", whole)]:
            pairs.append((f"--player on .zst {shape}", f"zstd -dc {shape}"))
            commands |= zip(pairs[-1], [select(path, 2), ["zstd", "-dc", path]], strict=True)
    times = race(commands, rounds)
    for ours, theirs in pairs:
        note = f"{times[ours]:.2f} s, {times[theirs]:.2f} s"
        row(f"select {ours}, time against {theirs}", times[ours] / times[theirs], note)


def retagging(path: Path, scratch: Path) -> None:
    unchanged, changed = (list(rokade.read(path, limit=5000)) for _ in range(2))
    for game in changed:
        game.tags["Event"] = "Clubkampioenschap"

    def seconds(games: list[rokade.Game]) -> float:
        began = time.perf_counter()
        rokade.write(games, scratch / "written.pgn")
        return time.perf_counter() - began

    ratio = statistics.median(seconds(changed) / seconds(unchanged) for _ in range(5))
    row("write after changing one tag, time against unchanged", ratio)


def main() -> None:
    arguments = timing_arguments(__doc__, rounds=5)
    for path, large, scratch in with_large_copies(arguments):
        filters(large, arguments.rounds, scratch)
        retagging(path, scratch)


if __name__ == "__main__":
    main()
