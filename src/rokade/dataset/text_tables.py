"""A table as CSV or JSON Lines, and the positions of the moves table as EPD."""

import csv
import io
import json
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any

import pyarrow as pa

from rokade.dataset.epd_lines import epd_line
from rokade.dataset.resume import Checkpoint
from rokade.dataset.schema import Table
from rokade.game.model.block import NOWHERE
from rokade.storage.formulas import guarded
from rokade.storage.output_files import Output, writing_to


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, bytes) else value.isoformat()


def _rows(batch: pa.RecordBatch) -> list[dict[str, Any]]:
    maps = [field.name for field in batch.schema if pa.types.is_map(field.type)]
    return [row | {name: dict(row[name] or ()) for name in maps} for row in batch.to_pylist()]


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, default=_plain)


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        return guarded(value)
    return _json(value) if isinstance(value, list | dict | bytes | bool) else value


def _csv(rows: list[Any]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


_WRITERS: dict[str, Callable[[list[dict[str, Any]]], str]] = {
    "CSV": lambda rows: _csv([row.values() for row in rows]),
    "JSON Lines": lambda rows: "".join(f"{_json(row)}\n" for row in rows),
    "EPD": lambda rows: "".join(map(epd_line, rows)),
}
TEXT_FORMATS = {"csv": "CSV", "jsonl": "JSON Lines", "epd": "EPD"}
EPD_TABLE = Table("moves", ["fen", "san", "variant"], has_positions=True)


class TextFile:
    """Takes record batches, as `ParquetFile` does."""

    done = NOWHERE
    counted = Checkpoint()

    def __init__(
        self,
        output: Output,
        table: Table,
        stack: ExitStack,
        may_replace: Callable[[], bool],
        format: str,
    ) -> None:
        self.schema, self._text_of = table.schema, _WRITERS[format]
        self._write = stack.enter_context(writing_to(output, may_replace))
        if format == "CSV":
            self._write(_csv([table.column_names]).encode())

    def add(self, batch: pa.RecordBatch, checkpoint: Checkpoint) -> None:
        self._write(self._text_of(_rows(batch)).encode())

    def finish(self, is_whole: bool) -> None:
        pass
