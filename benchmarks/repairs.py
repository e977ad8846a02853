"""Miswrites real games, and counts how often `rokade repair` finds the game that was played."""

import argparse
import json
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import rokade
from games import input_files

ROKADE = str(Path(sys.executable).with_name("rokade"))
KINDS = ("abcdefgh", "12345678", "KQRBN")


def change_a_character(moves: list[str], dice: random.Random) -> None:
    """A file, a rank or a piece letter becomes another of its kind."""
    places = [
        (ply, index, kind)
        for ply, move in enumerate(moves)
        for index, character in enumerate(move)
        for kind in KINDS
        if character in kind
    ]
    ply, index, kind = dice.choice(places)
    other = dice.choice(kind.replace(moves[ply][index], ""))
    moves[ply] = moves[ply][:index] + other + moves[ply][index + 1 :]


def leave_out_a_move(moves: list[str], dice: random.Random) -> None:
    moves[dice.randrange(len(moves) - 1)] = ""


SLIPS = {
    "one character": [change_a_character],
    "two characters": [change_a_character] * 2,
    "a left-out move": [leave_out_a_move],
}


def written(moves: list[str]) -> str:
    numbered = (
        f"{ply // 2 + 1}. {move}" if ply % 2 == 0 else move for ply, move in enumerate(moves)
    )
    return f'[Event "?"]\n\n{" ".join(numbered)} *\n\n'


def miswritten(game: rokade.Game, slips: list[Callable[..., None]], dice: random.Random) -> str:
    """Each slip is one that would make the game illegal by itself."""
    moves = list(game.san)
    for slip in slips:
        while True:
            alone = list(game.san)
            slip(alone, dice)
            ply = next(ply for ply, move in enumerate(alone) if move != game.san[ply])
            if moves[ply] == game.san[ply] and not rokade.parse(written(alone)).valid:
                moves[ply] = alone[ply]
                break
    return written(moves)


def measure(name: str, games: list[rokade.Game], scratch: Path) -> None:
    dice = random.Random(name)
    slips, repaired = scratch / "slips.pgn", scratch / "repaired.pgn"
    slips.write_text("".join(miswritten(game, SLIPS[name], dice) for game in games))
    began = time.perf_counter()
    command = [ROKADE, "repair", "-q", "--jobs", "1", "--format", "jsonl", slips, "-o", repaired]
    lines = subprocess.run(command, capture_output=True).stdout.splitlines()
    seconds = time.perf_counter() - began
    counts: Counter[str] = Counter()
    results = list(rokade.read(repaired))
    for case in map(json.loads, lines):
        truth, result = games[case["game"] - 1].uci, results[case["game"] - 1]
        found = [proposal["moves_uci"] for proposal in case["proposals"]]
        counts["first"] += found[:1] == [truth]
        counts["in top three"] += truth in found
        counts["applied"] += bool(result.valid)
        counts["applied wrongly"] += bool(result.valid) and result.uci != truth
    shares = ", ".join(f"{label} {count / len(lines):.1%}" for label, count in counts.items())
    print(f"{name} ({len(lines):,} games): {shares}; {1000 * seconds / len(lines):.1f} ms a game")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        files = input_files(arguments.files, Path(folder))
        usable = [
            game
            for game in rokade.read(files, min_plies=10)
            if game.valid and "FEN" not in game.tags
        ]
        games = random.Random(arguments.seed).sample(usable, min(arguments.games, len(usable)))
        for name in SLIPS:
            measure(name, games, Path(folder))


if __name__ == "__main__":
    main()
