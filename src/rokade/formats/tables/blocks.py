"""Turns the batches of a table, of any format, into blocks in which each row is a game."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby

import pyarrow as pa
import pyarrow.compute as pc

from rokade.errors import ReadError
from rokade.formats.registry import OpenInput
from rokade.formats.tables.cells import cell_texts, has_cells, is_list, is_text
from rokade.formats.tables.dates import day_orders
from rokade.formats.tables.own_tags import as_pairs
from rokade.formats.tables.points import Points
from rokade.formats.tables.records import BROKEN_ROW, Unread
from rokade.formats.tables.rows import DATE_TAGS, laid_out
from rokade.formats.tables.sites import Header, header_of, moves_columns, site_of
from rokade.game.model.block import Block, block_of
from rokade.notation.languages import LANGUAGES
from rokade.notation.written_move import parse_move

Batches = Iterator[pa.RecordBatch]
_MOST_HELD = 64 << 20  # bytes of rows that wait for a date that shows the order of day and month
_FOUND_BY_NAME = ("tags", "year", "pgn", "moves_san", "moves_uci")
_INDEX = re.compile(r"__index_level_\d+__|Unnamed: 0(\.\d+)?")  # as pandas writes its row numbers


def _with_own_names(batch: pa.RecordBatch) -> pa.RecordBatch:
    """Our own table may come back from a database with capitals in the names of its columns."""
    names = batch.schema.names
    changed = [name.lower() if name.lower() in _FOUND_BY_NAME else name for name in names]
    is_renamed = changed != names and len({*changed}) == len(names) and site_of(names).is_own
    return batch.rename_columns(changed) if is_renamed else batch


def _flattened(batch: pa.RecordBatch) -> pa.RecordBatch:
    """The fields of a struct are columns too."""
    structs = [field.name for field in batch.schema if pa.types.is_struct(field.type)]
    if not structs:
        return batch
    if "tags" in structs and site_of(batch.schema.names).is_own:  # as DuckDB reads our JSON
        place = batch.schema.get_field_index("tags")
        return _flattened(batch.set_column(place, "tags", as_pairs(batch["tags"])))
    return _flattened(pa.Table.from_batches([batch]).flatten().to_batches()[0])


def _first_words(column: pa.Array) -> list[str]:
    texts = (
        cell_texts(column.drop_null()[:20]).to_pylist()
        if is_text(column) and has_cells(column)
        else []
    )
    return [word.rpartition(".")[2] for text in texts for word in text[:400].split()]


def _is_count(column: pa.Array) -> bool:
    if is_list(column) or column.null_count == len(column):
        return False
    first = cell_texts(column.drop_null()[:20]).to_pylist()
    return all(text is None or text.replace(".", "", 1).isdecimal() for text in first)


def _holds_moves(column: pa.Array) -> bool:
    words = [word for word in _first_words(column) if word]
    return 2 * sum(bool(parse_move(word)) for word in words) > len(words) > 1


def _is_index(name: str, batch: pa.RecordBatch) -> bool:
    is_unnamed = _INDEX.fullmatch(name) or (not name.strip() and name == batch.schema.names[0])
    return bool(is_unnamed) and _is_count(batch[name])


def _header(batch: pa.RecordBatch, file: OpenInput) -> Header:
    """A column called Moves often counts them, and another then holds them."""
    names = [
        name for name in batch.schema.names if name != BROKEN_ROW and not _is_index(name, batch)
    ]
    wanted = file.options.moves_column
    named = moves_columns(names, wanted)
    moves = [name for name in named if not _is_count(batch[name])]
    if named and not moves and not wanted:
        moves = [name for name in names if _holds_moves(batch[name])][:1]
    return header_of(names, moves, wanted, file.name)


def _with_headers(batches: Batches, file: OpenInput) -> Iterator[tuple[pa.RecordBatch, Header]]:
    names, header = None, None
    for batch in (_flattened(_with_own_names(batch)) for batch in batches if batch.num_rows):
        if not header or names != batch.schema.names:
            names, header = batch.schema.names, _header(batch, file)
        lacks_text = "pgn" not in names or batch["pgn"].null_count
        if file.options.needs_notes and header.site.is_own and lacks_text:
            raise ReadError(file.name, "no-notes")
        yield batch, header


def _day_orders(batch: pa.RecordBatch, header: Header) -> set[bool | None]:
    columns = [batch[name] for tag, name in header.tags.items() if tag.lower() in DATE_TAGS]
    texts = [pc.unique(cell_texts(column)).drop_null() for column in columns if is_text(column)]
    return day_orders(text for cells in texts for text in cells.to_pylist())


def _is_in_english(batch: pa.RecordBatch, header: Header) -> bool:
    moves = filter(
        None, (parse_move(word) for name in header.moves for word in _first_words(batch[name]))
    )
    letters = {
        move.letter for move in moves if move.letter.isalpha() and "LOWER_CASE" not in move.marks
    }
    return not header.is_day_first and letters <= set(LANGUAGES["en"].letters)


def _laid_out(batches: Batches, file: OpenInput, unread: set[Unread]) -> Iterator[Block]:
    """A date such as 07-10-2023 follows the other dates of its file, or else its language."""
    held: list[tuple[pa.RecordBatch, Header]] = []
    orders: set[bool | None] = set()
    points = Points(file.name)

    def release() -> Iterator[Block]:
        shown = orders - {None}
        for batch, header in held:
            is_day_first = next(iter(shown)) if len(shown) == 1 else None
            if orders == {None} and not _is_in_english(batch, header):
                is_day_first = True
            unread.update(
                Unread("columns", name)
                for name in header.tags.values()
                if not has_cells(batch[name])
            )
            if block := laid_out(batch, header, is_day_first, points):
                yield block._replace(source=file.name, is_first=False, is_last=False)
        held.clear()

    # If the file fails, the rows that wait are left for a run that sees the date that settles them.
    for batch, header in _with_headers(batches, file):
        held.append((batch, header))
        orders |= _day_orders(batch, header)
        if orders != {None} or sum(rows.nbytes for rows, _ in held) > _MOST_HELD:
            yield from release()
    yield from release()


def blocks_of(
    read: Callable[[OpenInput], Iterator[pa.RecordBatch | int | Unread]], file: OpenInput
) -> Iterator[Block]:
    row_groups = file.source.row_groups
    is_first = not (row_groups and row_groups.start)
    yield block_of(b"", source=file.name, is_first=is_first, is_last=False)
    unread: set[Unread] = set()
    # A reader may give a number in place of rows that the selection does not want.
    for kind, run in groupby(filter(None, read(file)), type):
        if kind is int:
            yield block_of(b"", source=file.name, is_first=False, is_last=False, left_out=sum(run))
        elif kind is Unread:
            unread.update(item for item in run if isinstance(item, Unread))
        else:
            yield from _laid_out(run, file, unread)
    yield block_of(
        b"",
        source=file.name,
        is_first=False,
        is_text_table=file.suffix not in ("", ".parquet"),
        unread=[column.kind for column in unread if is_first],
    )
