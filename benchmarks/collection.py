"""Times select, tree and merge against validate and pgn-extract, and scores the merging."""

import argparse
import random
import re
import tempfile
import warnings
from pathlib import Path

import rokade
from racing import PGN_EXTRACT, ROKADE, race, repeated, row, validate

ISOLATED_PAWN = "Pd4 !Pc1-8 !Pe1-8"
# pgn-extract cannot say that a file has no pawn, so it gets the nearest pattern that it has.
FEN_PATTERN = 'FENPattern "*/*/*/*/??[^P]P[^P]???/??[^P]?[^P]???/??[^P]?[^P]???/*"\n'


def respelled(game: rokade.Game, dice: random.Random) -> str:
    """Gives a copy in Dutch, with other names and a vaguer date, and perhaps cut or annotated."""
    for side in ("White", "Black"):
        surname, _, given = (part.strip() for part in game.tags.get(side, "?").partition(","))
        game.tags[side] = dice.choice([f"{surname},{given[:1]}", f"{given} {surname}"]).strip(" ,")
    if dice.random() < 0.5:
        game.tags["Date"] = re.sub(r"\.\d\d", ".??", game.tags.get("Date", "?"))
    if game.plies > 30 and dice.random() < 0.3:
        game.remove(game.moves[-dice.randint(1, 10)])
    if game.plies > 30 and dice.random() < 0.2:
        dice.choice(game.moves).comments.append("Een aantekening.")
    return game.pgn("nl")


def score_merging(path: Path, scratch: Path) -> None:
    """Each game and its copy carry one number, so a wrong join shows as a conflict of numbers."""
    dice, originals, copies = random.Random(1), scratch / "own.pgn", scratch / "copies.pgn"
    numbered = scratch / "numbered.pgn"
    rokade.merge(path, originals, limit=10_000)
    count = 0
    with numbered.open("w") as first, copies.open("w") as second:
        for count, game in enumerate((game for game in rokade.read(originals) if game.valid), 1):
            game.tags["Serial"] = f"n{count}n"
            first.write(game.pgn())
            second.write(respelled(game, dice))
    with warnings.catch_warnings(record=True, action="always") as said:
        joined = rokade.merge([numbered, copies], scratch / "all.pgn").duplicates
    wrong = sum("differ in Serial" in str(warning.message) for warning in said)
    row(
        f"copies joined, of {count}",
        100 * (joined - wrong) / count,
        f"{wrong} wrongly",
        "%",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="a plain PGN file")
    parser.add_argument("--times", type=int, default=20, help="how often it is repeated")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        score_merging(arguments.file, scratch)
        large = repeated(arguments.file.read_bytes(), arguments.times, scratch / "large.pgn")
        (scratch / "pattern").write_text(FEN_PATTERN)
        alone = [large, "-q", "--jobs", 1]
        ours = {
            "validate": validate(large),
            "pattern": [ROKADE, "select", *alone, "--pattern", ISOLATED_PAWN],
            "tree": [ROKADE, "tree", *alone],
            "merge": [ROKADE, "merge", *alone],
            "player": [ROKADE, "select", *alone, "--player", "Nobody Atall"],
            "grep": ["sh", "-c", f"grep -c '^.Event ' {large} | cat"],
        }
        times = race(ours, arguments.rounds)
        row("select --pattern, time against validate", times["pattern"] / times["validate"])
        row("tree, time against validate", times["tree"] / times["validate"])
        row(
            "select --player that keeps nothing, time against grep -c",
            times["player"] / times["grep"],
        )
        if PGN_EXTRACT:
            peer = [PGN_EXTRACT, "-s", "--quiet"]
            theirs = race(
                {
                    "pattern": [*peer, "-t", scratch / "pattern", large],
                    "merge": [*peer, "-D", large],
                },
                1,
            )
            for name, label in (("pattern", "select --pattern"), ("merge", "merge")):
                row(f"{label}, speed against pgn-extract", theirs[name] / times[name])


if __name__ == "__main__":
    main()
