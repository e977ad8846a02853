"""Adds the values of up to `STRETCH` plies to a column at once. `ABSENT` is null.

The values are scratch: they may be overwritten.
"""

import cython
from cython import address, cast, declare
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import BufferPtr, Count, Flag, Out, Size, Void
from cython.cimports.rokade.bytescan import CString
from cython.cimports.rokade.dataset import columns
from cython.cimports.rokade.dataset.columns import ColumnPtr, ShortPtr
from cython.cimports.rokade.dataset.stretches import NAME_COUNT, NO_NAME, Values
from cython.cimports.rokade.engine import bitboards
from cython.cimports.rokade.engine.bitboards import rarely
from cython.cimports.rokade.engine.move_bits import Move
from cython.cimports.rokade.game.clocks_and_evals import ABSENT
from cython.cimports.rokade.notation import san
from cython.cimports.rokade.notation.san import ENGLISH_SAN, MAX_MOVE_SIZE

from rokade.notation.written_move import FILES

NAMES = declare(CString[NAME_COUNT])
NAME_BYTES = [
    *(f"{file}{rank}".encode() for rank in range(1, 9) for file in FILES),
    *[b"", b"pawn", b"knight", b"bishop", b"rook", b"queen", b"king"],
    *[b"white", b"black"],
]
NAMES[:] = NAME_BYTES


@cython.cfunc
@cython.nogil
def flip_bits(bitmap: BufferPtr, first: Size, bits: uint64_t) -> Void:
    at: Out = bitmap.data + first // 8
    bits <<= first % 8
    while bits:
        at[0] ^= bits & 255
        bits >>= 8
        at += 1


@cython.cfunc
@cython.inline
@cython.nogil
def take_nulls(column: ColumnPtr, values: Values, count: Count) -> Void:
    """Marks them in the column, whose length includes them, and leaves 0 in their place."""
    found: Count = 0
    index: Count
    for index in range(count):
        found += values[index] == ABSENT
    if not found:
        return
    nulls: uint64_t = bitboards.bit(count) - 1 if found == count else 0
    for index in range(count - 1 if found < count else -1, -1, -1):
        nulls = 2 * nulls + (values[index] == ABSENT)
    for index in range(count):
        values[index] *= values[index] != ABSENT
    columns.cover(column)
    flip_bits(address(column.validity), column.length - count, nulls)
    column.nulls += found


def add_numbers(column: ColumnPtr, values: Values, count: Count) -> Void:
    """For flags, and for numbers of up to four bytes."""
    column.length += count
    take_nulls(column, values, count)
    index: Count
    if not column.width:
        flags: uint64_t = 0
        for index in range(count - 1, -1, -1):
            flags = 2 * flags + (values[index] != 0)
        while 8 * column.values.size < column.length:
            buffer.put_byte(address(column.values), 0)
        flip_bits(address(column.values), column.length - count, flags)
        return
    out: Out = buffer.extend(address(column.values), column.width * count)
    if column.width == 1:
        for index in range(count):
            out[index] = values[index]
    elif column.width == 2:
        for index in range(count):
            cast(ShortPtr, out)[index] = values[index]
    elif count:
        memcpy(out, values, 4 * count)


def add_names(column: ColumnPtr, values: Values, count: Count) -> Void:
    index: Count
    if not column.is_coded:
        for index in range(count):
            columns.add_name(column, NAMES[NO_NAME if values[index] == ABSENT else values[index]])
        return
    for index in range(count):
        is_null: Flag = values[index] == ABSENT
        key: Size = 0 if is_null else values[index]
        code: Count = columns.code_of(column, key)
        if rarely((code < 0) & (not is_null)):
            code = columns.new_code(column, key)
            columns.add_name(column.items, NAMES[key])
        values[index] = ABSENT if is_null else code
    add_numbers(column, values, count)


@cython.cfunc
@cython.nogil
def add_move_text(column: ColumnPtr, move: Move, as_uci: Flag) -> Void:
    out: Out = buffer.reserve(address(column.values), MAX_MOVE_SIZE)
    column.values.size += (
        san.write_uci(out, move) if as_uci else san.write_move(out, move, address(ENGLISH_SAN))
    )
    columns.end_string(column)


@cython.cfunc
@cython.inline
@cython.nogil
def add_moves(column: ColumnPtr, moves: Values, count: Count, as_uci: Flag) -> Void:
    """Their codes have sixteen bits."""
    index: Count
    if not column.is_coded:
        for index in range(count):
            add_move_text(column, moves[index], as_uci)
        return
    codes: ShortPtr = cast(ShortPtr, buffer.extend(address(column.values), 2 * count))
    column.length += count
    for index in range(count):
        key: Size = san.uci_key(moves[index]) if as_uci else san.san_key(moves[index])
        code: Count = columns.code_of(column, key)
        if rarely(code < 0):
            code = columns.new_code(column, key)
            add_move_text(column.items, moves[index], as_uci)
        codes[index] = code


def add_sans(column: ColumnPtr, values: Values, count: Count) -> Void:
    add_moves(column, values, count, False)


def add_ucis(column: ColumnPtr, values: Values, count: Count) -> Void:
    add_moves(column, values, count, True)
