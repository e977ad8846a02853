"""The columns of the moves table."""

from typing import Any

import cython
import pyarrow as pa
from cython import address, declare
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Count, Flag, Size, Void
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.dataset import columns, row as rows, stretches
from cython.cimports.rokade.dataset.columns import ColumnPtr
from cython.cimports.rokade.dataset.row import RowPtr
from cython.cimports.rokade.dataset.stretches import COLOR_NAMES, PIECE_NAMES
from cython.cimports.rokade.engine import bitboards, material, move_bits
from cython.cimports.rokade.engine.boards import Variant
from cython.cimports.rokade.engine.move_bits import MoveBits
from cython.cimports.rokade.engine.piece_types import KING, NO_PIECE, Color, Piece
from cython.cimports.rokade.game import clocks_and_evals
from cython.cimports.rokade.game.clocks_and_evals import ABSENT, Stat
from cython.cimports.rokade.game.model import cursor as cursors, records as game_records
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.tokens import TokenKind

from rokade.dataset.board_columns import BOARD_COLUMNS
from rokade.dataset.spec import TEXT, ColumnSpec

LETTERS = declare(CString, "vPNBRQK")  # the first stands between the sides


@cython.cfunc
@cython.inline
@cython.nogil
def name_of(piece: Piece) -> Count:
    return PIECE_NAMES + piece if piece else ABSENT


@cython.cfunc
@cython.nogil
def ply(row: RowPtr, argument: Count) -> Count:
    return row.ply


@cython.cfunc
@cython.nogil
def color(row: RowPtr, argument: Count) -> Count:
    return COLOR_NAMES + row.before.turn


@cython.cfunc
@cython.nogil
def move(row: RowPtr, argument: Count) -> Count:
    return row.move


@cython.cfunc
@cython.nogil
def piece(row: RowPtr, argument: Count) -> Count:
    return name_of(move_bits.piece_of(row.move))


@cython.cfunc
@cython.nogil
def from_square(row: RowPtr, argument: Count) -> Count:
    has_none: Flag = row.move & MoveBits.NULL_MOVE or move_bits.is_drop(row.move)
    return ABSENT if has_none else move_bits.origin_of(row.move)


@cython.cfunc
@cython.nogil
def to_square(row: RowPtr, argument: Count) -> Count:
    return ABSENT if row.move & MoveBits.NULL_MOVE else move_bits.uci_target(row.move)


@cython.cfunc
@cython.nogil
def captured(row: RowPtr, argument: Count) -> Count:
    return name_of(move_bits.captured_by(row.move))


@cython.cfunc
@cython.nogil
def promotion(row: RowPtr, argument: Count) -> Count:
    return ABSENT if move_bits.is_drop(row.move) else name_of(move_bits.promotion_of(row.move))


@cython.cfunc
@cython.nogil
def is_check(row: RowPtr, argument: Count) -> Count:
    return ABSENT if row.after.variant == Variant.ANTICHESS else row.after.checkers != 0


@cython.cfunc
@cython.nogil
def has_flag(row: RowPtr, argument: Count) -> Count:
    return row.move & argument


@cython.cfunc
@cython.nogil
def fen_before(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_fen(column, row.before)


@cython.cfunc
@cython.nogil
def position_hash(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number(column, row.before.key)


@cython.cfunc
@cython.nogil
def command(row: RowPtr, argument: Count) -> Count:
    return clocks_and_evals.stat_value(row.stats + row.ply - 1, argument)


@cython.cfunc
@cython.nogil
def nags(column: ColumnPtr, row: RowPtr) -> Void:
    cursor: Cursor = row.cursor
    while cursors.next_note(address(cursor)):
        if cursor.token.kind == TokenKind.NAG:
            columns.add_number(column.items, cursor.token.number)
    columns.end_list(column)


@cython.cfunc
@cython.nogil
def comment(column: ColumnPtr, row: RowPtr) -> Void:
    cursor: Cursor = row.cursor
    start: Size = column.values.size
    while cursors.next_note(address(cursor)):
        if cursor.token.kind == TokenKind.COMMENT:
            text: Span = bytescan.trimmed(
                game_records.span_of(row.records, cursor.token.start, cursor.token.end)
            )
            if text.size and column.values.size > start:
                buffer.put_byte(address(column.values), ord(" "))
            bytescan.put_span(address(column.values), text)
    columns.end_string(column)
    if column.values.size == start:
        columns.make_null(column)


@cython.cfunc
@cython.nogil
def balance(row: RowPtr, argument: Count) -> Count:
    return row.balance if material.has_balance(row.after) else ABSENT


@cython.cfunc
@cython.nogil
def repetitions(row: RowPtr, argument: Count) -> Count:
    return row.repetitions


@cython.cfunc
@cython.nogil
def halfmove_clock(row: RowPtr, argument: Count) -> Count:
    return row.after.halfmove_clock


@cython.cfunc
@cython.nogil
def points_netted(row: RowPtr, argument: Count) -> Count:
    return ABSENT if row.before.variant else material.exchange(row.before, row.move)


@cython.cfunc
@cython.nogil
def fen_after(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_fen(column, row.after)


@cython.cfunc
@cython.nogil
def men_left(column: ColumnPtr, row: RowPtr) -> Void:
    side: Color
    piece: Piece
    for side in range(2):
        buffer.put_bytes(address(column.values), LETTERS, side)
        for piece in range(KING, NO_PIECE, -1):
            for _ in range(
                bitboards.count_squares(row.after.pieces[piece] & row.after.colors[side])
            ):
                buffer.put_byte(address(column.values), LETTERS[piece])
    columns.end_string(column)


@cython.cfunc
@cython.nogil
def evaluation_lost(column: ColumnPtr, row: RowPtr) -> Void:
    after: int64_t = row.stats[row.ply - 1].eval_cp
    before: int64_t = row.stats[row.ply - 2].eval_cp if row.ply > 1 else ABSENT
    lost: int64_t = after - before if row.before.turn else before - after
    columns.add_number_or_null(column, lost, min(before, after) != ABSENT)


def number(name: str, type: Any, measure: int, argument: int = 0, **how: Any) -> ColumnSpec:
    store = stretches.store(stretches.add_numbers)
    return ColumnSpec(name, type, measure, argument, store=store, **how)


def word(name: str, measure: int, store: int = 0, **how: Any) -> ColumnSpec:
    codes = pa.uint16() if store else pa.int8()
    store = store or stretches.store(stretches.add_names)
    return ColumnSpec(name, TEXT, measure, store=store, codes=codes, statistics=False, **how)


MOVE_COLUMNS = [
    number("ply", pa.int32(), rows.measure(ply), encoding="plain"),
    word("color", rows.measure(color)),
    word("san", rows.measure(move), stretches.store(stretches.add_sans), needs="san"),
    word("uci", rows.measure(move), stretches.store(stretches.add_ucis), compresses=False),
    word("piece", rows.measure(piece)),
    word("from_square", rows.measure(from_square), compresses=False),
    word("to_square", rows.measure(to_square), compresses=False),
    word("captured", rows.measure(captured), compresses=False),
    word("promotion", rows.measure(promotion)),
    number("is_check", pa.bool_(), rows.measure(is_check), encoding="plain"),
    number("is_castling", pa.bool_(), rows.measure(has_flag), MoveBits.CASTLING, encoding="plain"),
    number(
        "is_en_passant", pa.bool_(), rows.measure(has_flag), MoveBits.EN_PASSANT, encoding="plain"
    ),
    ColumnSpec("fen", TEXT, rows.filler(fen_before), encoding="plain", statistics=False),
    ColumnSpec(
        "position_hash",
        pa.int64(),
        rows.filler(position_hash),
        encoding="plain",
        statistics=False,
        compresses=False,
    ),
    number("clock_ms", pa.int32(), rows.measure(command), Stat.CLOCK, needs="stats"),
    number(
        "eval_cp",
        pa.int32(),
        rows.measure(command),
        Stat.CENTIPAWNS,
        needs="stats",
        encoding="delta",
    ),
    number("eval_mate", pa.int32(), rows.measure(command), Stat.MOVES_TO_MATE, needs="stats"),
    ColumnSpec("nags", pa.list_(pa.int16()), rows.filler(nags)),
    ColumnSpec("comment", TEXT, rows.filler(comment), encoding="plain", statistics=False),
    number("material_balance", pa.int16(), rows.measure(balance), encoding="delta"),
    number("repetitions", pa.int32(), rows.measure(repetitions), encoding="plain"),
    number("halfmove_clock", pa.int32(), rows.measure(halfmove_clock), encoding="delta"),
    number("exchange", pa.int16(), rows.measure(points_netted), encoding="plain"),
    *BOARD_COLUMNS,
    *[
        column._replace(is_default=False)
        for column in [
            ColumnSpec(
                "fen_after", TEXT, rows.filler(fen_after), encoding="plain", statistics=False
            ),
            ColumnSpec("material", TEXT, rows.filler(men_left), statistics=False),
            number(
                "move_time_ms", pa.int32(), rows.measure(command), Stat.MOVE_TIME, needs="times"
            ),
            number("depth", pa.int32(), rows.measure(command), Stat.DEPTH, needs="stats"),
            ColumnSpec("eval_loss_cp", pa.int32(), rows.filler(evaluation_lost), needs="stats"),
        ]
    ],
]
