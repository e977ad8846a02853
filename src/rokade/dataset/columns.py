"""Hands the columns of `columns.pxd` over to Arrow."""

import cython
import pyarrow as pa
from cython import NULL, address, cast, sizeof
from cython.cimports.libc.stdlib import calloc, free, realloc
from cython.cimports.libc.string import memcpy, memset, strlen
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Buffer, BufferPtr, Count, Flag, Object, Out, Size, Void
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
    make_null,
)
from cython.cimports.rokade.engine import fen as fens
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.fen import MAX_FEN_SIZE

SMALL = cython.declare(Size, 1 << 15)


def cover(column: ColumnPtr) -> Void:
    """Extends the validity bitmap, as valid, some way past the column's length."""
    missing: Size = column.length // 8 + 64 - column.validity.size
    if missing > 0:
        memset(buffer.extend(address(column.validity), missing), 0xFF, missing)


def new_code(column: ColumnPtr, key: Size) -> Count:
    """For the word that the caller adds to the items next."""
    missing: Size = 4 * (key + 1) - column.codes.size
    if missing > 0:
        memset(buffer.extend(address(column.codes), missing), 0, missing)
    cast(OffsetPtr, column.codes.data)[key] = column.items.length + 1
    return column.items.length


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
    value: Out = column.values.data + column.values.size - size
    if column.width and not is_null:
        done: Size = size
        while done < size * (times + 1):
            memcpy(value + done, value, min(done, size * (times + 1) - done))
            done *= 2
        column.values.size += size * times
        column.length += times
        return
    for _ in range(times):
        if column.offsets.size:
            add_bytes(column, value, size)
        elif size:
            add_number(column, 0)
        else:
            add_flag(column, column.values.data[last // 8] >> last % 8 & 1)
        if is_null:
            make_null(column)


def add_name(column: ColumnPtr, name: CString) -> Void:
    """An empty name is null."""
    add_bytes(column, name, strlen(name))
    if not name[0]:
        make_null(column)


def add_fen(column: ColumnPtr, position: PositionPtr) -> Void:
    out: Out = buffer.reserve(address(column.values), MAX_FEN_SIZE)
    column.values.size += fens.write_fen(out, position)
    end_string(column)


def item_types(type: Object) -> Object:
    if pa.types.is_map(type):
        return [type.key_type, type.item_type]
    return [type.value_type] if pa.types.is_nested(type) or pa.types.is_dictionary(type) else []


@cython.final
@cython.cclass
class Memory:
    """Of a buffer that Arrow has taken over."""

    data: Out

    def __dealloc__(self) -> None:
        free(self.data)


@cython.cfunc
def take_buffer(filled: BufferPtr) -> Object:
    """A large one is not copied. As much room is made again, which the next rows will need."""
    size: Size = filled.size
    if size < SMALL:
        filled.size = 0
        return pa.py_buffer(filled.data[:size] if size else b"")
    memory: Memory = Memory()
    memory.data = cast(Out, realloc(filled.data, size))
    if memory.data == NULL:
        raise MemoryError
    filled[0] = Buffer(NULL, 0, 0)
    buffer.reserve(filled, size * 5 // 8)  # it doubles this
    return pa.foreign_buffer(cast(cython.size_t, memory.data), size, memory)


def take_array(column: ColumnPtr, type: Object) -> Object:
    """Leaves the column empty."""
    length, nulls = column.length, column.nulls
    if nulls:
        cover(column)
    buffers = [take_buffer(address(column.validity)) if nulls else None]
    if column.offsets.size:
        buffers.append(take_buffer(address(column.offsets)))
        end_item(column, 0)
    column.length = column.nulls = column.codes.size = 0
    if column.is_coded or not column.items:
        buffers.append(take_buffer(address(column.values)))
    if not column.items:
        return pa.Array.from_buffers(type, length, buffers, nulls)
    items = [
        take_array(column.items + cast(Count, index), item)
        for index, item in enumerate(item_types(type))
    ]
    if column.is_coded:
        return pa.DictionaryArray.from_buffers(type, length, buffers, items[0], nulls)
    if len(items) == 2:
        items = [pa.StructArray.from_arrays(items, fields=[type.key_field, type.item_field])]
    return pa.Array.from_buffers(type, length, buffers, nulls, children=items)


def prepare_column(column: ColumnPtr, type: Object) -> Void:
    items = item_types(type)
    column.is_coded = pa.types.is_dictionary(type)
    if column.is_coded or pa.types.is_primitive(type):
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
    buffer.release(address(column.codes))
    if column.items:
        release_column(column.items)
        release_column(column.items + 1)
        free(column.items)
