"""The columns of the moves table."""

import cython
import pyarrow as pa
from cython.cimports.rokade.buffer import Byte, Size, Void, put_byte
from cython.cimports.rokade.bytescan import CString, Span, trimmed
from cython.cimports.rokade.dataset.columns import (
    ColumnPtr,
    add_bytes,
    add_count,
    add_fen,
    add_flag,
    add_move,
    add_name,
    add_number,
    end_list,
    end_string,
    make_null,
)
from cython.cimports.rokade.dataset.row import RowPtr, filler
from cython.cimports.rokade.engine.bitboards import Square
from cython.cimports.rokade.engine.fen import write_square
from cython.cimports.rokade.engine.material import exchange, material_balance
from cython.cimports.rokade.engine.played import (
    CASTLING,
    EN_PASSANT,
    NULL_MOVE,
    Move,
    captured_by,
    origin_of,
    piece_of,
    promotion_of,
    uci_target,
)
from cython.cimports.rokade.game.commands import CENTIPAWNS, CLOCK, MOVES_TO_MATE, command_value
from cython.cimports.rokade.game.cursor import Cursor, next_note
from cython.cimports.rokade.game.records import span_of
from cython.cimports.rokade.game.text import put_text
from cython.cimports.rokade.game.tokens import COMMENT_TOKEN, NAG_TOKEN

from rokade.dataset.spec import TEXT, ColumnSpec

PIECE_NAMES = cython.declare(CString[7], ["", "pawn", "knight", "bishop", "rook", "queen", "king"])
COLOR_NAMES = cython.declare(CString[2], ["white", "black"])


@cython.cfunc
@cython.nogil
def add_square(column: ColumnPtr, square: Square, move: Move) -> Void:
    name = cython.declare(Byte[2])
    add_bytes(column, name, 0 if move & NULL_MOVE else write_square(name, square))
    if move & NULL_MOVE:
        make_null(column)


@cython.cfunc
@cython.nogil
def ply(column: ColumnPtr, row: RowPtr) -> Void:
    add_number(column, row.ply)


@cython.cfunc
@cython.nogil
def color(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, COLOR_NAMES[row.before.turn])


@cython.cfunc
@cython.nogil
def move_name(column: ColumnPtr, row: RowPtr) -> Void:
    """In SAN, or with an argument in UCI."""
    add_move(column, row.move, row.argument)


@cython.cfunc
@cython.nogil
def piece(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, PIECE_NAMES[piece_of(row.move)])


@cython.cfunc
@cython.nogil
def from_square(column: ColumnPtr, row: RowPtr) -> Void:
    add_square(column, origin_of(row.move), row.move)


@cython.cfunc
@cython.nogil
def to_square(column: ColumnPtr, row: RowPtr) -> Void:
    add_square(column, uci_target(row.move), row.move)


@cython.cfunc
@cython.nogil
def captured(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, PIECE_NAMES[captured_by(row.move)])


@cython.cfunc
@cython.nogil
def promotion(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, PIECE_NAMES[promotion_of(row.move)])


@cython.cfunc
@cython.nogil
def is_check(column: ColumnPtr, row: RowPtr) -> Void:
    add_flag(column, row.after.checkers != 0)


@cython.cfunc
@cython.nogil
def has_flag(column: ColumnPtr, row: RowPtr) -> Void:
    add_flag(column, row.move & row.argument)


@cython.cfunc
@cython.nogil
def fen_before(column: ColumnPtr, row: RowPtr) -> Void:
    add_fen(column, cython.address(row.before))


@cython.cfunc
@cython.nogil
def position_hash(column: ColumnPtr, row: RowPtr) -> Void:
    add_number(column, row.before.key)


@cython.cfunc
@cython.nogil
def command(column: ColumnPtr, row: RowPtr) -> Void:
    add_count(column, command_value(row.commands + row.ply - 1, row.argument))


@cython.cfunc
@cython.nogil
def nags(column: ColumnPtr, row: RowPtr) -> Void:
    cursor: Cursor = row.cursor
    while next_note(cython.address(cursor)):
        if cursor.token.kind == NAG_TOKEN:
            add_number(column.items, cursor.token.number)
    end_list(column)


@cython.cfunc
@cython.nogil
def comment(column: ColumnPtr, row: RowPtr) -> Void:
    cursor: Cursor = row.cursor
    start: Size = column.values.size
    while next_note(cython.address(cursor)):
        if cursor.token.kind == COMMENT_TOKEN:
            text: Span = trimmed(span_of(row.records, cursor.token.start, cursor.token.end))
            if text.size and column.values.size > start:
                put_byte(cython.address(column.values), ord(" "))
            put_text(cython.address(column.values), row.records, row.score, text)
    end_string(column)
    if column.values.size == start:
        make_null(column)


@cython.cfunc
@cython.nogil
def balance(column: ColumnPtr, row: RowPtr) -> Void:
    add_number(column, material_balance(cython.address(row.after)))


@cython.cfunc
@cython.nogil
def repetitions(column: ColumnPtr, row: RowPtr) -> Void:
    add_number(column, row.repetitions)


@cython.cfunc
@cython.nogil
def halfmove_clock(column: ColumnPtr, row: RowPtr) -> Void:
    add_number(column, row.after.halfmove_clock)


@cython.cfunc
@cython.nogil
def points_netted(column: ColumnPtr, row: RowPtr) -> Void:
    add_number(column, exchange(cython.address(row.before), row.move))


MOVE_COLUMNS = [
    ColumnSpec("ply", pa.int32(), filler(ply)),
    ColumnSpec("color", TEXT, filler(color), statistics=False),
    ColumnSpec("san", TEXT, filler(move_name), needs="san", statistics=False),
    ColumnSpec("uci", TEXT, filler(move_name), 1, statistics=False),
    ColumnSpec("piece", TEXT, filler(piece), statistics=False),
    ColumnSpec("from_square", TEXT, filler(from_square), statistics=False),
    ColumnSpec("to_square", TEXT, filler(to_square), statistics=False),
    ColumnSpec("captured", TEXT, filler(captured), statistics=False),
    ColumnSpec("promotion", TEXT, filler(promotion), statistics=False),
    ColumnSpec("is_check", pa.bool_(), filler(is_check)),
    ColumnSpec("is_castling", pa.bool_(), filler(has_flag), CASTLING),
    ColumnSpec("is_en_passant", pa.bool_(), filler(has_flag), EN_PASSANT),
    ColumnSpec("fen", TEXT, filler(fen_before), encoding="plain", statistics=False),
    ColumnSpec("position_hash", pa.int64(), filler(position_hash), encoding="plain"),
    ColumnSpec("clock_ms", pa.int32(), filler(command), CLOCK, needs="commands"),
    ColumnSpec("eval_cp", pa.int32(), filler(command), CENTIPAWNS, needs="commands"),
    ColumnSpec("eval_mate", pa.int32(), filler(command), MOVES_TO_MATE, needs="commands"),
    ColumnSpec("nags", pa.list_(pa.int16()), filler(nags)),
    ColumnSpec("comment", TEXT, filler(comment), statistics=False),
    ColumnSpec("material_balance", pa.int16(), filler(balance)),
    ColumnSpec("repetitions", pa.int32(), filler(repetitions)),
    ColumnSpec("halfmove_clock", pa.int32(), filler(halfmove_clock)),
    ColumnSpec("exchange", pa.int16(), filler(points_netted)),
]
