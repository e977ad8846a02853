"""Times `validate` against python-chess, on seeded random games of each variant."""

import random
import tempfile
import time
from pathlib import Path

import chess.pgn
import chess.variant

from racing import race, repeated, row, validate
from rokade.engine.variants.names import VARIANT_NAMES

TIMES = 300


def random_game(name: str, dice: random.Random) -> str:
    board = chess.variant.find_variant(name)()
    while board.ply() < 80 and not board.is_game_over():
        board.push(dice.choice(list(board.legal_moves)))
    return f"{chess.pgn.Game.from_board(board)}\n\n"


def main() -> None:
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder:
        for name in VARIANT_NAMES[1:]:
            text = "".join(random_game(name, dice) for _ in range(200)).encode()
            small, large = (
                repeated(text, times, Path(folder, f"{times}.pgn")) for times in (1, TIMES)
            )
            began = time.perf_counter()
            with small.open() as file:
                while chess.pgn.read_game(file):
                    pass
            theirs = TIMES * (time.perf_counter() - began)
            row(
                f"{name}, speed against python-chess",
                theirs / race({"ours": validate(large)}, 3)["ours"],
            )


if __name__ == "__main__":
    main()
