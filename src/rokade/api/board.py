"""A board to play moves on, one at a time."""

from collections import Counter

from rokade.diagnostics.explain import read_or_refuse
from rokade.diagnostics.messages import Messages
from rokade.engine.fen import STARTING_FEN
from rokade.engine.snapshot import FenError, Snapshot
from rokade.notation.languages import language_coded
from rokade.notation.reader import MoveReader
from rokade.notation.san import MoveWriter


class Board:
    """Moves are read and written in the letters of `language`.

    >>> board = Board(language="nl")
    >>> for move in ["f3", "e5", "g4"]:
    ...     _ = board.push(move)
    >>> board.push("Dh4"), board.ending
    ('Dh4++', 'checkmate')
    """

    def __init__(
        self, fen: str = STARTING_FEN, *, language: str = "auto", chess960: bool = False
    ) -> None:
        try:
            self._position = Snapshot(fen, chess960)
        except FenError as error:
            raise ValueError(Messages()(error.args[0])) from None
        self._read = MoveReader(None if language == "auto" else language_coded(language).code)
        self._write = MoveWriter(language_coded("en" if language == "auto" else language))
        self._seen = Counter([self._position.key])

    def fen(self) -> str:
        return self._position.fen()

    def legal_moves(self) -> list[str]:
        return [self._write(move) for move in self._position.legal_moves()]

    def push(self, move: str) -> str:
        """Plays `move` and returns its standard spelling, or raises `ValueError` saying why not."""
        played = read_or_refuse(self._read, self._position, move)
        self._position = self._position.after(played)
        self._seen[self._position.key] += 1
        return self._write(played)

    @property
    def ending(self) -> str | None:
        """As in the report: the first ending that holds in this position."""
        return self._position.ending(self._seen[self._position.key])

    def __repr__(self) -> str:
        return f"Board({self.fen()!r})"
