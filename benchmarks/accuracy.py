"""Counts the games on which Rokade and python-chess differ in moves, final position or ending."""

import argparse
import io
import re
import tempfile
from itertools import zip_longest
from pathlib import Path

import chess.pgn

import rokade
from games import input_files
from oracle import facts


def compare(path: Path) -> None:
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    # python-chess takes two blank lines after the tags for the end of a game.
    stream = io.StringIO(re.sub("\n\n+", "\n\n", text))
    peer = map(facts, iter(lambda: chess.pgn.read_game(stream), None))
    ours = ((game.san, game.uci, game.final_fen, game.ending) for game in rokade.read(path))
    same = [one == other for one, other in zip_longest(ours, peer)]
    different = [number for number, equal in enumerate(same, 1) if not equal]
    print(f"{path.name}: {len(same):,} games, {len(different):,} differ", *different[:10])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="plain PGN files")
    with tempfile.TemporaryDirectory() as folder:
        for path in input_files(parser.parse_args().files, Path(folder)):
            compare(path)


if __name__ == "__main__":
    main()
