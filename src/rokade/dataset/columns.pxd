# Columns in Arrow's memory layout. Adding to a column that is not wanted does nothing.

from libc.stdint cimport int16_t, int32_t, int64_t

from rokade.buffer cimport *
from rokade.bytescan cimport CString
from rokade.engine.types cimport Count, Move, PositionPtr

cdef enum:
    MAX_COLUMNS = 48
    MAX_ITEM_COLUMNS = 96
    ABSENT = -2147483647  # stands for null among numbers

ctypedef struct Column:
    Flag wanted
    Size width  # of a number, in bytes
    Size length
    Size nulls
    Buffer validity  # written only as far as the last null
    Buffer offsets  # where each string or list ends
    Buffer values
    Column* items  # of a list; for a map, its keys and then its values

ctypedef Column* ColumnPtr


cdef inline void end_item(ColumnPtr column, Size end) noexcept nogil:
    (<int32_t*>extend(&column.offsets, 4))[0] = end
    column.length += 1

cdef inline void end_string(ColumnPtr column) noexcept nogil:
    """After its bytes have been put in `values`."""
    end_item(column, column.values.size)

cdef inline void end_list(ColumnPtr column) noexcept nogil:
    if column.wanted:
        end_item(column, column.items.length)

cdef inline void add_number(ColumnPtr column, int64_t number) noexcept nogil:
    if not column.wanted:
        return
    cdef Cursor place = extend(&column.values, column.width)
    if column.width == 2:
        (<int16_t*>place)[0] = number
    elif column.width == 4:
        (<int32_t*>place)[0] = number
    else:
        (<int64_t*>place)[0] = number
    column.length += 1

cdef inline void add_flag(ColumnPtr column, Flag flag) noexcept nogil:
    if not column.wanted:
        return
    if column.length % 8 == 0:
        put_byte(&column.values, 0)
    column.values.data[column.length // 8] |= (flag != 0) << column.length % 8
    column.length += 1

cdef inline void add_bytes(ColumnPtr column, const void* text, Size size) noexcept nogil:
    if column.wanted:
        put_bytes(&column.values, text, size)
        end_string(column)

cdef ColumnPtr columns_in(Object table) except NULL

cdef void make_null(ColumnPtr column) noexcept nogil
cdef void add_number_or_null(ColumnPtr column, int64_t number, Flag is_known) noexcept nogil
cdef void add_name(ColumnPtr column, CString name) noexcept nogil
cdef void add_move(ColumnPtr column, Move move, Flag as_uci) noexcept nogil
cdef void add_fen(ColumnPtr column, PositionPtr position) noexcept nogil
