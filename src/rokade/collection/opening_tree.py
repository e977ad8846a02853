"""What was played in a position, and how it went."""

from collections import deque
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from rokade.collection.move_counts import MoveCounts
from rokade.engine.snapshot import Snapshot
from rokade.formats.discovery import Sources
from rokade.limits import MAX_DEPTH
from rokade.notation.san import names_of
from rokade.pipeline.job import job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import Run, all_blocks
from rokade.selection.queries import position_in


class TreeMove(NamedTuple):
    """A move in a position, with what became of the games that had it.

    `rating` is the mean of the players who made it. A game without a result counts in `games` only.
    """

    san: str
    uci: str
    games: int
    white: int
    draws: int
    black: int
    rating: int | None
    last_year: int | None
    ply: int  # 1 for a move in the root position
    fen: str  # before the move


class Tree(NamedTuple):
    root: Snapshot
    # By the key of each position, the most played first. A position is where it comes soonest.
    moves: dict[int, list[tuple[int, TreeMove]]]
    reached_by: dict[int, tuple[int, int]]  # the position and the move that it hangs from

    def rows(self) -> Iterator[TreeMove]:
        return (row for moves in self.moves.values() for _, row in moves)


def _grown(counts: MoveCounts, root: Snapshot, depth: int, min_games: int) -> Tree:
    tree, waiting = Tree(root, {}, {root.key: (0, 0)}), deque([(root, 1)])
    while waiting:
        position, ply = waiting.popleft()
        counted = ((move, counts.of_move(position.key, move)) for move in position.legal_moves())
        moves = [
            (int(move), TreeMove._make([*names_of(move), *tally, ply, position.fen()]))
            for move, tally in counted
            if tally[0] >= min_games
        ]
        tree.moves[position.key] = sorted(moves, key=lambda pair: (-pair[1].games, pair[1].san))
        for move, _ in tree.moves[position.key] if ply < depth else ():
            if (after := position.after(move)).key not in tree.reached_by:
                tree.reached_by[after.key] = position.key, move
                waiting.append((after, ply + 1))
    return tree


def opening_tree(
    sources: Sources, depth: int, min_games: int, observer: Observer, options: Mapping[str, Any]
) -> Tree:
    """Invalid games do not count."""
    if not 1 <= depth <= MAX_DEPTH or min_games < 1:
        raise ValueError(f"depth is from 1 to {MAX_DEPTH} half-moves, and min_games at least 1")
    if options.get("either_colour") and options.get("position"):
        raise ValueError("a tree has one root: --position cannot go with --either-colour here")
    # A game may reach a deeper position without passing the root. But a limit is on those that do.
    needs_root = depth == 1 or options.get("limit") is not None
    selecting = dict(options, position=options.get("position") if needs_root else None)
    job = job_with(selecting, describe=False, skip_invalid=True, pictures=observer.wants_pictures)
    variant, *others = job.selection.variants() or ["Standard"]
    if others:
        raise ValueError("a tree has one root, so it takes one --variant")
    root = Snapshot(variant=variant.replace("Chess960", "Standard"))
    if options.get("position"):
        root = position_in(options["position"], job.input_options.language, variant)
    counts = MoveCounts(root, depth)
    run: Run[None] = Run(job, lambda batch, _: counts.add(batch))
    for _ in observer.follow(sources, run.steps(all_blocks(sources, job))):
        pass
    return _grown(counts, root, depth, min_games)
