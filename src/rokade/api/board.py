"""A board to play moves on, one at a time."""

from collections import Counter

from rokade.diagnostics.messages import Messages
from rokade.diagnostics.notices import Explainer
from rokade.engine.fen import STARTING_FEN
from rokade.engine.snapshot import FenError, Snapshot
from rokade.notation.languages import language_coded
from rokade.notation.san import MoveWriter
from rokade.notation.spelling import read_spelling
from rokade.reading.block import block_of
from rokade.reading.scanner import Batch
from rokade.replay.facts import played_moves
from rokade.replay.replayer import Replayer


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
        self._language = language
        self._write = MoveWriter(language_coded("en" if language == "auto" else language))
        self._seen = Counter([self._position.key])

    def fen(self) -> str:
        return self._position.fen()

    def legal_moves(self) -> list[str]:
        return [self._write(move) for move in self._position.legal_moves()]

    def push(self, move: str) -> str:
        """Plays `move` and returns its standard spelling, or raises `ValueError` saying why not."""
        if read_spelling(move.strip().rstrip("!?")) is None:
            raise ValueError(f"{move!r} is not a move")
        variant = "Chess960" if self._position.chess960 else "Standard"
        batch = Batch()
        batch.scan(
            block_of(f'[Variant "{variant}"][FEN "{self.fen()}"] {move}'.encode(), encoding="utf-8")
        )
        Replayer(None if self._language == "auto" else self._language).run(batch)
        for notice in Explainer(Messages()).notices(batch):
            if notice.diagnostic.severity == "error":
                raise ValueError(notice.diagnostic.message)
        (played,) = played_moves(batch, 0)
        self._position = self._position.after(played)
        self._seen[self._position.key] += 1
        return self._write(played)

    @property
    def ending(self) -> str | None:
        """As in the report: the first ending that holds in this position."""
        return self._position.ending(self._seen[self._position.key])

    def __repr__(self) -> str:
        return f"Board({self.fen()!r})"
