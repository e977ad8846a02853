"""Hive-style folders, one for each value of some columns."""

from collections.abc import Iterable, Iterator, Sequence
from urllib.parse import quote

import pyarrow as pa

MAX_PARTITIONS = 2000
NULL_PARTITION = "__HIVE_DEFAULT_PARTITION__"


def check_partitioning(schemas: Iterable[pa.Schema], columns: Sequence[str]) -> None:
    fields = {field.name: field for schema in schemas for field in schema}
    for name in columns:
        if name not in fields or pa.types.is_nested(fields[name].type):
            raise ValueError(
                f"cannot partition by {name!r}: it must be a written column of single values"
            )
    if any(set(schema.names) <= set(columns) for schema in schemas):
        raise ValueError("cannot partition by every column that is written")


def _folder_name(column: str, value: object) -> str:
    """Percent-encoded and behind the column's name, so no value leads out of the dataset."""
    text = str(value).lower() if isinstance(value, bool) else str(value)
    name = f"{column}={NULL_PARTITION if value is None else quote(text, safe='')}"
    if name.endswith("."):  # Windows would drop it
        name = f"{name[:-1]}%2E"
    if len(name) > 255:
        raise ValueError(f"cannot partition by {column!r}: a value is too long for a folder's name")
    return name


def _too_many(keys: Iterable[str]) -> ValueError:
    return ValueError(f"cannot partition by {', '.join(keys)}: over {MAX_PARTITIONS} values")


def partitioned(rows: pa.Table, keys: Sequence[str]) -> Iterator[tuple[str, pa.Table]]:
    """The folder of each partition, with a closing slash, and its rows without `keys`."""
    if not keys or not rows.num_rows:
        yield "", rows
        return
    import pyarrow.compute as pc

    numbered = rows.select(keys).append_column("row", pa.array(range(rows.num_rows), pa.int32()))
    groups = numbered.group_by(keys, use_threads=False).aggregate([("row", "list")])
    if groups.num_rows > MAX_PARTITIONS:
        raise _too_many(keys)
    rest = rows.drop_columns(keys).combine_chunks()
    for values, places in zip(groups.select(keys).to_pylist(), groups["row_list"], strict=True):
        yield (
            "".join(f"{_folder_name(*pair)}/" for pair in values.items()),
            pc.take(rest, places.values),
        )


class PartitionNames:
    """Keeps apart the values that differ only in case, which macOS and Windows would merge."""

    def __init__(self, existing: Iterable[str]) -> None:
        self._leaves: set[str] = set()
        self._first: dict[str, str] = {}
        for folder in existing:
            self.distinct(folder)

    def distinct(self, folder: str) -> str:
        """A later value has those letters percent-encoded in which it differs from the first."""
        path = ""
        for name in folder.split("/")[:-1]:
            first = self._first.setdefault(path + name.lower(), name)
            path += (
                "".join(
                    letter if letter == other else f"%{ord(letter):02X}"
                    for letter, other in zip(name, first, strict=True)
                )
                + "/"
            )
        self._leaves.add(path)
        if len(self._leaves) > MAX_PARTITIONS:
            raise _too_many(name.partition("=")[0] for name in folder.split("/")[:-1])
        return path
