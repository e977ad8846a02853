"""Writes out a column of lists of moves, with the clocks and evaluations of other columns."""

from typing import Any

import cython
import pyarrow as pa
import pyarrow.compute as pc
from cython import NULL, address, cast, declare
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Flag, Object, Out, Size, Void
from cython.cimports.rokade.bytescan import Span
from cython.cimports.rokade.formats.tables import layout
from cython.cimports.rokade.formats.tables.layout import Cells, CellsPtr
from cython.cimports.rokade.formats.tables.move_lists import (
    NumberLists,
    NumberListsPtr,
    NumbersPtr,
    SizesPtr,
)
from cython.cimports.rokade.game.model.tokens import PlacePtr

from rokade.formats.tables.cells import Texts, cell_texts

NO_NUMBER = declare(int64_t, 1 - 2**63)


@cython.cfunc
@cython.nogil
def put_digits(out: BufferPtr, sign: cython.char, number: int64_t, width: Size) -> Void:
    """The last few of them, after the sign."""
    at: Out = buffer.extend(out, width + 1)
    at[0] = sign
    while width:
        at[width] = ord("0") + number % 10
        number //= 10
        width -= 1


@cython.cfunc
@cython.nogil
def put_whole_part(out: BufferPtr, number: int64_t, unit: int64_t) -> int64_t:
    """Returns the number without its sign."""
    if number < 0:
        buffer.put_byte(out, ord("-"))
        number = -number
    buffer.put_number(out, number // unit)
    return number


@cython.cfunc
@cython.nogil
def put_comment(out: BufferPtr, clock: int64_t, centipawns: int64_t, mate: int64_t) -> Void:
    has_eval: Flag = max(centipawns, mate) != NO_NUMBER
    buffer.put_string(out, " {")
    if mate != NO_NUMBER:
        buffer.put_string(out, "[%eval #")
        buffer.put_number(out, mate)
    elif has_eval:
        buffer.put_string(out, "[%eval ")
        put_digits(out, ord("."), put_whole_part(out, centipawns, 100), 2)
    if clock != NO_NUMBER:
        if has_eval:
            buffer.put_string(out, "] ")
        buffer.put_string(out, "[%clk ")
        clock = put_whole_part(out, clock, 3_600_000)
        put_digits(out, ord(":"), clock // 60_000 % 60, 2)
        put_digits(out, ord(":"), clock // 1000 % 60, 2)
        if clock % 1000:
            put_digits(out, ord("."), clock, 3)
            out.size -= (clock % 10 == 0) + (clock % 100 == 0)
    buffer.put_string(out, "]}")


@cython.cfunc
@cython.nogil
def put_row(
    out: BufferPtr, words: CellsPtr, codes: SizesPtr, size: Count, stats: NumberListsPtr, row: Size
) -> Void:
    """A list of numbers counts only if it is as long as that of the moves."""
    values = declare(int64_t[3])
    has_stats: Flag = size in (stats[0].sizes[row], stats[1].sizes[row], stats[2].sizes[row])
    ply: Count
    kind: Count
    for ply in range(size):
        word: Span = layout.cell_at(words, codes[ply]) if codes[ply] >= 0 else Span(NULL, 0)
        buffer.put_bytes(out, word.text, word.size)
        if has_stats:
            for kind in range(3):
                values[kind] = (
                    stats[kind].numbers[ply] if stats[kind].sizes[row] == size else NO_NUMBER
                )
            if max(values[0], values[1], values[2]) != NO_NUMBER:
                put_comment(out, values[0], values[1], values[2])
        buffer.put_byte(out, ord(" "))
    out.size -= size > 0
    for kind in range(3):
        stats[kind].numbers += stats[kind].sizes[row]


@cython.cfunc
def start_of(numbers: Object) -> cython.size_t:
    data = numbers.buffers()[1]
    return data.address + numbers.offset * numbers.type.byte_width if data else 0


def sizes_of(lists: Any) -> Any:
    return pc.list_value_length(lists).fill_null(0).cast(pa.int32())


def listed_moves(moves: Any, stats: list[Any]) -> Texts:
    """`stats` has the lists of clocks, centipawns and moves to mate. Those are whole numbers."""
    items = moves.flatten()
    if not pa.types.is_dictionary(items.type):
        items = cell_texts(items).dictionary_encode()
    texts, indices = cell_texts(items.dictionary), items.indices.cast(pa.int32()).fill_null(-1)
    sizes = sizes_of(moves)
    held = [
        (sizes_of(stat), stat.flatten().cast(pa.int64(), safe=False).fill_null(NO_NUMBER))
        for stat in stats
    ]
    lists = declare(NumberLists[3])
    index: Size
    for index in range(3):
        lists[index] = NumberLists(
            cast(SizesPtr, start_of(held[index][0])), cast(NumbersPtr, start_of(held[index][1]))
        )
    words: Cells = layout.cells_of(b"", texts)
    codes: SizesPtr = cast(SizesPtr, start_of(indices))
    plies: SizesPtr = cast(SizesPtr, start_of(sizes))
    rows: Size = len(moves)
    text: Buffer = Buffer(NULL, 0, 0)
    offsets: Buffer = Buffer(NULL, 0, 0)
    ends: PlacePtr = cast(PlacePtr, buffer.extend(address(offsets), 4 * (rows + 1)))
    ends[0] = 0
    with cython.nogil:
        for index in range(rows):
            put_row(address(text), address(words), codes, plies[index], lists, index)
            codes += plies[index]
            ends[index + 1] = text.size
    is_too_long: Flag = text.size >= 2**31
    parts = [
        pa.py_buffer(buffer.take_bytes(address(offsets))),
        pa.py_buffer(buffer.take_bytes(address(text))),
    ]
    if is_too_long:
        raise pa.ArrowCapacityError("the moves of these rows take more than 2 GiB")
    return pa.StringArray.from_buffers(rows, *parts)
