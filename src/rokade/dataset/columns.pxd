# Columns in Arrow's memory layout.

from libc.stdint cimport int16_t, int32_t, int64_t

from rokade.buffer cimport Buffer, Count, Flag, Object, Out, Size, extend, put_byte, put_bytes
from rokade.bytescan cimport CString
from rokade.engine.boards cimport PositionPtr
from rokade.engine.played cimport Move

ctypedef struct Column:
    Size width  # of a number, in bytes; 0 for a flag
    Size length
    Size nulls
    Buffer validity  # written only as far as the last null
    Buffer offsets  # where each string or list ends
    Buffer values
    Column* items  # of a list; for a map, its keys and then its values

ctypedef Column* ColumnPtr
ctypedef int32_t* OffsetPtr
ctypedef int16_t* ShortPtr


cdef inline void end_item(ColumnPtr column, Size end) noexcept nogil:
    (<int32_t*>extend(&column.offsets, 4))[0] = end
    column.length += 1

cdef inline void end_string(ColumnPtr column) noexcept nogil:
    """After its bytes have been put in `values`."""
    end_item(column, column.values.size)

cdef inline void end_list(ColumnPtr column) noexcept nogil:
    end_item(column, column.items.length)

cdef inline void add_number(ColumnPtr column, int64_t number) noexcept nogil:
    cdef Out place = extend(&column.values, column.width)
    if column.width == 1:
        place[0] = number
    elif column.width == 2:
        (<int16_t*>place)[0] = number
    elif column.width == 4:
        (<int32_t*>place)[0] = number
    else:
        (<int64_t*>place)[0] = number
    column.length += 1

cdef inline void add_flag(ColumnPtr column, Flag flag) noexcept nogil:
    if column.length % 8 == 0:
        put_byte(&column.values, 0)
    column.values.data[column.length // 8] |= (flag != 0) << column.length % 8
    column.length += 1

cdef inline void add_bytes(ColumnPtr column, const void* text, Size size) noexcept nogil:
    put_bytes(&column.values, text, size)
    end_string(column)

cdef void prepare_column(ColumnPtr column, Object type) except *
cdef Object take_array(ColumnPtr column, Object type)
cdef void release_column(ColumnPtr column) noexcept

cdef void make_null(ColumnPtr column) noexcept nogil
cdef void add_number_or_null(ColumnPtr column, int64_t number, Flag is_known) noexcept nogil
cdef void add_count(ColumnPtr column, Count count) noexcept nogil
cdef void repeat_last(ColumnPtr column, Size times) noexcept nogil
cdef void add_name(ColumnPtr column, CString name) noexcept nogil
cdef void add_move(ColumnPtr column, Move move, Flag as_uci) noexcept nogil
cdef void add_fen(ColumnPtr column, PositionPtr position) noexcept nogil
