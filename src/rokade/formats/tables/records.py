"""Gathers the rows of a text table into Arrow batches."""

import io
from collections.abc import Iterator
from itertools import chain
from typing import Literal, NamedTuple

import pyarrow as pa

from rokade.errors import ReadError
from rokade.formats.registry import OpenInput
from rokade.game.unplayed import Unplayed
from rokade.limits import MAX_GAME_SIZE
from rokade.storage.decoding import Decoder
from rokade.storage.streams import stream_of

Row = dict[str, str | None]

BROKEN_ROW = "\ufffc"  # the column for the text of a row that could not be read
BATCH_ROWS = 1024
MOST_TITLE_ROWS = 20  # above the names of the columns
LONGEST_ROW = 2 * MAX_GAME_SIZE  # characters; escapes make a row longer than its game
_BATCH_BYTES = 2 << 20


class Unread(NamedTuple):
    """A part of a table that makes no games or tags."""

    kind: Literal["columns", "sheets"]
    name: str


def fault_comment(reason: str, text: str) -> str:
    comment = Unplayed(reason, text=" ".join(text[:MAX_GAME_SIZE].split())).comment()
    return f"{{{comment}}}"


def broken_row(reason: str, text: str) -> Row:
    """A row that cannot be read keeps its place, as an invalid game."""
    return {BROKEN_ROW: f'[Event "?"]\n\n{fault_comment(reason, text)}'}


def told_apart(names: list[str]) -> list[str]:
    return [name + "_" * names[:index].count(name) for index, name in enumerate(names)]


def text_of(file: OpenInput) -> io.TextIOWrapper:
    decoder = Decoder(file.chunks(), file.name, file.options.encoding, file.options.charset)
    return io.TextIOWrapper(stream_of(chunk for chunk in decoder.chunks()), "utf-8-sig", newline="")


def lines_of(file: OpenInput) -> Iterator[str]:
    """Of a line past the limit, only so much is kept that it is refused."""
    text = text_of(file)
    while line := text.readline(LONGEST_ROW + 1):
        rest = line
        while len(rest) > LONGEST_ROW and rest[-1] not in "\r\n":
            rest = text.readline(LONGEST_ROW + 1)
        yield line.removeprefix("\ufeff")


def gathered(rows: Iterator[Row]) -> Iterator[pa.RecordBatch]:
    """If the file breaks off, the rows before that come first."""
    waiting: list[Row] = []
    # A later batch may by chance have no row with a column that says what the table is.
    names: dict[str, None] = {}

    def batch() -> pa.RecordBatch:
        keys = dict.fromkeys(chain(names, *waiting))
        names.update(keys if len(keys) < 200 else {})
        columns = {name: pa.array([row.get(name) for row in waiting], pa.string()) for name in keys}
        waiting.clear()
        return pa.record_batch(columns)

    size = 0
    try:
        for row in filter(None, rows):
            waiting.append(row)
            size += sum(map(len, filter(None, row.values())))
            if len(waiting) == BATCH_ROWS or size > _BATCH_BYTES:
                yield batch()
                size = 0
    except ReadError:
        if waiting:
            yield batch()
        raise
    if waiting:
        yield batch()
