"""What can go wrong with a file, as opposed to a game."""

from typing import Any


class ReadError(OSError):
    """A file could not be read, or not to its end."""

    def __init__(self, source: str, cause: str, detail: str = "") -> None:
        super().__init__(f"{source}: {cause}" + (f" ({detail})" if detail else ""))
        self.source = source
        self.cause = cause  # a key of the message catalogue
        self.detail = detail

    @property
    def is_lack_of_games(self) -> bool:
        """The file was read to its end, and held none."""
        return self.cause.startswith("no-game")

    def __reduce__(self) -> tuple[Any, ...]:
        return ReadError, (self.source, self.cause, self.detail)


class WriteError(OSError):
    """Its `filename` and `strerror` say which file and why."""
