"""One reading of a text so far: its last move, and through its parents all moves and games."""
# mypy: disable-error-code="attr-defined"

from __future__ import annotations

from typing import Any

from cython.cimports.rokade.buffer import Flag, Size
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.text.search.clues import Emphasis
from cython.cimports.rokade.text.search.mention import Mention


class Game:
    """What holds for all moves of one game."""


class Path:
    def begin(self, sample: list[Mention], start: Any, fen: Any, letters: Any) -> Any:
        """Returns the path on which the first move of another game can follow."""
        game: Game = Game()
        game.start, game.fen, game.letters, game.before = start, fen, letters, self
        game.emphasis = Emphasis(sample)
        path: Path = Path()
        path.game, path.position, path.score, path.games = game, start, self.score, self.games + 1
        path.ply = 2 * start.fullmove_number + start.turn if start else sample[0].ply or 2
        return path

    def step(self, mention: Mention, move: Move, position: Any, ply: Size, in_run: Flag) -> Path:
        path: Path = Path.__new__(Path)
        path.parent, path.game = self if self.length else self.game.before, self.game
        path.mention, path.move, path.position, path.rivals = mention, move, position, ()
        path.ply, path.games, path.length = ply + 1, self.games, self.length + 1
        path.run, path.habit = self.run + 1, self.habit
        if not in_run:
            path.run = 1
            path.habit = max(-2, min(3, self.habit + (-1 if mention.words_on_line else 1)))
        return path

    def transposes(self) -> bool:
        """Whether moves among words have reached the position where the game before stopped."""
        other: Path = self.game.before
        is_open = other.ply == self.ply and other.position and not other.mention.endings
        if not (is_open and self.position and self.position.key == other.position.key):
            return False
        return bool(self.mention.words_on_line or not self.steps()[0].mention.opens_sentence)

    def steps(self) -> list[Any]:
        """Those of its last game."""
        steps = [self]
        while steps[-1].length > 1:
            steps.append(steps[-1].parent)
        return steps[::-1]

    def end_of_game(self, number: Size) -> Any:
        """This path as far as that game, counted from 1."""
        path: Path = self
        while path.games > number:
            path = path.game.before
        return path

    def forget_moves(self) -> None:
        """Frees those of a game that is settled."""
        self.parent, self.rivals = self.end_of_game(0), ()
        self.game.before = self.parent

    def follows(self, last: Path) -> bool:
        """Whether it ends a game as `last` does, and has begun another."""
        return self is not last and self.end_of_game(last.games) is last
