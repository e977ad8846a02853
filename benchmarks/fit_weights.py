"""Fits the weights of the search on generated reports, and writes them into its data file.

Usage: fit_weights.py GAMES.pgn ...

The search lists readings of each report, with the weights so far and with noise on them. The
weights are those under which the true readings are likeliest among these, with a slight pull
towards 0. Games that have notes are printed with them. Only every second game is used, so that the
others stay unseen. The share that it prints as read right is of the reports that it fits on.
"""

import random
import re
import sys
from pathlib import Path

import chess.pgn
import numpy as np

from peers import python_chess_games, text_of
from reports import Report, report_of
from rokade.game.document import Document, Piece
from rokade.game.model.block import block_of
from rokade.notation.san import uci_names
from rokade.text.positions import positions_in
from rokade.text.search.beam import WEIGHTS, WEIGHTS_FILE, Search
from rokade.text.search.beginnings import Beginnings
from rokade.text.search.clues import Clue
from rokade.text.search.mentions import Mentions
from rokade.text.segments import Segments

CLUE_NAMES = [clue.name.lower() for clue in Clue]
REPORTS, ROUNDS = 6000, 3
PULL = 0.5  # against the sum of squares
WIDE_MARGIN = 7.0  # within which rivals are listed
MOST_FOR_ORDER = WEIGHTS["margin"] - 0.25  # which of two moves comes first must settle no doubt
Pool = dict[bytes, float]  # the counts of each reading's clues, and what that reading would cost
WRONG, LOSES_SOMETHING = 0.5, 2.0  # by so much the true reading should win


def mentions_of(report: Report) -> Mentions:
    pieces = [Piece(start, frozenset([style] if style else [])) for start, style in report.styles]
    block = block_of(report.text.encode(), document=Document(pieces))
    segments = Segments(block.text, 0, block.size, positions_in(block.text, 0, block.size))
    return Mentions(block, segments, 0)


def steps_of(path) -> list:
    steps = []
    while path.games:
        steps.append(path)
        path = path.parent
    return steps[::-1]


def readings(mentions: Mentions, weights: dict) -> list[tuple[list, list[int]]]:
    """The best one and each that differs from it in one place, as their steps and their clues."""
    ended = [paths for _, paths in Search(Beginnings(mentions, None), weights).games(0)][-1:]
    found = [([], [])]
    for path in ended[0] if ended else ():
        found.append((steps_of(path), [path.ending, *(step.clues for step in steps_of(path))]))
    best, clues = found[min(1, len(found) - 1)]
    for place, step in enumerate(best):
        for rival in step.rivals:
            steps = steps_of(rival)
            theirs = [clues[0], *(one.clues for one in steps), *clues[place + 2 :]]
            if rival.mention is not step.mention:  # another end for the games before this one
                theirs += [rival.ending, step.clues & ~step.parent.ending]
                steps.append(step)
            found.append(([*steps, *best[place + 1 :]], theirs))
    return found


def cost_of(steps: list, report: Report) -> float:
    """It is worst to lose a game, or to pass over its fault."""
    moves: dict[int, list[int]] = {}
    for step in steps:
        start = step.mention.start if step.length == 1 else next(reversed(moves))
        moves.setdefault(start, []).append(step.move)
    truth = dict(report.games)
    found = {start: uci_names(line) for start, line in moves.items() if all(line)}
    for start in moves.keys() - found.keys():  # where exactly a faulty game begins is no matter
        found[max((first for first in truth if first <= start), default=start)] = None
    if found == truth and len(found) == len(moves):
        return 0
    is_whole = all(start in found and (line or not found[start]) for start, line in report.games)
    return WRONG if is_whole else LOSES_SOMETHING


def counts_of(clues: list[int]) -> np.ndarray:
    bits = np.array(clues, np.uint64)[:, None] >> np.arange(len(CLUE_NAMES), dtype=np.uint64)
    return (bits & np.uint64(1)).sum(axis=0, dtype=np.int16)


class Choices:
    """All readings of the reports that have a true one among them."""

    def __init__(self, pools: list[Pool]) -> None:
        pools = [pool for pool in pools if 0 in pool.values()]
        self.counts = np.array(
            [np.frombuffer(key, np.int16) for pool in pools for key in pool], float
        )
        self.costs = np.array([cost for pool in pools for cost in pool.values()])
        self.sizes = np.array([len(pool) for pool in pools])
        self.starts = np.cumsum(self.sizes) - self.sizes

    def _shares(self, scores: np.ndarray) -> tuple[np.ndarray, float]:
        tops = np.maximum.reduceat(scores, self.starts)
        odds = np.exp(scores - tops.repeat(self.sizes))
        totals = np.add.reduceat(odds, self.starts)
        return odds / totals.repeat(self.sizes), float((np.log(totals) + tops).sum())

    def loss(self, weights: np.ndarray) -> tuple[float, np.ndarray, np.ndarray]:
        """With its gradient and its curvature."""
        scores = self.counts @ weights
        shares, total = self._shares(scores + self.costs)
        true_shares, true_total = self._shares(np.where(self.costs, -np.inf, scores))
        means = np.add.reduceat(self.counts * shares[:, None], self.starts)
        spread = self.counts - means.repeat(self.sizes, axis=0)
        return (
            total - true_total + PULL * weights @ weights / 2,
            self.counts.T @ (shares - true_shares) + PULL * weights,
            spread.T @ (spread * shares[:, None]) + PULL * np.eye(len(weights)),
        )

    def fitted(self, weights: np.ndarray) -> np.ndarray:
        """By Newton's method, with steps that are halved until they help."""
        while True:
            loss, gradient, curvature = self.loss(weights)
            step = np.linalg.solve(curvature, gradient)
            while abs(step).max() > 0.01 and self.loss(weights - step)[0] > loss:
                step /= 2
            if abs(step).max() <= 0.01:
                return weights
            weights = weights - step


def fit(reports: list[Report], weights: np.ndarray) -> tuple[np.ndarray, Choices]:
    dice, listed = random.Random(1), list(map(mentions_of, reports))
    pools: list[Pool] = [{} for _ in reports]
    for _ in range(ROUNDS):
        right = 0
        for report, mentions, pool in zip(reports, listed, pools, strict=True):
            for noise in (0, 0.3):
                noisy = [weight * dice.gauss(1, noise) + dice.gauss(0, noise) for weight in weights]
                table = dict(zip(CLUE_NAMES, noisy, strict=True), margin=WIDE_MARGIN)
                found = readings(mentions, table)
                for steps, clues in found:
                    key = counts_of(clues).tobytes()
                    pool[key] = pool.get(key) != 0 and cost_of(steps, report)
                right += not noise and not cost_of(found[min(1, len(found) - 1)][0], report)
        choices = Choices(pools)
        weights = choices.fitted(weights)
        order = CLUE_NAMES.index("passes_over")
        weights[order] = max(weights[order], -MOST_FOR_ORDER)
        print(f"{right / len(reports):.1%} read right; {len(choices.sizes)} can be")
    return weights, choices


def usable(game: chess.pgn.Game) -> bool:
    is_plain = not game.errors and "FEN" not in game.headers and all(game.mainline_moves())
    return is_plain and game.end().ply() >= 30


def main(paths: list[Path]) -> None:
    games = [game for path in paths for game in filter(usable, python_chess_games(text_of(path)))]
    text = WEIGHTS_FILE.read_text(encoding="utf-8")
    start = np.array([WEIGHTS[name] for name in CLUE_NAMES])
    weights, choices = fit([report_of(games[::2], seed) for seed in range(REPORTS)], start)
    print("\n| clue | weight | loss added without it |\n|---|---|---|")
    worth = weights**2 / 2 / np.diag(np.linalg.inv(choices.loss(weights)[2]))
    for name, weight, loss in zip(CLUE_NAMES, weights, worth, strict=True):
        print(f"| {name} | {weight:.2f} | {loss:.0f} |")
        text = re.sub(rf"(?m)^({name} = )\S+", rf"\g<1>{weight:.2f}", text)
    WEIGHTS_FILE.write_text(text, encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    main(list(map(Path, sys.argv[1:])))
