"""Games and moves as Arrow batches and as Parquet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, Unpack

from rokade.dataset.layout import Plies, layout_with
from rokade.diagnostics.summary import Summary
from rokade.pipeline.keywords import Invalid, Perspective, SelectKeywords, TableName
from rokade.pipeline.observer import Observer
from rokade.selection.selection import Choice, choices
from rokade.storage.output_files import Output
from rokade.storage.sources import Paths, input_list

if TYPE_CHECKING:
    import pyarrow as pa


def batches(
    paths: Paths,
    table: TableName = "games",
    *,
    columns: Sequence[str] | None = None,
    invalid: Invalid = "keep",
    with_pgn: bool = False,
    perspective: Perspective = "white",
    plies: Plies | None = None,
    openings: Paths | None = None,
    **options: Unpack[SelectKeywords],
) -> pa.RecordBatchReader:
    """Streams the "games" or the "moves" table. DuckDB and Polars take the reader as it is.

    >>> from io import StringIO
    >>> batches(StringIO("1. e4 e5 *"), "moves", columns=["ply", "uci"]).read_all().to_pylist()
    [{'ply': 1, 'uci': 'e2e4'}, {'ply': 2, 'uci': 'e7e5'}]
    """
    from rokade.dataset.schema import listed_table
    from rokade.pipeline.tables import TableJob

    tables = [listed_table(table, choices(columns or ()))]
    return TableJob(
        tables, invalid, layout_with(with_pgn, perspective, plies), openings, options
    ).reader(paths)


def export(
    paths: Paths,
    out: Output,
    *,
    moves: Output | None = None,
    format: Literal["parquet", "csv", "jsonl", "epd"] | None = None,
    columns: Sequence[str] | None = None,
    game_columns: Sequence[str] | None = None,
    move_columns: Sequence[str] | None = None,
    invalid: Invalid = "keep",
    with_pgn: bool = False,
    perspective: Perspective = "white",
    plies: Plies | None = None,
    openings: Paths | None = None,
    partition_by: Choice = (),
    resume: bool = False,
    scheduler: str | None = None,
    observer: Observer | None = None,
    **options: Unpack[SelectKeywords],
) -> Summary:
    """Writes the games table to `out`, and the moves table to `moves`.

    Each is a Parquet file, or a folder of parts if it ends in a slash or is a folder already.
    A name that ends in .csv, .jsonl or .epd, or else `format`, asks for that instead.

    >>> from io import BytesIO, StringIO
    >>> export(StringIO("1. e4 e5 *"), BytesIO(), columns=["default", "-tags"]).written
    1
    """
    from rokade.dataset.schema import chosen_tables
    from rokade.dataset.text_tables import EPD_TABLE
    from rokade.pipeline.export import Export, format_for
    from rokade.pipeline.tables import TableJob

    observer = observer or Observer()
    layout = layout_with(with_pgn, perspective, plies)
    both, of_games, of_moves = (choices(arg or ()) for arg in (columns, game_columns, move_columns))
    outputs = [out, moves] if moves else [out]
    formats = [format_for(output, format) for output in outputs]
    if "EPD" in formats and (moves or both or of_games or of_moves):
        raise ValueError("EPD has one line for each move; it takes no columns and no --moves")
    tables = (
        [EPD_TABLE]
        if "EPD" in formats
        else chosen_tables(both, of_games, of_moves, has_moves=bool(moves), layout=layout)
    )
    job = TableJob(tables, invalid, layout, openings, options, observer.wants_pictures)
    return Export(job, input_list(paths), outputs, choices(partition_by), resume, formats).run(
        observer, scheduler
    )
