"""Hands the columns of `columns.pxd` over to Arrow."""

import cython
import pyarrow as pa
from cython import NULL, address, cast, sizeof
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.stdlib import calloc, free
from cython.cimports.libc.string import memset, strlen
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Count, Flag, Object, Out, Size, Text, Void
from cython.cimports.rokade.bytescan import CString
from cython.cimports.rokade.dataset.columns import (
    Column,
    ColumnPtr,
    OffsetPtr,
    add_bytes,
    add_flag,
    add_number,
    end_item,
    end_string,
)
from cython.cimports.rokade.engine import fen as fens
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.fen import MAX_FEN_SIZE
from cython.cimports.rokade.engine.played import Move
from cython.cimports.rokade.game.commands import ABSENT
from cython.cimports.rokade.notation import san
from cython.cimports.rokade.notation.san import ENGLISH_SAN, MAX_MOVE_SIZE


@cython.cfunc
@cython.nogil
def cover(column: ColumnPtr) -> Void:
    """Extends the validity bitmap, as valid, to the column's length."""
    missing: Size = (column.length + 7) // 8 - column.validity.size
    if missing > 0:
        memset(buffer.extend(address(column.validity), missing), 0xFF, missing)


def make_null(column: ColumnPtr) -> Void:
    """Of the value that was added last."""
    cover(column)
    column.validity.data[(column.length - 1) // 8] &= ~(1 << (column.length - 1) % 8)
    column.nulls += 1


def add_number_or_null(column: ColumnPtr, number: int64_t, is_known: Flag) -> Void:
    add_number(column, number if is_known else 0)
    if not is_known:
        make_null(column)


def add_count(column: ColumnPtr, count: Count) -> Void:
    """`ABSENT` is null."""
    add_number_or_null(column, count, count != ABSENT)


def repeat_last(column: ColumnPtr, times: Size) -> Void:
    """For a column of single values."""
    last: Size = column.length - 1
    is_null: Flag = (
        last // 8 < column.validity.size and not column.validity.data[last // 8] >> last % 8 & 1
    )
    size: Size = column.width
    if column.offsets.size:
        ends: OffsetPtr = cast(OffsetPtr, column.offsets.data)
        size = ends[last + 1] - ends[last]
    buffer.reserve(address(column.values), size * times)  # so that the value stays where it is
    value: Text = column.values.data + column.values.size - size
    for _ in range(times):
        if column.offsets.size:
            add_bytes(column, value, size)
        elif size:
            buffer.put_bytes(address(column.values), value, size)
            column.length += 1
        else:
            add_flag(column, column.values.data[last // 8] >> last % 8 & 1)
        if is_null:
            make_null(column)


def add_name(column: ColumnPtr, name: CString) -> Void:
    """An empty name is null."""
    add_bytes(column, name, strlen(name))
    if not name[0]:
        make_null(column)


def add_move(column: ColumnPtr, move: Move, as_uci: Flag) -> Void:
    out: Out = buffer.reserve(address(column.values), MAX_MOVE_SIZE)
    column.values.size += (
        san.write_uci(out, move) if as_uci else san.write_move(out, move, address(ENGLISH_SAN))
    )
    end_string(column)


def add_fen(column: ColumnPtr, position: PositionPtr) -> Void:
    out: Out = buffer.reserve(address(column.values), MAX_FEN_SIZE)
    column.values.size += fens.write_fen(out, position)
    end_string(column)


def item_types(type: Object) -> Object:
    if pa.types.is_map(type):
        return [type.key_type, type.item_type]
    return [type.value_type] if pa.types.is_nested(type) else []


def take_array(column: ColumnPtr, type: Object) -> Object:
    """Leaves the column empty."""
    length, nulls = column.length, column.nulls
    if nulls:
        cover(column)
    buffers = [pa.py_buffer(buffer.take_bytes(address(column.validity))) if nulls else None]
    if column.offsets.size:
        buffers.append(pa.py_buffer(buffer.take_bytes(address(column.offsets))))
        end_item(column, 0)
    column.length = column.nulls = 0
    if not column.items:
        buffers.append(pa.py_buffer(buffer.take_bytes(address(column.values))))
        return pa.Array.from_buffers(type, length, buffers, nulls)
    items = [
        take_array(column.items + cast(Count, index), item)
        for index, item in enumerate(item_types(type))
    ]
    if len(items) == 2:
        items = [pa.StructArray.from_arrays(items, fields=[type.key_field, type.item_field])]
    return pa.Array.from_buffers(type, length, buffers, nulls, children=items)


def prepare_column(column: ColumnPtr, type: Object) -> Void:
    items = item_types(type)
    if pa.types.is_primitive(type):
        column.width = type.bit_width // 8
    elif not pa.types.is_fixed_size_list(type):
        end_item(column, 0)
        column.length = 0
    if items:
        column.items = cast(ColumnPtr, calloc(2, sizeof(Column)))
        if column.items == NULL:
            raise MemoryError
    for index, item in enumerate(items):
        prepare_column(column.items + cast(Count, index), item)


def release_column(column: ColumnPtr) -> Void:
    buffer.release(address(column.validity))
    buffer.release(address(column.offsets))
    buffer.release(address(column.values))
    if column.items:
        release_column(column.items)
        release_column(column.items + 1)
        free(column.items)
