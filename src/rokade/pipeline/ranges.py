"""Cuts a large file into ranges that can be read apart, at places where a reader begins a game."""

import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import pairwise
from typing import IO

from rokade.errors import ReadError
from rokade.formats.registry import TEXT, format_of
from rokade.pgn.cuts import certain_boundary
from rokade.storage.addresses import is_address
from rokade.storage.compression import COMPRESSORS, unpacked
from rokade.storage.decoding import is_plain_utf8
from rokade.storage.sources import Source
from rokade.storage.streams import blaming_input, open_file
from rokade.storage.zstd_frames import frame_end

_WINDOW = 1 << 20
_PACKING = 4  # a modest guess at how much more a file holds than its size


def _is_plain(file: IO[bytes]) -> bool:
    """An 8-bit encoding is told once for a whole file, and UTF-16 cannot be searched."""
    head = file.read(_WINDOW)
    return is_plain_utf8(head[: head.rfind(b"\n") + 1] or head)


def _of_text(source: Source, file: IO[bytes], size: int) -> list[Source]:
    cuts = [0]
    for place in range(size, (source.size() or 0) if _is_plain(file) else 0, size):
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
    if not _is_plain(unpacked(file, ".zst")):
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


def ranges_of(source: Source, size: int, encoding: str | None) -> list[Source]:
    """Of about `size` bytes of text. What cannot be cut stays whole."""
    if source.download:  # its host is asked for one thing at a time
        return [source]
    if not is_address(source.path):
        source = source._replace(path=os.path.abspath(source.path))
    is_text = format_of(source.file_name) is TEXT and not encoding
    if source.suffix == ".parquet":
        cut, least = _of_row_groups, size // _PACKING
    elif source.suffix == ".zst" and is_text:
        cut, least = _of_frames, size // _PACKING
    elif is_text and source.suffix not in COMPRESSORS:
        cut, least = _of_text, size
    else:
        return [source]
    # Whatever is wrong with the file is reported by the task that reads it.
    with suppress(ReadError):
        if (source.size() or 0) >= 2 * least:
            with open_file(source, seeks=True) as file, blaming_input(source.name):
                return cut(source, file, size)
    return [source]
