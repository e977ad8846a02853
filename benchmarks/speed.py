"""Times whole processes side by side, and prints ratios."""

import argparse
import itertools
import re
import shutil
import sys
import tempfile
from importlib.util import find_spec
from itertools import islice
from pathlib import Path

import pyarrow as pa

import rokade
from boards import board_speed
from games import input_files
from peers import text_of
from racing import PGN_EXTRACT, ROKADE, output_of, race, repeated, row, validate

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
        "two threads": validate(path, 2),
        "two runs": ["sh", "-c", '"$@" & "$@"; wait', "sh", *validate(path)],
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
        ("two threads", "validate", "one"),
    ]:
        if theirs in times:
            row(
                f"{ours}, speed against {name}",
                times[theirs] / times[ours],
                f"{times[ours]:.2f} s, {times[theirs]:.2f} s",
            )
    row("two separate runs at once, speed against one", 2 * times["validate"] / times["two runs"])
    peak = output_of(sys.executable, "-c", PEAK_MEMORY, *validate(path, 2))
    print(f"  peak memory of validate on two threads: {peak.strip()} MiB")


def kinds_of_input(path: Path, times: int, rounds: int, scratch: Path) -> None:
    """The same games, written in other ways."""
    source = text_of(path)
    bare = {"strip": ["comments", "variations", "nags"]}
    english = rokade.translate(source, **bare)
    texts = {
        "clean English": english,
        "Dutch": rokade.translate(source, "nl", **bare),
        "a clock after every move": re.sub(
            r"(?m)^(?!\[).+",
            lambda line: re.sub(r"([a-hO][1-8]?[+#]?)( |$)", r"\1 {[%clk 0:03:00]}\2", line[0]),
            english,
        ),
        "a warning in every game": re.sub(r"\n\n1\. (\S+)", r"\n\n1. \1+", english),
    }
    files = {
        name: repeated(text.encode(), times, scratch / f"{index}.pgn")
        for index, (name, text) in enumerate(texts.items())
    }
    typed = repeated(
        re.sub(r" (\d+\.)", r", \1", english[: english.rfind("\n\n[Event ", 0, 1 << 20)]).encode(),
        1,
        scratch / "typed.pgn",
    )
    measured = race(
        {name: validate(file) for name, file in {**files, "typed": typed}.items()}, rounds
    )
    for name in list(files)[1:]:
        row(f"{name}, time against clean English", measured[name] / measured["clean English"])
    plies = rokade.validate(typed).plies
    per_ply = measured["clean English"] / rokade.validate(files["clean English"]).plies
    row(
        "Lark lane, time a ply against the fast lane",
        measured["typed"] / plies / per_ply,
        f"{plies / measured['typed']:,.0f} plies/s",
    )


def other_work(path: Path, large: Path, rounds: int, scratch: Path) -> None:
    packed = scratch / "games.pgn.zst"
    with pa.CompressedOutputStream(packed, "zstd") as stream, large.open("rb") as plain:
        shutil.copyfileobj(plain, stream)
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
        "files": validate(folder, 2),
        "export files": [*export, folder],
    }
    if PGN_EXTRACT:
        commands["peer files"] = [PGN_EXTRACT, "-r", "-s", "--quiet", *folder.iterdir()]
    times = race(commands, rounds)
    row(".zst input, time against plain, two threads", times["packed"] / times["plain"])
    rows = rokade.validate(path).plies / times["moves"]
    row(
        "export --moves once over, time against export",
        times["moves"] / times["games"],
        f"{rows:,.0f} rows/s",
    )
    for name, label in [("files", "validate"), ("export files", "export")] if PGN_EXTRACT else []:
        row(
            f"{label} 10,000 one-game files, speed against pgn-extract -r",
            times["peer files"] / times[name],
            f"{times[name]:.2f} s",
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="plain PGN files")
    parser.add_argument("--times", type=int, default=20, help="how often each file is repeated")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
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
            kinds_of_input(path, arguments.times, arguments.rounds, scratch)
            other_work(path, large, arguments.rounds, scratch)


if __name__ == "__main__":
    main()
