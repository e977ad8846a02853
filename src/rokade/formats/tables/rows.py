"""Lays out the rows of a table as text for the scanner: tags from the columns, then the moves."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from rokade.formats.tables.cells import (
    Texts,
    cell_texts,
    clock_commands,
    concatenated,
    eval_commands,
    has_cells,
    is_list,
    is_text,
    joined,
    null_if_empty,
    regrouped,
)
from rokade.formats.tables.headers import COMMANDS, Header
from rokade.formats.tables.layout import lay_out
from rokade.game.model.block import RowPlaces

_OWN_TAGS = re.compile(r"\A(?:\s*\[[^\n]*\])+")
_OWN_TAG = re.compile(r'(\[\s*(\w+)\s*")((?:[^"\\\n]|\\.)*|[^\n]*?)("\s*\]\n?)')
_NEEDS_ESCAPE = re.compile(rb'["\\\r\n]')
_RATING = r"^(?:(\d)[.,' \x{a0}\x{202f}]?)?(\d{3})(?:[.,]0+)?$"
_WINNERS = {"white": "1-0", "black": "0-1", "draw": "1/2-1/2"}
_LOST = " {The table did not keep the rest of this game.}"


def _escaped(values: Texts) -> Texts:
    text = values.buffers()[2]
    if not text or not _NEEDS_ESCAPE.search(text):
        return values
    return pc.replace_substring_regex(
        pc.replace_substring_regex(values, r'["\\]', r"\\\0"), r"[\r\n]", " "
    )


def _tag_lines(name: Texts | str, values: Texts) -> Texts:
    return joined("[", name, ' "', values, '"]\n')


def _add_kaggle_tags(tags: dict[str, Texts]) -> None:
    """Its best-known set has a winner, a clock in minutes, and a time in milliseconds."""
    if "winner" in tags and "Result" not in tags:
        sides = pc.index_in(pc.utf8_lower(tags["winner"]), pa.array(_WINNERS))
        tags["Result"] = pa.array(_WINNERS.values()).take(sides)
    if "increment_code" in tags and "TimeControl" not in tags:
        parts = pc.extract_regex(tags["increment_code"], r"^(?P<base>\d{1,6})(?P<rest>\+\d+)$")
        base, rest = parts.flatten()
        tags["TimeControl"] = joined(pc.multiply(base.cast(pa.int32()), 60).cast(pa.string()), rest)
    if "victory_status" in tags and "Termination" not in tags:
        is_flag = pc.equal(tags["victory_status"], "outoftime")
        tags["Termination"] = pc.if_else(is_flag, "Time forfeit", None)


def _column_tags(batch: pa.RecordBatch, header: Header) -> dict[str, Texts]:
    """Null where a row has none."""
    names = batch.schema.names
    tags = {
        tag: cell_texts(batch[name]) for tag, name in header.tags.items() if has_cells(batch[name])
    }
    if not header.is_own:
        _add_kaggle_tags(tags)
    if "Date" in tags:  # a partition or pandas may have made something else of it
        tags["Date"] = pc.replace_substring_regex(
            tags["Date"], r"^(\d{4})[-.](\d\d)[-.](\d\d)( 00:00:00)?$", r"\1.\2.\3"
        )
    for tag in {"WhiteElo", "BlackElo"} & set(tags):
        if is_text(batch[header.tags[tag]]):  # as pandas or a spreadsheet writes a number
            tags[tag] = pc.replace_substring_regex(tags[tag], _RATING, r"\1\2")
    if header.is_own and "utc_timestamp" in names:
        moments = cell_texts(batch["utc_timestamp"])
        tags["UTCDate"] = pc.replace_substring(pc.utf8_slice_codeunits(moments, 0, 10), "-", ".")
        tags["UTCTime"] = pc.utf8_slice_codeunits(moments, 11, 19)
    return tags


def _merge_tag_map(pairs: pa.Array, tags: dict[str, Texts]) -> Texts:
    """The map has what the columns could not give back, so it wins. Returns its other tags."""
    if pa.types.is_map(pairs.type):  # Polars writes it as this list
        pairs = pairs.cast(
            pa.list_(pa.struct([("key", pairs.type.key_type), ("value", pairs.type.item_type)]))
        )
    if not is_list(pairs) or not pa.types.is_struct(pairs.type.value_type):
        return pa.nulls(len(pairs), pa.string())
    names, values = map(cell_texts, pairs.flatten().flatten())
    names = pc.replace_substring_regex(names, r"[^\w+#=:-]", "_")
    for name in set(pc.unique(names).to_pylist()) & set(tags):
        own = regrouped(pairs, pc.if_else(pc.equal(names, name), joined("=", values), None), "")
        tags[name] = pc.coalesce(pc.utf8_slice_codeunits(null_if_empty(own), 1), tags[name])
    is_merged = pc.is_in(names, pa.array(tags, pa.string()))
    return regrouped(pairs, pc.if_else(is_merged, None, _tag_lines(names, _escaped(values))), "")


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
        if not pc.starts_with(texts, "[").true_count:
            return texts
        bare = pc.replace_substring_regex(texts, r"[\[\]'\",]", " ")
        return null_if_empty(
            pc.if_else(
                pc.match_substring_regex(texts, r"""^\[\s*(['"]|[\w+#=-]+,|[\w+#=-]*\])[^{}]*$"""),
                bare,
                texts,
            )
        )
    words = cell_texts(moves.flatten())
    clocks, centipawns, mates = (
        _numbers_beside(moves, batch[name] if name in batch.schema.names else None)
        for name in COMMANDS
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


def _retagged(texts: Texts, tags: dict[str, Texts], rows: pa.Array, blanks: bool) -> Texts:
    """With `blanks`, an empty cell takes its tag away."""
    cells = (values.filter(rows).to_pylist() for values in (texts, *map(_escaped, tags.values())))
    replaced = [
        _with_tags_replaced(
            text, {name: value for name, value in zip(tags, row, strict=True) if value or blanks}
        )
        for text, *row in zip(*cells, strict=True)
    ]
    return pa.array(replaced, pa.string())


def _first_of(batch: pa.RecordBatch, names: list[str]) -> Texts:
    texts = pa.nulls(batch.num_rows, pa.string())
    for name in names:
        if texts.null_count == len(texts):
            texts = _movetext(batch, name)
        else:
            texts = pc.coalesce(null_if_empty(texts), _movetext(batch, name))
    return texts


def _listed_moves(batch: pa.RecordBatch, header: Header, names: list[str], results: Texts) -> Texts:
    moves = _first_of(batch, names)
    if header.is_own and "valid" in batch.schema.names:
        is_valid = pc.equal(pc.utf8_lower(cell_texts(batch["valid"])), "true").fill_null(False)
        moves = concatenated(moves, pc.if_else(is_valid, "", _LOST))
    return concatenated(moves, joined(" ", results))


def laid_out(batch: pa.RecordBatch, header: Header) -> tuple[bytearray, RowPlaces]:
    """For a plain text of moves it makes no Arrow value of a Python one, which imports pandas."""
    nothing = pa.nulls(batch.num_rows, pa.string())
    tags = _column_tags(batch, header)
    results = tags.get("Result", nothing)
    has_map = header.is_own and "tags" in batch.schema.names
    others = _merge_tag_map(batch["tags"], tags) if has_map else nothing
    listed = [name for name in header.moves if is_list(batch[name]) or name.startswith("moves_")]
    # A column of numbers with such a name counts the moves.
    texts = [name for name in header.moves if name not in listed and is_text(batch[name])]
    moves = own = _first_of(batch, texts)
    if listed:
        moves = pc.coalesce(null_if_empty(own), _listed_moves(batch, header, listed, results))
    wholes = nothing
    has_tags = pc.match_substring_regex(own, r"^\s*\[\w+\s[^\n]*\]")
    if has_tags.true_count:
        has_tags = has_tags.fill_null(False)
        wholes = pc.replace_with_mask(
            nothing, has_tags, _retagged(own, tags, has_tags, header.is_own)
        )
    # An empty name must not be filled in again from a title in the text.
    for name in {"White", "Black"} & set(tags) if header.is_own else ():
        tags[name] = pc.if_else(own.is_valid(), tags[name].fill_null("?"), tags[name])
    return lay_out({"Event": nothing} | tags, others, moves, wholes)
