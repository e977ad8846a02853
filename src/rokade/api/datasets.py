"""Games and moves as Arrow batches and as Parquet."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from rokade.api.keywords import Invalid, Perspective, SelectKeywords, TableName
from rokade.dataset.layout import Plies, layout_with
from rokade.diagnostics.summary import Summary
from rokade.pipeline.observer import Observer
from rokade.selection.selection import Choice, choices
from rokade.storage.output_files import Output
from rokade.storage.sources import Paths, find_sources, input_list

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
    """Streams the "games" or the "moves" table. DuckDB and Polars take the reader as it is."""
    import pyarrow as pa

    from rokade.dataset.schema import listed_table
    from rokade.pipeline.tables import TableJob

    layout = layout_with(with_pgn, perspective, plies)
    tables = [listed_table(table, choices(columns or ()))]
    table_job = TableJob(tables, invalid, layout, openings, options)
    sources = find_sources(paths)
    steps = table_job.checked(Observer().follow(sources, table_job.steps(sources)))
    found = (step.product[0] for step in steps if step.product and step.product[0].num_rows)
    return pa.RecordBatchReader.from_batches(table_job.tables[0].schema, found)


def export(
    paths: Paths,
    out: Output,
    *,
    moves: Output | None = None,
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
    """
    from rokade.dataset.schema import chosen_tables, listed_table
    from rokade.pipeline.export import Export
    from rokade.pipeline.tables import TableJob

    observer = observer or Observer()
    outputs = {"games": out} | ({"moves": moves} if moves else {})
    if columns and (game_columns or move_columns):
        raise ValueError("--columns cannot go with --game-columns or --move-columns")
    if not moves and (move_columns or plies or perspective != "white"):
        raise ValueError("--move-columns, --plies and --perspective need --moves")
    tables = [
        listed_table(table.name, choices(own)) if own else table
        for table, own in zip(
            chosen_tables(list(outputs), columns and choices(columns)),
            (game_columns, move_columns),
            strict=False,
        )
    ]
    # With codes, every partition would store the words of all the others.
    tables = [table._replace(is_coded=not partition_by) for table in tables]
    layout = layout_with(with_pgn, perspective, plies)
    table_job = TableJob(tables, invalid, layout, openings, options, observer.wants_pictures)
    job = Export(
        table_job, input_list(paths), list(outputs.values()), choices(partition_by), resume
    )
    if scheduler:
        job.run_on_cluster(scheduler, observer)
    else:
        job.run(observer)
    return observer.summary
