"""One reading of a text so far: its last move, and through its parents all moves and games."""
# mypy: disable-error-code="attr-defined"

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from cython.cimports.rokade.buffer import Flag, Size
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.text.search.clues import Emphasis
from cython.cimports.rokade.text.search.mention import Mention


class Path:
    def begin(self, sample: list[Mention], start: Any, fen: Any, letters: Any) -> Any:
        """Returns the path on which the first move of another game can follow."""
        path: Path = Path()
        path.parent, path.beginning, path.score, path.games = self, path, self.score, self.games + 1
        path.position, path.fen, path.letters, path.emphasis = start, fen, letters, Emphasis(sample)
        path.mention = sample[0]  # which may be a try before the solution
        path.is_narrated = not sample[0].breaks and sample[0].has_run_of(4)
        path.ply = 2 * start.fullmove_number + start.turn if start else sample[0].ply or 2
        return path

    def step(self, mention: Mention, move: Move, position: Any, ply: Size, in_run: Flag) -> Path:
        path: Path = Path.__new__(Path)
        path.parent, path.beginning = self if self.length else self.parent, self.beginning
        path.mention, path.move, path.position, path.rivals = mention, move, position, ()
        path.ply, path.games, path.length = ply + 1, self.games, self.length + 1
        path.run = self.run + 1 if in_run else 1
        return path

    def transposes(self) -> bool:
        """Whether moves among words have reached the position where the game before stopped."""
        other: Path = self.beginning.parent
        is_open = other.ply == self.ply and other.position and not other.mention.endings
        if not (is_open and self.position and self.position.key == other.position.key):
            return False
        return bool(self.mention.words_on_line or not self.beginning.mention.opens_sentence)

    def backwards(self) -> Iterator[Any]:
        """The steps of its last game."""
        path: Path = self
        for _ in range(self.length):
            yield path
            path = path.parent

    def end_of_game(self, number: Size) -> Any:
        """This path as far as that game, counted from 1."""
        path: Path = self
        while path.games > number:
            path = path.beginning.parent
        return path

    def follows(self, last: Path) -> bool:
        """Whether it ends a game as `last` does, and has begun another."""
        return self is not last and self.end_of_game(last.games) is last
