"""The first rule: every game comes out exactly once, as a result or as a named fault."""

import itertools
import os
import random
import tempfile
from contextlib import chdir, suppress
from unittest import mock

import chess
import pyarrow.parquet as pq
from hypothesis import given, settings

import oracle
import rokade
from helpers import packed, saved, zipped

LAYOUTS = [
    '[Event "e"]\n[White "w"]\n\n{moves} 1-0\n\n',
    '[White "w"]\n[Black "b"]\n{moves}\n',
    "{moves} 0-1\n",
    "{moves}\n",
]
DAMAGE = ["{oops", "(", "x" * 300, "Ke9", "Qxh8", "}"]


class KilledError(BaseException):
    pass


def a_game(dice):
    board, moves = chess.Board(), []
    while len(moves) < 6:
        moves.append(
            dice.choice(
                [move for move in board.legal_moves if not board.gives_check(move)]
                or list(board.legal_moves)
            )
        )
        board.push(moves[-1])
    return chess.Board().variation_san(moves), board.fen()


def export_with_a_kill(inputs, kill_at):
    renames, rename = itertools.count(), os.replace

    def replace(*names):
        if next(renames) == kill_at:
            raise KilledError
        rename(*names)

    with (
        mock.patch("rokade.dataset.parts.PART_BYTES", 1),
        mock.patch("rokade.pipeline.run._MOST_IN_BUNDLE", 1),
    ):
        with mock.patch("os.replace", replace), suppress(KilledError):
            rokade.export(inputs, "out/", jobs=1)
        rokade.export(inputs, "out/", resume=True)
    return pq.read_table("out").to_pylist()


@given(oracle.SEEDS)
@settings(max_examples=120)
def test_every_game_comes_out_once(seed):
    dice = random.Random(seed)
    texts, expected = [], []
    for _ in range(3):
        games = [a_game(dice) for _ in range(4)]
        place = dice.randrange(4)
        games[place] = games[place][0].replace(" 2.", f" {dice.choice(DAMAGE)} 2."), None
        layout = dice.choice(LAYOUTS)
        texts.append(
            "".join(layout.format(moves=moves) for moves, _ in games).replace(
                "\n", dice.choice(["\n", "\r\n"])
            )
        )
        expected += [(number, fen) for number, (_, fen) in enumerate(games, 1)]
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        form = dice.choice(["pgn", "zip", "gz", "bz2", "xz", "zst"])
        if form == "zip":
            inputs = [zipped({f"{number}.pgn": text for number, text in enumerate(texts)})]
        else:
            inputs = [
                saved(text if form == "pgn" else packed(text.encode(), form), f"{number}.{form}")
                for number, text in enumerate(texts)
            ]
        rows = export_with_a_kill(inputs, dice.randrange(7))
    assert [(row["game"], row["final_fen"] if row["valid"] else None) for row in rows] == expected
    assert all(row["valid"] or row["error_code"] for row in rows)
