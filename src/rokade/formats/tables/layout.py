"""Copies the cells of Arrow's columns into a block, row by row: tag pairs, and then the moves."""

from array import array
from collections.abc import Mapping
from typing import Any

import cython
from cython import NULL, address, cast, sizeof
from cython.cimports.cpython.bytearray import PyByteArray_FromStringAndSize
from cython.cimports.libc.string import memcpy
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import (
    Buffer,
    BufferPtr,
    Byte,
    Count,
    Object,
    Out,
    Size,
    Text,
    Void,
)
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.formats.tables.layout import Cells, CellsPtr, cell_at
from cython.cimports.rokade.game.model.tokens import PlacePtr

from rokade.game.model.block import PADDING, RowPlaces


def cells_of(name: Object, texts: Object) -> Cells:
    """`texts` has the type `string`."""
    places = [part.address if part else 0 for part in texts.buffers()]
    validity: cython.size_t = places[0]
    ends: cython.size_t = places[1]
    values: cython.size_t = places[2]
    text: bytes = name
    return Cells(
        Span(text, len(text)),
        cast(Text, validity),
        cast(PlacePtr, ends),
        cast(Text, values),
        texts.offset,
    )


@cython.cfunc
@cython.nogil
def put_pair(text: BufferPtr, opening: Span, value: Span) -> Void:
    out: Out = buffer.reserve(text, opening.size + 2 * value.size + 3)
    memcpy(out, opening.text, opening.size)
    out += opening.size
    index: Size
    for index in range(value.size):
        byte: Byte = value.text[index]
        out[0] = ord("\\")
        out += byte in b'"\\'
        out[0] = ord(" ") if byte in b"\r\n" else byte
        out += 1
    memcpy(out, b'"]\n', 3)
    text.size = out + 3 - text.data


@cython.cfunc
@cython.nogil
def put_head(text: BufferPtr, tags: CellsPtr, count: Count, row: Size) -> Void:
    """The first is the event, which is always written, so that every row has a tag."""
    index: Count
    for index in range(count):
        value: Span = cell_at(tags + index, row)
        if value.size >= 0:
            put_pair(text, tags[index].name, value)
        elif not index:
            buffer.put_string(text, '[Event "?"]\n')


def lay_out(
    tags: Mapping[str, Any], tag_lines: Any, moves: Any, wholes: Any
) -> tuple[bytearray, RowPlaces]:
    """A row that has a text in `wholes` is just that. The padding of a block is included."""
    columns = [(f'[{name} "'.encode(), texts) for name, texts in tags.items()]
    columns += [(b"", tag_lines), (b"", moves), (b"", wholes)]
    count: Count = len(tags)
    rows: Size = len(moves)
    storage: Buffer = Buffer(NULL, 0, 0)
    cells: CellsPtr = cast(
        CellsPtr, buffer.reserve(address(storage), len(columns) * sizeof(Cells) + 8 * rows)
    )
    places: PlacePtr = cast(PlacePtr, cells + count + 3)
    index: Size
    for index in range(count + 3):
        cells[index] = cells_of(columns[index][0], columns[index][1])
    text: Buffer = Buffer(NULL, 0, 0)
    buffer.reserve(address(text), moves.nbytes + 32 * count * rows + len(PADDING))
    with cython.nogil:
        for index in range(rows):
            cell: Span = cell_at(cells + count + 2, index)
            if cell.size < 0:
                put_head(address(text), cells, count, index)
                cell = cell_at(cells + count, index)
                buffer.put_bytes(address(text), cell.text, cell.size)
                buffer.put_byte(address(text), ord("\n"))
                cell = cell_at(cells + count + 1, index)
            places[index] = text.size
            buffer.put_bytes(address(text), cell.text, cell.size)
            buffer.put_string(address(text), "\n\n")
            places[rows + index] = text.size
    buffer.put_encoded(address(text), PADDING)
    block = PyByteArray_FromStringAndSize(cast(CString, text.data), text.size)
    packed: bytes = cast(Text, places)[: 8 * rows]
    buffer.release(address(text))
    buffer.release(address(storage))
    return block, RowPlaces(array("i", packed[: 4 * rows]), array("i", packed[4 * rows :]))
