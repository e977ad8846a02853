"""Hands the columns of `columns.pxd` over to Arrow."""

import cython
import pyarrow as pa
from cython.cimports.libc.stdint import int64_t
from cython.cimports.libc.string import memset, strlen
from cython.cimports.rokade.buffer import (
    Cursor,
    Flag,
    Object,
    Size,
    Void,
    extend,
    release,
    reserve,
    take_bytes,
)
from cython.cimports.rokade.bytescan import CString
from cython.cimports.rokade.dataset.columns import (
    MAX_COLUMNS,
    MAX_ITEM_COLUMNS,
    Column,
    ColumnPtr,
    add_bytes,
    add_number,
    end_item,
    end_string,
)
from cython.cimports.rokade.engine.fen import write_fen
from cython.cimports.rokade.engine.types import MAX_FEN_SIZE, Count, Move, PositionPtr
from cython.cimports.rokade.notation.san import ENGLISH_SAN, MAX_MOVE_SIZE, write_move, write_uci


@cython.cfunc
@cython.nogil
def cover(column: ColumnPtr) -> Void:
    """Extends the validity bitmap, as valid, to the column's length."""
    missing: Size = (column.length + 7) // 8 - column.validity.size
    if missing > 0:
        memset(extend(cython.address(column.validity), missing), 0xFF, missing)


def make_null(column: ColumnPtr) -> Void:
    """Of the value that was added last."""
    if column.wanted:
        cover(column)
        column.validity.data[(column.length - 1) // 8] &= ~(1 << (column.length - 1) % 8)
        column.nulls += 1


def add_number_or_null(column: ColumnPtr, number: int64_t, is_known: Flag) -> Void:
    add_number(column, number if is_known else 0)
    if not is_known:
        make_null(column)


def add_name(column: ColumnPtr, name: CString) -> Void:
    """An empty name is null."""
    add_bytes(column, name, strlen(name))
    if not name[0]:
        make_null(column)


def add_move(column: ColumnPtr, move: Move, as_uci: Flag) -> Void:
    if column.wanted:
        out: Cursor = reserve(cython.address(column.values), MAX_MOVE_SIZE)
        column.values.size += (
            write_uci(out, move) if as_uci else write_move(out, move, cython.address(ENGLISH_SAN))
        )
        end_string(column)


def add_fen(column: ColumnPtr, position: PositionPtr) -> Void:
    if column.wanted:
        out: Cursor = reserve(cython.address(column.values), MAX_FEN_SIZE)
        column.values.size += write_fen(out, position)
        end_string(column)


def item_types(type: Object) -> Object:
    if pa.types.is_map(type):
        return [type.key_type, type.item_type]
    return [type.value_type] if pa.types.is_list(type) else []


@cython.cfunc
def array_of(column: ColumnPtr, type: Object) -> Object:
    """Leaves the column empty."""
    length, nulls = column.length, column.nulls
    if nulls:
        cover(column)
    buffers = [pa.py_buffer(take_bytes(cython.address(column.validity))) if nulls else None]
    if column.offsets.size:
        buffers.append(pa.py_buffer(take_bytes(cython.address(column.offsets))))
        end_item(column, 0)
    column.length = column.nulls = 0
    if not column.items:
        buffers.append(pa.py_buffer(take_bytes(cython.address(column.values))))
        return pa.Array.from_buffers(type, length, buffers, nulls)
    items = [
        array_of(column.items + cython.cast(Count, index), item)
        for index, item in enumerate(item_types(type))
    ]
    if len(items) == 2:
        items = [pa.StructArray.from_arrays(items, fields=[type.key_field, type.item_field])]
    return pa.Array.from_buffers(type, length, buffers, nulls, children=items)


@cython.cfunc
def prepare(column: ColumnPtr, type: Object, wanted: Flag) -> Void:
    column.wanted = wanted
    if pa.types.is_primitive(type):
        column.width = type.bit_width // 8
    else:
        end_item(column, 0)
        column.length = 0


@cython.final
@cython.cclass
class Rows:
    """The columns of `table`, of which those in `schema` are filled."""

    columns: Column[MAX_COLUMNS]
    items: Column[MAX_ITEM_COLUMNS]
    schema: Object
    places: Object

    def __init__(self, table: Object, schema: Object) -> None:
        self.schema = schema
        self.places = [(table.get_field_index(field.name), field.type) for field in schema]
        index: Count
        place: Count
        for index, field in enumerate(table):
            wanted = schema.get_field_index(field.name) >= 0
            prepare(cython.address(self.columns[index]), field.type, wanted)
            for place, item in enumerate(item_types(field.type)):
                self.columns[index].items = cython.address(self.items[2 * index])
                prepare(cython.address(self.items[2 * index + place]), item, wanted)

    def __dealloc__(self) -> None:
        index: Count
        for index in range(MAX_COLUMNS):
            release_column(cython.address(self.columns[index]))
            release_column(cython.address(self.items[2 * index]))
            release_column(cython.address(self.items[2 * index + 1]))

    def __len__(self) -> int:
        return int(self.columns[self.places[0][0]].length)

    def take(self) -> Object:
        """The rows so far, as a record batch."""
        arrays = [
            array_of(cython.address(self.columns[cython.cast(Count, index)]), type)
            for index, type in self.places
        ]
        return pa.RecordBatch.from_arrays(arrays, schema=self.schema)


@cython.cfunc
def release_column(column: ColumnPtr) -> Void:
    release(cython.address(column.validity))
    release(cython.address(column.offsets))
    release(cython.address(column.values))


def columns_in(table: Object) -> ColumnPtr:
    rows: Rows = table
    return cython.address(rows.columns[0])
