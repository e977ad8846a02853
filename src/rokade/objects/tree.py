"""A game's moves as a tree that can be edited."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from rokade.engine.snapshot import Snapshot
from rokade.game.model.batch import Batch
from rokade.game.model.values import Node, nodes_of, start_position, stats_in, stats_of
from rokade.game.unplayed import Unplayed
from rokade.notation.san import names_of
from rokade.objects.excerpts import Excerpt
from rokade.pipeline.job import ReadOptions


@dataclass
class Move:
    """A legal move, with what is said after it and the lines that could replace it.

    >>> from rokade import parse
    >>> move = parse("1. e4 e5! {solid} (1... c5 2. Pf3) *").moves[1]
    >>> move.san, move.nags, move.comments, [other.san for other in move.variations[0]]
    ('e5', [1], ['solid'], ['c5', 'Nf3'])
    """

    san: str
    uci: str
    comments: list[str] = field(default_factory=list)
    nags: list[int] = field(default_factory=list)
    variations: list[Line] = field(default_factory=list)

    @classmethod
    def _on(cls, before: Snapshot, played: int) -> Move:
        move = cls(*names_of(played))
        move._before, move._played = before, played
        return move

    def __post_init__(self) -> None:
        self._before: Snapshot | None = None
        self._played = 0
        self._lead: tuple[list[str], list[int]] = [], []  # of the variation that it once began
        # What the game as a whole made of these comments: [%evp] and the time control have a say.
        self._as_read: tuple[list[str], tuple[int | None, ...]] | None = None

    def __setattr__(self, name: str, value: object) -> None:
        if name in ("san", "uci") and name in vars(self):
            raise AttributeError(
                f"a move's {name} cannot be changed; remove the move, and add another"
            )
        super().__setattr__(name, value)

    @property
    def clock_ms(self) -> int | None:
        return self._stat(0)

    @property
    def eval_cp(self) -> int | None:
        return self._stat(1)

    @property
    def eval_mate(self) -> int | None:
        return self._stat(2)

    def _stat(self, which: int) -> int | None:
        mover = self._before.turn if self._before else 0
        stats = stats_in(self.comments, mover)
        if not self._as_read:
            return stats[which]
        comments, in_game = self._as_read
        part = slice(1, 3) if which else slice(1)
        return (in_game if stats_in(comments, mover)[part] == stats[part] else stats)[which]

    def add_variation(self, text: str) -> Line:
        """Adds a line in place of this move. Raises `ValueError` unless all of it is legal."""
        line = _line_in(text, self._before, allow_null_moves=True)
        self.variations.append(line)
        return line


class Line(list[Move]):
    """The main line or a variation. `comments` and `nags` stand before its first move.

    `unread` is the text from a fault on, in a line that has one.
    """

    def __init__(self, moves: Iterable[Move] = ()) -> None:
        super().__init__(moves)
        self.comments: list[str] = []
        self.nags: list[int] = []
        self.unread = ""
        self._fault = Unplayed("set-aside")  # what else is known of `unread`
        self._start: Snapshot | None = None

    def add(self, text: str) -> None:
        """Plays on after the last move. Raises `ValueError` unless all of `text` is legal."""
        last = self[-1] if self else None
        more = _line_in(
            text, last._before.after(last._played) if last and last._before else self._start
        )
        (last or self).comments.extend(more.comments)
        (last or self).nags.extend(more.nags)
        self.extend(more)


def grown(nodes: Iterable[Node], start: Snapshot | None) -> Line:
    line = Line()
    line._start = position = start
    for kind, _, _, value in nodes:
        last = line[-1] if line else None
        if kind == "move" and position:
            line.append(Move._on(position, value))
            position = position.after(value)
        elif kind == "comment":
            (last or line).comments.append(value.strip())
        elif kind == "nag":
            (last or line).nags.append(value)
        elif kind == "unplayed":
            line.unread, line._fault = value.text, value
        elif last:
            last.variations.append(grown(value, last._before))
        else:  # it replaces no move, so none of it was read
            line.comments.append(value[0].value.comment(is_variation=True))
    return line


def tree_of(batch: Batch) -> Line:
    line = grown(nodes_of(batch, 0), start_position(batch, 0))
    for move, stats in zip(line, stats_of(batch, 0), strict=True):
        move._as_read = list(move.comments), stats
    return line


def _line_in(text: str, start: Snapshot | None, allow_null_moves: bool = False) -> Line:
    if start is None:
        raise ValueError("there is no position to play these moves from")
    variant = "Chess960" if start.chess960 and start.variant == "Standard" else start.variant
    tags = f'[Variant "{variant}"][FEN "{start.fen()}"]\n'
    excerpt = Excerpt(
        (tags + text).encode(errors="replace"),
        ReadOptions(allow_null_moves=allow_null_moves),
    )
    with excerpt.replayed() as (batch, diagnostics):
        for placed in diagnostics:
            if placed.diagnostic.severity == "error" or placed.diagnostic.code == "stray-text":
                raise ValueError(placed.diagnostic.message)
        line = tree_of(batch)
    if not line:
        raise ValueError(f"{text!r} holds no move")
    return line


def branches(line: Line) -> Iterator[tuple[Line, int, Move]]:
    """Every move in the tree, with its line and its place there."""
    for place, move in enumerate(line):
        yield line, place, move
        for variation in move.variations:
            yield from branches(variation)


def promote(tree: Line, variation: Line) -> None:
    line, place, move, index = _parent_of(tree, variation)
    if not variation:
        raise ValueError("a variation without a legal move cannot be promoted")
    demoted = Line(line[place:])
    demoted._start, demoted.unread, line.unread = move._before, line.unread, variation.unread
    demoted._fault, line._fault = line._fault, variation._fault
    others, move.variations = move.variations, []
    others[index] = demoted
    variation[0].variations[:0] = others
    # What introduces a line goes with its first move, so that promoting it back undoes this.
    demoted.comments, demoted.nags = move._lead
    move._lead = [], []
    variation[0]._lead = variation.comments, variation.nags
    line[place:] = variation


def remove(tree: Line, part: Line | Move) -> None:
    if not isinstance(part, Move):
        _, _, move, index = _parent_of(tree, part)
        del move.variations[index]
        return
    for line, place, move in branches(tree):
        if move is part:
            del line[place:]
            line.unread = ""
            if not line and line is not tree:
                remove(tree, line)
            return
    raise ValueError("that move is not in this game")


def _parent_of(tree: Line, variation: Line) -> tuple[Line, int, Move, int]:
    for line, place, move in branches(tree):
        for index, other in enumerate(move.variations):
            if other is variation:
                return line, place, move, index
    raise ValueError("that variation is not in this game")
