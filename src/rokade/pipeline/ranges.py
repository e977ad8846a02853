"""Cuts a large file into ranges that can be read apart, at places where a reader begins a game."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import IO

from rokade.formats.plain_text import file_encoding
from rokade.storage.addresses import is_address
from rokade.storage.compression import unpacked
from rokade.storage.sources import Source
from rokade.storage.streams import open_file
from rokade.storage.zstd_frames import frame_end
from rokade.text.boundaries import certain_boundary

_WINDOW = 1 << 20
_PACKING = 4  # a modest guess at how much more a file holds than its size


def _of_text(source: Source, file: IO[bytes], size: int) -> list[Source]:
    cuts = [0]
    for place in range(size, 0 if file_encoding(file.read(4096)) else source.size() or 0, size):
        file.seek(place)
        window = file.read(min(_WINDOW, size))
        if boundary := certain_boundary(window, 0, len(window)):
            cuts.append(place + boundary)
    return [
        source._replace(start=start, end=end)
        for start, end in zip(cuts, [*cuts[1:], None], strict=True)
    ]


def _frame_cuts(file: IO[bytes], size: int) -> Iterator[tuple[int, int]]:
    """A frame, and how far into it the first game begins."""
    last = place = file.seek(0)
    while end := frame_end(file):
        if place - last >= size:
            file.seek(place)
            window = unpacked(file, ".zst").read(min(_WINDOW // 8, size))
            if boundary := certain_boundary(window, 0, len(window)):
                yield (last := place), boundary
        place = file.seek(end)


def _of_frames(source: Source, file: IO[bytes], size: int) -> list[Source]:
    if file_encoding(unpacked(file, ".zst").read(4096)):
        return [source]
    cuts = [(0, 0), *_frame_cuts(file, size // _PACKING)]
    return [
        source._replace(start=start, end=end or None, overhang=(skip, more))
        for (start, skip), (end, more) in pairwise([*cuts, (0, 0)])
    ]


def _of_row_groups(source: Source, file: IO[bytes], size: int) -> list[Source]:
    import pyarrow.parquet as pq

    metadata, cuts, gathered = pq.read_metadata(file), [0], 0
    for group in range(1, metadata.num_row_groups):
        gathered += metadata.row_group(group - 1).total_byte_size
        if gathered >= size and metadata.row_group(group - 1).num_rows:
            cuts.append(group)
            gathered = 0
    return [
        source._replace(row_groups=range(*pair))
        for pair in pairwise([*cuts, metadata.num_row_groups])
    ]


def rows_in(source: Source) -> int:
    import pyarrow.parquet as pq

    with open_file(source) as file:
        metadata = pq.read_metadata(file)
    return sum(metadata.row_group(group).num_rows for group in source.row_groups or ())


def ranges_of(source: Source, size: int, encoding: str | None) -> list[Source]:
    """Of about `size` bytes of text. What cannot be cut stays whole."""
    if not is_address(source.path):
        source = source._replace(path=os.path.abspath(source.path))
    inner = Source("", source.file_name[: -len(".zst")])
    if source.suffix == ".parquet":
        cut, least = _of_row_groups, size // _PACKING
    elif source.suffix == ".zst" and inner.is_plain and not encoding:
        cut, least = _of_frames, size // _PACKING
    elif source.is_plain and not encoding:
        cut, least = _of_text, size
    else:
        return [source]
    if (source.size() or 0) >= 2 * least:
        # Whatever is wrong with the file is reported by the task that reads it.
        with suppress(Exception), open_file(source, seeks=True) as file:
            return cut(source, file, size)
    return [source]
