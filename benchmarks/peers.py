"""Replays a file with a Python peer, and prints how many games and plies it saw."""

import io
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def text_of(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def python_chess_games(text: str) -> Iterator[Any]:
    import chess.pgn

    # It takes two blank lines after the tags for the end of a game.
    stream = io.StringIO(re.sub("\n\n+", "\n\n", text))
    return iter(lambda: chess.pgn.read_game(stream), None)


def python_chess(text: str) -> tuple[int, int]:
    plies = [sum(1 for _ in game.mainline_moves()) for game in python_chess_games(text)]
    return len(plies), sum(plies)


def rust_binding(text: str) -> tuple[int, int]:
    from rust_pgn_reader_python_binding import parse_games_from_strings

    games = re.split(r'\n(?=\[Event ")', text)
    counts = []
    for start in range(0, len(games), 2000):
        part = parse_games_from_strings(games[start : start + 2000], num_threads=1)
        counts.append((part.num_games, part.num_moves))
    return sum(games for games, _ in counts), sum(plies for _, plies in counts)


if __name__ == "__main__":
    peer = {"python-chess": python_chess, "rust-binding": rust_binding}[sys.argv[1]]
    print(*peer(text_of(Path(sys.argv[2]))))
