"""How often the main line of a printed game is found, and how the time grows with the text.

Usage: prose.py ANNOTATED.pgn ...
"""

import logging
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import chess.pgn

import rokade
from articles import LAYOUTS, article, parts_of, with_slip
from peers import python_chess_games, text_of


def annotated(paths: list[Path]) -> list[chess.pgn.Game]:
    logging.disable(logging.CRITICAL)
    games = (game for path in paths for game in python_chess_games(text_of(path)))
    return [
        game
        for game in games
        if not game.errors and "FEN" not in game.headers and all(game.mainline_moves())
        if game.end().ply() >= 10
        and sum(len(text) * (not main) for text, main in parts_of(game)) > 300
    ]


def read(text: str, path: Path) -> list[rokade.Game]:
    path.write_text(text, encoding="utf-8")
    return list(rokade.read(path, jobs=1))


def is_flagged(games: list[rokade.Game]) -> bool:
    faults = [fault for game in games for fault in game.diagnostics]
    return any(fault.severity == "error" or fault.code == "main-line-in-doubt" for fault in faults)


def accuracy(games: list[chess.pgn.Game], scratch: Path) -> None:
    print("| layout | right | of those, flagged | wrong, and not flagged | slips not reported |")
    print("|---|---|---|---|---|")
    dice = random.Random(1)
    for layout, (suffix, _) in LAYOUTS.items():
        counts: Counter[str] = Counter()
        for game in games:
            found = read(article(game, layout), scratch / f"article{suffix}")
            truth = [move.uci() for move in game.mainline_moves()]
            is_right = [(other.valid, other.uci) for other in found] == [(True, truth)]
            counts["right"] += is_right
            counts["flagged" if is_right else "silent"] += is_flagged(found) == is_right
            slipped = read(with_slip(game, layout, dice), scratch / f"slip{suffix}")
            counts["missed"] += not is_flagged(slipped)
        shares = [
            f"{counts[key] / len(games):.1%}" for key in ("right", "flagged", "silent", "missed")
        ]
        print(f"| {layout} | {' | '.join(shares)} |")


def growth(games: list[chess.pgn.Game], scratch: Path) -> None:
    print("\n| text | games | found | time for a byte, to the shortest |\n|---|---|---|---|")
    chapters: list[str] = []
    while sum(map(len, chapters)) < 50_000:
        game = games[len(chapters) % len(games)]
        chapters.append(f"Player A - Player B\n\n{article(game, 'own lines')}\n")
    paces = []
    for times in (1, 10, 100):
        path = scratch / "book.txt"
        path.write_text(book := "".join(chapters) * times, encoding="utf-8")
        # Each size reads as many bytes in all, so that none is favoured by a quiet moment.
        began = time.process_time()
        found = [sum(1 for _ in rokade.read(path, jobs=1)) for _ in range(100 // times)]
        paces.append(time.process_time() - began)
        cells = (len(chapters) * times, found[0], f"{paces[-1] / paces[0]:.2f}")
        print(f"| {len(book) // 1000} kB", *cells, sep=" | ", end=" |\n")


if __name__ == "__main__":
    wanted = annotated(list(map(Path, sys.argv[1:])))
    if not wanted:
        sys.exit("Give PGN files with annotated games.")
    print(f"{len(wanted)} games")
    with tempfile.TemporaryDirectory() as folder:
        accuracy(wanted, Path(folder))
        growth(wanted, Path(folder))
