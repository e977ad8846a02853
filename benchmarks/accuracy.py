"""Counts the games on which Rokade and python-chess differ in moves, final position or ending."""

import argparse
import tempfile
from itertools import zip_longest
from pathlib import Path

import rokade
from games import input_files
from oracle import fields
from peers import python_chess_games, text_of


def compare(path: Path) -> None:
    peer = map(fields, python_chess_games(text_of(path)))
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
