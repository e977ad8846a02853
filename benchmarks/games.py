"""Seeded games to measure on, for when no files are given."""

import argparse
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

import chess.pgn

from racing import repeated


def generated(count: int, seed: int = 1) -> str:
    """Random legal moves, so more kinds of spelling than people use, and no openings."""
    dice = random.Random(seed)
    games = []
    for number in range(count):
        board = chess.Board()
        for _ in range(dice.randrange(40, 120)):
            if not board.is_game_over():
                board.push(dice.choice(list(board.legal_moves)))
        game = chess.pgn.Game.from_board(board)
        game.headers.update(Event="Generated", Round=str(number), Date="2025.01.01")
        games.append(f"{game}\n\n")
    return "".join(games)


def input_files(paths: list[Path], scratch: Path) -> list[Path]:
    if paths:
        print(f"Input: {', '.join(path.name for path in paths)}")
        return paths
    print("Input: 2,000 seeded random games. Give PGN files to measure on real ones.")
    (scratch / "generated.pgn").write_text(generated(2000), encoding="utf-8")
    return [scratch / "generated.pgn"]


def timing_arguments(description: str | None, rounds: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("files", nargs="*", type=Path, help="plain PGN files")
    parser.add_argument("--times", type=int, default=20, help="how often each file is repeated")
    parser.add_argument("--rounds", type=int, default=rounds)
    return parser.parse_args()


def with_large_copies(arguments: argparse.Namespace) -> Iterator[tuple[Path, Path, Path]]:
    """Names each input, and gives it with a copy that is repeated and a folder to work in."""
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for path in input_files(arguments.files, scratch):
            print(path.name)
            yield path, repeated(path.read_bytes(), arguments.times, scratch / "large.pgn"), scratch
