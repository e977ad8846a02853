"""Lays out the rows of a table as text for the scanner: tags from the columns, then the moves."""

import re
from array import array
from collections.abc import Sequence

import pyarrow as pa
import pyarrow.compute as pc

from rokade.dataset.game_columns import GAME_COLUMNS
from rokade.errors import ReadError
from rokade.game.block import RowPlaces
from rokade.sources.cells import (
    Texts,
    cell_texts,
    clock_commands,
    concatenated,
    eval_commands,
    is_list,
    joined,
    null_if_empty,
    regrouped,
)

_TAG_OF_COLUMN = {column.name: column.tag for column in GAME_COLUMNS if column.tag}
_MOVES = ("moves_san", "moves_uci", "pgn")
_COMMANDS = ("clocks_ms", "evals_cp", "evals_mate")
_NEEDED = {*_TAG_OF_COLUMN, *_MOVES, *_COMMANDS, "utc_timestamp", "tags", "valid"}
_OWN_TAGS = re.compile(r"\A(?:\s*\[[^\n]*\])+")
_OWN_TAG = re.compile(r'(\[\s*(\w+)\s*")((?:[^"\\\n]|\\.)*|[^\n]*?)("\s*\]\n?)')
_LOST = " {The table did not keep the rest of this game.}"


def needed_columns(names: Sequence[str], source: str) -> list[str]:
    if not set(_MOVES) & set(names):
        raise ReadError(source, "not-games-table")
    return [name for name in names if name in _NEEDED]


def _escaped(values: Texts) -> Texts:
    if not pc.any(pc.match_substring_regex(values, r'["\\\r\n]')).as_py():
        return values
    return pc.replace_substring_regex(
        pc.replace_substring_regex(values, r'["\\]', r"\\\0"), r"[\r\n]", " "
    )


def _tag_lines(name: Texts | str, values: Texts) -> Texts:
    return joined("[", name, ' "', values, '"]\n')


def _column_tags(batch: pa.RecordBatch) -> dict[str, Texts]:
    """Escaped, and null where a row has none."""
    names = batch.schema.names
    tags = {tag: cell_texts(batch[name]) for name, tag in _TAG_OF_COLUMN.items() if name in names}
    if "Date" in tags:  # a partition or pandas may have made something else of it
        tags["Date"] = pc.replace_substring_regex(
            tags["Date"], r"^(\d{4})[-.](\d\d)[-.](\d\d)( 00:00:00)?$", r"\1.\2.\3"
        )
    if "utc_timestamp" in names:
        moments = cell_texts(batch["utc_timestamp"])
        tags["UTCDate"] = pc.replace_substring(pc.utf8_slice_codeunits(moments, 0, 10), "-", ".")
        tags["UTCTime"] = pc.utf8_slice_codeunits(moments, 11, 19)
    return {name: _escaped(values) for name, values in tags.items()}


def _merge_tag_map(pairs: pa.Array, tags: dict[str, Texts]) -> Texts:
    """The map has what the columns could not give back, so it wins. Returns its other tags."""
    if pa.types.is_map(pairs.type):  # Polars writes it as this list
        pairs = pairs.cast(
            pa.list_(pa.struct([("key", pairs.type.key_type), ("value", pairs.type.item_type)]))
        )
    if not is_list(pairs) or not pa.types.is_struct(pairs.type.value_type):
        return pa.nulls(len(pairs), pa.string())
    names, values = map(cell_texts, pairs.flatten().flatten())
    names, values = pc.replace_substring_regex(names, r"[^\w+#=:-]", "_"), _escaped(values)
    for name in set(pc.unique(names).to_pylist()) & set(tags):
        own = regrouped(pairs, pc.if_else(pc.equal(names, name), joined("=", values), None), "")
        tags[name] = pc.coalesce(pc.utf8_slice_codeunits(null_if_empty(own), 1), tags[name])
    is_merged = pc.is_in(names, pa.array(tags, pa.string()))
    return regrouped(pairs, pc.if_else(is_merged, None, _tag_lines(names, values)), "")


def _numbers_beside(moves: pa.Array, lists: pa.Array | None) -> pa.Array:
    """One for each move, from the rows that have as many."""
    rows = pc.list_parent_indices(moves)
    nothing = pa.nulls(len(rows), pa.int64())
    if lists is None or not is_list(lists) or lists.null_count == len(lists):
        return nothing
    fits = pc.equal(pc.list_value_length(lists), pc.list_value_length(moves)).fill_null(False)
    numbers = cell_texts(lists.filter(fits).flatten()).cast(pa.int64())
    return pc.replace_with_mask(nothing, fits.take(rows), numbers)


def _movetext(batch: pa.RecordBatch, name: str) -> Texts:
    moves = batch[name]
    if not is_list(moves):
        # A list that has been through CSV is a text with brackets, quotes and commas.
        texts = cell_texts(moves)
        bare = pc.replace_substring_regex(texts, r"[\[\]'\",]", " ")
        return null_if_empty(
            pc.if_else(pc.match_substring_regex(texts, r"^\[[^{}]*\]$"), bare, texts)
        )
    words = cell_texts(moves.flatten())
    clocks, centipawns, mates = (
        _numbers_beside(moves, batch[name] if name in batch.schema.names else None)
        for name in _COMMANDS
    )
    if min(clocks.null_count, centipawns.null_count, mates.null_count) < len(words):
        commands = concatenated(
            joined(eval_commands(centipawns, mates), " "), clock_commands(clocks)
        )
        words = concatenated(words, joined(" {", null_if_empty(pc.utf8_rtrim(commands, " ")), "}"))
    return null_if_empty(regrouped(moves, words, " "))


def _with_tags_replaced(text: str, tags: dict[str, str | None]) -> str:
    """A column wins over the text's own tag. Only an empty column of plain text empties its tag."""
    wanted = {name.lower(): (name, value) for name, value in tags.items()}
    unseen = dict(wanted)

    def replace(found: re.Match[str]) -> str:
        name, value = wanted.get(found[2].lower(), ("", found[3]))
        unseen.pop(name.lower(), None)
        if value is None:
            value = found[3] if name in ("Date", "UTCDate", "UTCTime", "Result") else "?"
        return found[1] + value + found[4]

    own = _OWN_TAGS.match(text)
    assert own
    section = _OWN_TAG.sub(replace, own[0])
    # The columns may know these from other tags or from the moves, which is no reason to add them.
    derived = ("Date", "UTCDate", "UTCTime", "Result")
    added = [
        f'\n[{name} "{value}"]'
        for name, value in unseen.values()
        if value and name not in derived and f"[{name} " not in section
    ]
    return section + "".join(added) + text[own.end() :]


def laid_out(batch: pa.RecordBatch) -> tuple[bytes, RowPlaces]:
    names = batch.schema.names
    nothing = pa.nulls(batch.num_rows, pa.string())
    tags = _column_tags(batch)
    results = tags.get("Result", nothing)
    others = _merge_tag_map(batch["tags"], tags) if "tags" in names else nothing
    moves = pc.coalesce(
        nothing, *(_movetext(batch, name) for name in ("moves_san", "moves_uci") if name in names)
    )
    if "valid" in names:
        is_valid = pc.equal(cell_texts(batch["valid"]), "true").fill_null(False)
        moves = concatenated(moves, pc.if_else(is_valid, "", _LOST))
    moves = concatenated(moves, joined(" ", results))
    own = null_if_empty(cell_texts(batch["pgn"])) if "pgn" in names else nothing
    # An empty name must not be filled in again from a title in the text.
    named = {
        name: pc.if_else(own.is_valid(), tags[name].fill_null("?"), tags[name])
        for name in ("White", "Black")
        if name in tags
    }
    lines = [_tag_lines(name, values) for name, values in (tags | named).items() if name != "Event"]
    heads = concatenated(
        _tag_lines("Event", tags.get("Event", nothing).fill_null("?")), *lines, others, "\n"
    )
    if "pgn" in names:
        has_tags = pc.match_substring_regex(own, r"^\s*\[\w+\s[^\n]*\]").fill_null(False)
        cells = zip(
            *(values.filter(has_tags).to_pylist() for values in (own, *tags.values())), strict=True
        )
        replaced = [
            _with_tags_replaced(text, dict(zip(tags, row, strict=True))) for text, *row in cells
        ]
        moves = pc.coalesce(
            pc.replace_with_mask(own, has_tags, pa.array(replaced, pa.string())), moves
        )
        heads = pc.if_else(has_tags, "", heads)
    texts = concatenated(heads, moves, "\n\n")
    sizes = pc.binary_length(texts)
    ends = pc.cumulative_sum(sizes)
    starts = pc.add(pc.subtract(ends, sizes), pc.binary_length(heads))
    places = RowPlaces(array("i", starts.to_pylist()), array("i", ends.to_pylist()))
    return texts.buffers()[2].to_pybytes()[: places.ends[-1]] if len(texts) else b"", places
