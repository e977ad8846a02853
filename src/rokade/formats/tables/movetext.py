"""The moves of a table's rows as text, with the clocks and evaluations that stand beside them."""

from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from rokade.formats.tables.cells import (
    Texts,
    cell_texts,
    converted,
    is_list,
    lists_in,
    literal_in,
    null_if_empty,
    whole_number,
)
from rokade.formats.tables.move_lists import listed_moves
from rokade.formats.tables.records import BROKEN_ROW, broken_row
from rokade.formats.tables.sites import Site, key_of

_OWN_STATS = ("clocksms", "evalscp", "evalsmate")
_LIST_AS_TEXT = r"""^\[\s*(['"]|[\w+#=-]+,|[\w+#=-]*\])[^{}]*$"""
_MOVE_FIELDS = ("san", "uci", "lan", "move", "notation")
_NUMBERS = pa.list_(pa.int64())


def _fitted(lists: list[Any], moves: pa.Array, value_of: Any) -> pa.Array:
    """Lichess has a clock too many after a resignation, and no evaluation after a mate."""
    sizes = pc.list_value_length(moves).fill_null(0).to_pylist()
    rows = zip(lists, sizes, strict=True)
    return pa.array(
        [[*map(value_of, row[:size]), *[None] * (size - len(row))] for row, size in rows], _NUMBERS
    )


def _stats(moves: pa.Array, columns: dict[str, pa.Array], site: Site) -> list[pa.Array | None]:
    """Returns the lists of clocks, centipawns and moves to mate."""
    stats = [columns.get(name) for name in _OWN_STATS]
    if (clocks := site.clocks) and key_of(clocks["column"]) in columns:
        lists = lists_in(columns[key_of(clocks["column"])])
        stats[0] = _fitted(
            lists, moves, lambda time: (ticks := whole_number(time)) and ticks * clocks["unit"]
        )
    if site.evals and key_of(site.evals["column"]) in columns:
        lists = lists_in(columns[key_of(site.evals["column"])])
        stats[1:] = [
            _fitted(
                lists,
                moves,
                lambda entry, key=site.evals[name]: (
                    whole_number(entry.get(key)) if isinstance(entry, dict) else None
                ),
            )
            for name in ("centipawns", "mate")
        ]
    return stats


def _whole_numbers(lists: pa.Array | None, rows: int) -> pa.Array:
    if lists is None or lists.null_count == len(lists):
        return pa.nulls(rows, _NUMBERS)
    if is_list(lists) and pa.types.is_integer(lists.type.value_type):
        return lists
    return pa.array([[*map(whole_number, row)] for row in lists_in(lists)], _NUMBERS)


def _has_stats(columns: dict[str, pa.Array], site: Site) -> bool:
    names = [*_OWN_STATS, *(key_of(spec["column"]) for spec in (site.clocks, site.evals) if spec)]
    return any(name in columns and columns[name].null_count < len(columns[name]) for name in names)


def _words_in(moves: Any) -> list[str | None]:
    """None stands for an object that holds no move."""
    if isinstance(moves, list):
        return [word for item in moves for word in _words_in(item)]
    if not isinstance(moves, dict):
        return [] if moves is None else [str(moves)]
    fields = {key_of(str(name)): value for name, value in moves.items()}
    found = next((fields[name] for name in _MOVE_FIELDS if fields.get(name)), None)
    return _words_in(found) if found else [None]


def _spelled(moves: list[Any] | None) -> str | None:
    """For moves that are objects, or stand in pairs."""
    if None in (words := _words_in(moves)):
        return broken_row("unknown-word", str(moves))[BROKEN_ROW]
    return " ".join(filter(None, words))


def _spelled_if_nested(text: str) -> str | None:
    items = literal_in(text) if text.startswith(("[{", "[[")) else None
    is_nested = isinstance(items, list) and all(isinstance(item, dict | list) for item in items)
    return _spelled(items) if is_nested else text


def movetext(name: str, columns: dict[str, pa.Array], site: Site) -> Texts:
    """`columns` go by their keys. Null where a row has no moves in that one."""
    moves = columns[key_of(name)]
    if is_list(moves) and pa.types.is_nested(moves.type.value_type):
        moves = pa.array(map(_spelled, moves.to_pylist()), pa.string())
    if not is_list(moves):
        texts = cell_texts(moves)
        if pc.starts_with(texts, "[{").true_count or pc.starts_with(texts, "[[").true_count:
            texts = converted(texts, _spelled_if_nested)
        if pc.starts_with(texts, "[").true_count:
            bare = pc.utf8_trim_whitespace(pc.replace_substring_regex(texts, r"[\[\]'\",\s]+", " "))
            texts = null_if_empty(
                pc.if_else(pc.match_substring_regex(texts, _LIST_AS_TEXT), bare, texts)
            )
        if key_of(name) == "pgn" or not _has_stats(columns, site):
            return texts
        moves = pc.ascii_split_whitespace(texts)
    stats = [_whole_numbers(lists, len(moves)) for lists in _stats(moves, columns, site)]
    return null_if_empty(listed_moves(moves, stats))
