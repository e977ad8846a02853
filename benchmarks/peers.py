"""Replays a file with a Python peer, and prints how many games and plies it saw."""

import io
import re
import sys
from pathlib import Path


def python_chess(text: str) -> tuple[int, int]:
    import chess.pgn

    # It takes two blank lines after the tags for the end of a game.
    stream = io.StringIO(re.sub("\n\n+", "\n\n", text))
    plies = [
        sum(1 for _ in game.mainline_moves())
        for game in iter(lambda: chess.pgn.read_game(stream), None)
    ]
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
    print(*peer(Path(sys.argv[2]).read_text(encoding="utf-8-sig", errors="replace")))
