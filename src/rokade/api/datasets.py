"""Games and moves as Arrow batches and as Parquet."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Unpack

from rokade.api.keywords import Invalid, SelectKeywords, TableName
from rokade.diagnostics.summary import Summary
from rokade.pipeline.observer import Observer
from rokade.selection.selection import Choice, choices
from rokade.sources.paths import Paths, find_sources, path_list

if TYPE_CHECKING:
    import pyarrow as pa


def batches(
    paths: Paths,
    table: TableName = "games",
    *,
    columns: Sequence[str] | None = None,
    invalid: Invalid = "keep",
    with_pgn: bool = False,
    **options: Unpack[SelectKeywords],
) -> pa.RecordBatchReader:
    """Streams the "games" or the "moves" table. DuckDB and Polars take the reader as it is."""
    import pyarrow as pa

    from rokade.pipeline.tables import Tabulation

    tabulation = Tabulation([table], columns, invalid, with_pgn, options)
    sources = find_sources(paths)
    steps = tabulation.checked(Observer().follow(sources, tabulation.steps(sources)))
    found = (step.product[0] for step in steps if step.product and step.product[0].num_rows)
    return pa.RecordBatchReader.from_batches(tabulation.tables[0].schema, found)


def export(
    paths: Paths,
    out: str | os.PathLike[str],
    *,
    moves: str | os.PathLike[str] | None = None,
    columns: Sequence[str] | None = None,
    invalid: Invalid = "keep",
    with_pgn: bool = False,
    partition_by: Choice = (),
    resume: bool = False,
    scheduler: str | None = None,
    observer: Observer | None = None,
    **options: Unpack[SelectKeywords],
) -> Summary:
    """Writes the games table to `out`, and the moves table to `moves`.

    Each is a Parquet file, or a folder of parts if it ends in a slash or is a folder already.
    """
    from rokade.pipeline.export import Export
    from rokade.pipeline.tables import Tabulation

    observer = observer or Observer()
    outputs = {"games": out} | ({"moves": moves} if moves else {})
    tabulation = Tabulation(
        list(outputs), columns, invalid, with_pgn, options, observer.wants_pictures
    )
    job = Export(
        tabulation, path_list(paths), list(outputs.values()), choices(partition_by), resume
    )
    if scheduler:
        job.run_on_cluster(scheduler, observer)
    else:
        job.run(observer)
    return observer.summary
