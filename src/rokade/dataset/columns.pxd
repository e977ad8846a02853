# Columns in Arrow's memory layout.

from libc.stdint cimport int16_t, int32_t, int64_t

from rokade.buffer cimport (
    Buffer, Count, Flag, Object, Out, Size, extend, put_byte, put_bytes, unlikely
)
from rokade.bytescan cimport CString
from rokade.engine.boards cimport PositionPtr
from rokade.game.clocks_and_evals cimport ABSENT

ctypedef struct Column:
    Size width  # of a number, in bytes; 0 for a flag
    Size length
    Size nulls
    Buffer validity  # written only as far as the last null
    Buffer offsets  # where each string or list ends
    Buffer values
    Column* items  # of a list; for a map, its keys and then its values; for codes, their words
    Flag is_coded
    Buffer codes  # by the key of a word, its place in `items`, counted from 1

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
    cdef size_t place = column.length
    if place % 8 == 0:
        put_byte(&column.values, 0)
    column.values.data[place // 8] |= (flag != 0) << place % 8
    column.length += 1

cdef inline void add_bytes(ColumnPtr column, const void* text, Size size) noexcept nogil:
    put_bytes(&column.values, text, size)
    end_string(column)

cdef inline Count code_of(ColumnPtr column, Size key) noexcept nogil:
    """-1 for a word that is not among the items yet."""
    return (<int32_t*>column.codes.data)[key] - 1 if 4 * key < column.codes.size else -1

cdef inline void make_null(ColumnPtr column) noexcept nogil:
    """Of the value that was added last."""
    cdef size_t last = column.length - 1
    if unlikely(<Size>(last // 8) >= column.validity.size):
        cover(column)
    column.validity.data[last // 8] &= ~(1 << last % 8)
    column.nulls += 1

cdef inline void add_number_or_null(ColumnPtr column, int64_t number, Flag is_known) noexcept nogil:
    add_number(column, number if is_known else 0)
    if not is_known:
        make_null(column)

cdef inline void add_count(ColumnPtr column, Count count) noexcept nogil:
    """`ABSENT` is null."""
    add_number_or_null(column, count, count != ABSENT)

cdef void prepare_column(ColumnPtr column, Object type) except *
cdef Object take_array(ColumnPtr column, Object type)
cdef void release_column(ColumnPtr column) noexcept

cdef void cover(ColumnPtr column) noexcept nogil
cdef Count new_code(ColumnPtr column, Size key) noexcept nogil
cdef void repeat_last(ColumnPtr column, Size times) noexcept nogil
cdef void add_name(ColumnPtr column, CString name) noexcept nogil
cdef void add_fen(ColumnPtr column, PositionPtr position) noexcept nogil
