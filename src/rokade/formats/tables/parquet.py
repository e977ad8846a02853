"""A Parquet file, alone or as a part of a dataset."""

import os
import re
from collections.abc import Collection, Iterator
from pathlib import Path, PurePosixPath
from typing import IO
from urllib.parse import unquote

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from rokade.errors import ReadError
from rokade.formats.registry import OpenInput
from rokade.formats.tables.pushdown import Pushdown
from rokade.formats.tables.sites import site_of
from rokade.storage.addresses import absolute
from rokade.storage.sources import Source
from rokade.storage.streams import blaming_input

_NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"
_MOVE_LISTS = ("moves_san.list.", "moves_uci.list.")
_OWN_PART = re.compile(r"part-\d+-\d+\.parquet")
# Of our own table's columns that make no tag, these are read all the same.
_OWN_DETAILS = (
    "utc_timestamp",
    "year",
    "tags",
    "valid",
    "clocks_ms",
    "evals_cp",
    "evals_mate",
    "source",
    "game",
)


def _partitions(source: Source) -> dict[str, str]:
    """A partitioned dataset keeps some columns in the names of its folders, but none above them."""
    *folders, name = Path(os.path.abspath(source.path)).parts
    top = len(Path(os.path.abspath(source.folder)).parts if source.folder else folders)
    is_within = bool(source.folder or _OWN_PART.fullmatch(name))
    while is_within and top and "=" in folders[top - 1]:
        top -= 1
    pairs = (folder.partition("=") for folder in folders[top:])
    return {
        name: unquote(value) for name, equals, value in pairs if equals and value != _NULL_PARTITION
    }


def _expanded_size(values: pa.Array) -> int:
    if pa.types.is_dictionary(values.type):
        is_text = pa.types.is_string(values.type.value_type) or pa.types.is_binary(
            values.type.value_type
        )
        sizes = pc.binary_length(values.dictionary).take(values.indices) if is_text else []
        return int(pc.sum(sizes).as_py() or 0) if is_text else int(values.nbytes)
    if pa.types.is_struct(values.type):
        return sum(map(_expanded_size, values.flatten()))
    return _expanded_size(values.values) if pa.types.is_nested(values.type) else int(values.nbytes)


def _unpacks_within(file: IO[bytes], most: int) -> bool:
    """A few bytes can repeat one long text a million times, so its copies are counted, not made."""
    about = pq.read_metadata(file)
    groups = map(about.row_group, range(about.num_row_groups))
    chunks = [group.column(place) for group in groups for place in range(about.num_columns)]
    if sum(chunk.total_uncompressed_size + 8 * chunk.num_values for chunk in chunks) > most:
        return False
    table = pq.ParquetFile(file, read_dictionary=list(range(about.num_columns)))
    batches = (
        batch
        for group in range(about.num_row_groups)
        for batch in table.iter_batches(row_groups=[group])
    )
    return sum(_expanded_size(column) for batch in batches for column in batch.columns) <= most


def read(file: OpenInput) -> Iterator[pa.RecordBatch | int]:
    with blaming_input(file.name):
        if (most := file.options.most_unpacked) and not _unpacks_within(file.file, most):
            raise ReadError(file.name, "document-size", f"{most >> 20} MiB")
        about = pq.read_metadata(file.file)
        names = about.schema.to_arrow_schema().names
        site = site_of(names)
        # As codes, the moves need no string each.
        coded = [leaf.path for leaf in about.schema if leaf.path.startswith(_MOVE_LISTS)]
        # Left to itself, Arrow would hold a whole row group, which may be the whole file.
        table = pq.ParquetFile(
            file.file,
            metadata=about,
            read_dictionary=coded if site.is_own else None,
            buffer_size=1 << 20,
            pre_buffer=False,
        )
    shared = {name: value for name, value in _partitions(file.source).items() if name not in names}
    if site.is_own:
        names = [name for name in names if name not in site.dropped or name in _OWN_DETAILS]
    pushdown = Pushdown(table, file.options.column_tests if site.is_own else ())
    batches = pushdown.batches(file.source.row_groups, names)
    while True:
        with blaming_input(file.name):
            batch = next(batches, None)
        if batch is None:
            return
        if not isinstance(batch, int):
            for name, value in shared.items():
                batch = batch.append_column(name, pa.repeat(value, batch.num_rows))
        yield batch


def _is_among(source: str, export: str, originals: Collection[str]) -> bool:
    """`source` is a name as the export saw it, perhaps before its folder was moved."""
    source = re.sub(r"(?i)(\.zip)/.*", r"\1", source.replace("\\", "/"))
    if os.path.exists(source) or "://" in source:
        return absolute(source) in originals
    parts = PurePosixPath(source).parts
    folder = absolute(export).rpartition("/")[0]
    tops = [folder.rsplit("/", up)[0] for up in range(folder.count("/"))]
    return any(
        f"{top}/{'/'.join(parts[first:])}" in originals
        for top in tops
        for first in range(len(parts))
    )


def is_export_of(file: IO[bytes], name: str, originals: Collection[str]) -> bool:
    """Whether Rokade wrote it, and all its games come from files among `originals`."""
    with blaming_input(name):
        table = pq.ParquetFile(file)
        schema = table.schema_arrow
        if b"rokade.schema_version" not in (schema.metadata or {}):
            return False
        if site_of(schema.names).refusal or not table.metadata.num_rows:
            return True
        if "source" not in schema.names:
            return False
        batches = table.iter_batches(columns=["source"])
        sources = {path for batch in batches for path in batch["source"].unique().to_pylist()}
    return all(source and _is_among(source, name, originals) for source in sources)
