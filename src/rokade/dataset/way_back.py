"""Turns the rows of a games table into blocks of PGN, for the same pipeline to read."""

import itertools
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.parquet as pq

from rokade.dataset.parts import NULL_PARTITION
from rokade.dataset.schema import TAG_COLUMNS
from rokade.reading.block import Block, block_of
from rokade.reading.sources import ReadError, Source

_NEEDED = {
    *TAG_COLUMNS,
    "date",
    "utc_timestamp",
    "white_elo",
    "black_elo",
    "tags",
    "valid",
    "result",
    "pgn",
    "moves_san",
    "moves_uci",
    "clocks_ms",
    "evals_cp",
    "evals_mate",
}
_TAG_NAME = re.compile(r"[^\w+#=:-]", re.ASCII)
_ESCAPES = str.maketrans({'"': '\\"', "\\": "\\\\", "\n": " ", "\r": " "})


def _tags(row: dict[str, Any]) -> dict[str, Any]:
    tags = {tag: row.get(column) for column, tag in TAG_COLUMNS.items()}
    tags |= {
        "Event": "?" if row.get("event") is None else row["event"],
        "Result": row.get("result"),
    }
    tags |= {"WhiteElo": row.get("white_elo"), "BlackElo": row.get("black_elo")}
    if row.get("date"):
        tags["Date"] = str(row["date"])[:10].replace("-", ".")
    if row.get("utc_timestamp"):
        moment = str(row["utc_timestamp"])
        tags |= {"UTCDate": moment[:10].replace("-", "."), "UTCTime": moment[11:19]}
    # Polars writes a map as a list of structs.
    for pair in row.get("tags") or ():
        name, value = pair.values() if isinstance(pair, dict) else pair
        tags[name] = value
    return {name: value for name, value in tags.items() if value is not None}


def _comment(clock: int | None, centipawns: int | None, mate: int | None) -> str:
    commands = []
    if mate is not None:
        commands.append(f"[%eval #{mate}]")
    elif centipawns is not None:
        commands.append(f"[%eval {centipawns / 100:.2f}]")
    if clock is not None:
        minutes, rest = divmod(clock, 60_000)
        fraction = f".{rest % 1000:03}".rstrip(".0") if rest % 1000 else ""
        commands.append(f"[%clk {minutes // 60}:{minutes % 60:02}:{rest // 1000:02}{fraction}]")
    return f" {{{' '.join(commands)}}}" if commands else ""


def _game_text(row: dict[str, Any]) -> str:
    moves = row.get("moves_san") or row.get("moves_uci") or []
    readings = [row.get(name) or () for name in ("clocks_ms", "evals_cp", "evals_mate")]
    if any(readings):
        moves = [
            move + _comment(*rest)
            for move, *rest in itertools.zip_longest(moves, *readings)
            if move
        ]
    if row.get("valid", True) is not True:
        moves.append("{The table did not keep the rest of this game.}")
    tags = "".join(
        f'[{_TAG_NAME.sub("_", name)} "{str(value).translate(_ESCAPES)}"]\n'
        for name, value in _tags(row).items()
    )
    return f"{tags}\n{' '.join(moves)} {row.get('result') or ''}\n\n"


def _rows(source: Source) -> Iterator[list[dict[str, Any]]]:
    # A partitioned dataset keeps some columns in the names of its folders.
    pairs = (name.partition("=") for name in Path(source.path).parts[:-1])
    shared = {
        name: unquote(value) for name, equals, value in pairs if equals and value != NULL_PARTITION
    }
    shared.pop("valid", None)
    with open(source.path, "rb") as stream, pq.ParquetFile(stream) as file:
        columns = [name for name in file.schema_arrow.names if name in _NEEDED]
        if not {"moves_san", "moves_uci", "pgn"} & set(columns):
            raise ReadError(source.name, "not-games-table")
        for batch in file.iter_batches(batch_size=512, columns=columns):
            if "utc_timestamp" in columns:
                moments = batch["utc_timestamp"].cast(pa.timestamp("s"), safe=False)
                batch = batch.set_column(
                    batch.schema.get_field_index("utc_timestamp"), "utc_timestamp", moments
                )
            yield [shared | row for row in batch.to_pylist()]


def _texts(source: Source) -> Iterator[str]:
    """A game's own text could run on into its neighbours, so it gets a block to itself."""
    for rows in _rows(source):
        for has_own_text, run in itertools.groupby(rows, lambda row: bool(row.get("pgn"))):
            if has_own_text:
                yield from (row["pgn"] + "\n\n" for row in run)
            else:
                yield "".join(map(_game_text, run))


def table_blocks(source: Source) -> Iterator[Block]:
    block = partial(block_of, source=source.name, encoding="utf-8", is_first=False, is_last=False)
    yield block(b"", is_first=True)
    try:
        yield from (block(text.encode()) for text in _texts(source))
        yield block(b"", is_last=True, progress=source.size() or 0)
    except ReadError:
        raise
    except (OSError, pa.ArrowException, TypeError, ValueError) as error:
        cause = getattr(error, "strerror", None)
        raise ReadError(source.name, "cannot-read", cause or str(error)) from error
