"""What the reading of an input depends on."""

from collections.abc import Sequence
from typing import NamedTuple

from rokade.reading.game_reader import GameReader
from rokade.selection.tag_tests import Condition

BLOCK_SIZE = 3 << 18


class InputOptions(NamedTuple):
    encoding: str | None = None
    block_size: int = BLOCK_SIZE
    moves_column: str | None = None
    prose: bool | None = None
    language: str | None = None
    threads: int = 1
    most_unpacked: int | None = None  # bytes of one document or Parquet file, for a server
    column_tests: Sequence[Condition] = ()  # on the columns of our own games table
    charset: str | None = None  # that a web server has declared
    needs_notes: bool = False  # the selection asks for comments or variations

    def game_reader(self) -> GameReader:
        return GameReader(self.prose, self.language)
