"""What the reading of an input depends on."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from rokade.pgn.scanner import Scanner

BLOCK_SIZE = 1 << 20


class ColumnTest(NamedTuple):
    """On our own games table. A row is unwanted if none of these cells passes."""

    columns: Sequence[str]
    passes: Callable[[str | None], bool]


class InputOptions(NamedTuple):
    encoding: str | None = None
    block_size: int = BLOCK_SIZE
    moves_column: str | None = None
    prose: bool | None = None
    language: str | None = None
    threads: int = 1
    most_unpacked: int | None = None  # bytes of one document or Parquet file, for a server
    column_tests: Sequence[ColumnTest] = ()

    def scanner(self) -> Scanner:
        return Scanner(self.prose, self.language)
