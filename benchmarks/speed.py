"""Times whole processes side by side, and prints ratios."""

import itertools
import re
import sys
import tempfile
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import rokade
from boards import board_speed
from cliffs import cliffs
from games import input_files, timing_arguments
from racing import PGN_EXTRACT, ROKADE, output_of, paired, race, repeated, row, validate
from releases import against_release
from serial import in_frames, serial_shares
from training import as_lichess_table, training_speed

PEERS = {"python-chess": "chess", "rust-binding": "rust_pgn_reader_python_binding"}
PEAK_MEMORY = """
import os, subprocess, sys
child = subprocess.Popen(sys.argv[1:], stdout=subprocess.DEVNULL)
print(os.wait4(child.pid, 0)[2].ru_maxrss // (1024 ** (2 if sys.platform == "darwin" else 1)))
"""


def check_same_games(path: Path, peers: list[str]) -> None:
    summary = rokade.validate(path)
    seen = {
        peer: tuple(
            map(
                int,
                output_of(sys.executable, Path(__file__).with_name("peers.py"), peer, path).split(),
            )
        )
        for peer in peers
    }
    if PGN_EXTRACT:
        counts = re.findall(
            r'\[PlyCount "(\d+)"', output_of(PGN_EXTRACT, "-s", "--quiet", "--plycount", path)
        )
        seen["pgn-extract"] = len(counts), sum(map(int, counts))
    for peer, counts in seen.items():
        if counts != (summary.games, summary.plies):
            sys.exit(f"{peer} saw {counts} games and plies, Rokade {summary.games, summary.plies}")
    print(f"  {summary.games:,} games and {summary.plies:,} plies, agreed by {', '.join(seen)}")


def against_peers(path: Path, peers: list[str], rounds: int, scratch: Path) -> None:
    commands: dict[str, list[object]] = {
        "validate": validate(path),
        "translate": [ROKADE, "translate", "-q", "--jobs", 1, "--to", "nl", path],
        "export": [ROKADE, "export", "-q", "--jobs", 1, path, "-o", scratch / "games.parquet"],
        # With its output thrown away, grep would stop at the first match.
        "grep": ["sh", "-c", 'grep -c "^.Event " "$0" | cat', path],
    }
    if PGN_EXTRACT:
        commands["check"] = [PGN_EXTRACT, "-r", "-s", "--quiet", path]
        commands["write"] = [PGN_EXTRACT, "-s", "--quiet", "-WsanOPLTDK", path]
    times = race(commands, rounds)
    times |= race(
        {
            peer: [sys.executable, Path(__file__).with_name("peers.py"), peer, path]
            for peer in peers
        },
        1,
    )
    for ours, theirs, name in [
        ("validate", "check", "pgn-extract -r"),
        ("translate", "write", "pgn-extract -WsanOPLTDK"),
        ("export", "check", "pgn-extract -r"),
        *(("validate", peer, peer) for peer in peers),
        ("validate", "grep", "grep -c"),
    ]:
        if theirs in times:
            row(
                f"{ours}, speed against {name}",
                times[theirs] / times[ours],
                f"{times[ours]:.2f} s, {times[theirs]:.2f} s",
            )
    peak = output_of(sys.executable, "-c", PEAK_MEMORY, *validate(path, 2))
    print(f"  peak memory of validate on two threads: {peak.strip()} MiB")


def other_work(path: Path, large: Path, rounds: int, scratch: Path) -> None:
    packed = in_frames(large, scratch / "games.pgn.zst")
    games = re.split(rb"\n(?=\[Event )", path.read_bytes())
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for number, game in enumerate(islice(itertools.cycle(games), 10_000)):
        (folder / f"{number}.pgn").write_bytes(game + b"\n")
    export = [ROKADE, "export", "-q", "-o", scratch / "games.parquet"]
    commands: dict[str, list[object]] = {
        "plain": validate(large, 2),
        "packed": validate(packed, 2),
        "games": [*export, path],
        "moves": [*export, path, "--moves", scratch / "moves.parquet"],
    }
    times = race(commands, rounds)
    row(".zst input, time against plain, two threads", times["packed"] / times["plain"])
    rokade.export(large, exported := scratch / "own.parquet")
    row("Rokade's own table, time against PGN", paired(validate(exported), validate(large), 1))
    for label, text in [("once over", path), ("repeated", large)]:
        table = as_lichess_table(text, scratch / "table.parquet")
        ratio = paired(validate(table), validate(text), rounds)
        row(f"a Parquet table {label}, time against PGN", ratio)
    row("training rows, speed against python-chess", training_speed(path, rounds))
    rows = rokade.validate(path).plies / times["moves"]
    row(
        "export --moves once over, time against export",
        times["moves"] / times["games"],
        f"{rows:,.0f} rows/s",
    )
    peer = [PGN_EXTRACT, "-r", "-s", "--quiet", *folder.iterdir()]
    for command in [validate(folder), [*export, folder]] if PGN_EXTRACT else []:
        ratio = paired(peer, command, 3 * rounds)
        row(f"{command[1]} 10,000 one-game files, speed against pgn-extract -r", ratio)


def main() -> None:
    arguments = timing_arguments(__doc__, rounds=3)
    peers = [peer for peer, module in PEERS.items() if find_spec(module)]
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        files = input_files(arguments.files, scratch)
        small = repeated(b"1. e4 e5 2. Pf3 Pc6 3. Lb5 *", 1, scratch / "small.pgn")
        times = race(
            {"ours": validate(small), "import": [sys.executable, "-c", "import click, lark"]}, 20
        )
        row(
            "one small game, time against importing click and lark", times["ours"] / times["import"]
        )
        for path in files:
            print(f"{path.name}, once over ({path.stat().st_size / 1e6:.0f} MB)")
            check_same_games(path, peers)
            against_peers(path, peers, arguments.rounds, scratch)
            row(
                "Board.push and legal_moves, speed against python-chess",
                board_speed(path, arguments.rounds),
            )
            large = repeated(path.read_bytes(), arguments.times, scratch / "large.pgn")
            print(
                f"{path.name}, {arguments.times} times over ({large.stat().st_size / 1e6:.0f} MB)"
            )
            against_peers(large, [], arguments.rounds, scratch)
            against_release(path, large, arguments.rounds, scratch)
            serial_shares(large, scratch)
            cliffs(path, arguments.rounds, scratch)
            other_work(path, large, arguments.rounds, scratch)


if __name__ == "__main__":
    main()
