"""The columns of the moves table."""

import cython
import pyarrow as pa
from cython import address, declare
from cython.cimports.libc.stdint import int64_t
from cython.cimports.rokade import buffer, bytescan
from cython.cimports.rokade.buffer import Size, Void
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.dataset import columns, row as rows
from cython.cimports.rokade.dataset.columns import ColumnPtr
from cython.cimports.rokade.dataset.row import RowPtr
from cython.cimports.rokade.engine import bitboards, material, move_bits
from cython.cimports.rokade.engine.bitboards import NO_SQUARE, Square
from cython.cimports.rokade.engine.boards import Variant
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.engine.piece_types import KING, NO_PIECE, Color, Piece
from cython.cimports.rokade.game import clocks_and_evals
from cython.cimports.rokade.game.clocks_and_evals import ABSENT, Stat
from cython.cimports.rokade.game.model import cursor as cursors, records as game_records
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.tokens import TokenKind

from rokade.dataset.board_columns import BOARD_COLUMNS
from rokade.dataset.spec import TEXT, ColumnSpec
from rokade.notation.written_move import FILES

PIECE_NAMES = declare(CString[7], ["", "pawn", "knight", "bishop", "rook", "queen", "king"])
LETTERS = declare(CString, "vPNBRQK")  # the first stands between the sides
COLOR_NAMES = declare(CString[2], ["white", "black"])
SQUARE_NAMES = declare(CString[65])
SQUARE_BYTES = [*(f"{file}{rank}".encode() for rank in range(1, 9) for file in FILES), b""]
SQUARE_NAMES[:] = SQUARE_BYTES


@cython.cfunc
@cython.nogil
def add_square(column: ColumnPtr, square: Square, move: Move) -> Void:
    columns.add_listed(column, SQUARE_NAMES, NO_SQUARE if move & MoveBits.NULL_MOVE else square)


@cython.cfunc
@cython.nogil
def ply(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number(column, row.ply)


@cython.cfunc
@cython.nogil
def color(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_listed(column, COLOR_NAMES, row.before.turn)


@cython.cfunc
@cython.nogil
def move_name(column: ColumnPtr, row: RowPtr) -> Void:
    """In SAN, or with an argument in UCI."""
    columns.add_move(column, row.move, row.argument)


@cython.cfunc
@cython.nogil
def piece(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_listed(column, PIECE_NAMES, move_bits.piece_of(row.move))


@cython.cfunc
@cython.nogil
def from_square(column: ColumnPtr, row: RowPtr) -> Void:
    add_square(
        column,
        NO_SQUARE if move_bits.is_drop(row.move) else move_bits.origin_of(row.move),
        row.move,
    )


@cython.cfunc
@cython.nogil
def to_square(column: ColumnPtr, row: RowPtr) -> Void:
    add_square(column, move_bits.uci_target(row.move), row.move)


@cython.cfunc
@cython.nogil
def captured(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_listed(column, PIECE_NAMES, move_bits.captured_by(row.move))


@cython.cfunc
@cython.nogil
def promotion(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_listed(
        column, PIECE_NAMES, 0 if move_bits.is_drop(row.move) else move_bits.promotion_of(row.move)
    )


@cython.cfunc
@cython.nogil
def is_check(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_flag(column, row.after.checkers != 0)
    if row.after.variant == Variant.ANTICHESS:
        columns.make_null(column)


@cython.cfunc
@cython.nogil
def has_flag(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_flag(column, row.move & row.argument)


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
def command(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_count(column, clocks_and_evals.stat_value(row.stats + row.ply - 1, row.argument))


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
def balance(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number_or_null(
        column, material.material_balance(row.after), material.has_balance(row.after)
    )


@cython.cfunc
@cython.nogil
def repetitions(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number(column, row.repetitions)


@cython.cfunc
@cython.nogil
def halfmove_clock(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number(column, row.after.halfmove_clock)


@cython.cfunc
@cython.nogil
def points_netted(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number_or_null(
        column, material.exchange(row.before, row.move), not row.before.variant
    )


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


MOVE_COLUMNS = [
    ColumnSpec("ply", pa.int32(), rows.filler(ply), encoding="delta"),
    ColumnSpec("color", TEXT, rows.filler(color), encoding="codes", statistics=False),
    ColumnSpec(
        "san", TEXT, rows.filler(move_name), needs="san", encoding="codes", statistics=False
    ),
    ColumnSpec("uci", TEXT, rows.filler(move_name), 1, encoding="codes", statistics=False),
    ColumnSpec("piece", TEXT, rows.filler(piece), encoding="codes", statistics=False),
    ColumnSpec("from_square", TEXT, rows.filler(from_square), encoding="codes", statistics=False),
    ColumnSpec("to_square", TEXT, rows.filler(to_square), encoding="codes", statistics=False),
    ColumnSpec("captured", TEXT, rows.filler(captured), encoding="codes", statistics=False),
    ColumnSpec("promotion", TEXT, rows.filler(promotion), encoding="codes", statistics=False),
    ColumnSpec("is_check", pa.bool_(), rows.filler(is_check)),
    ColumnSpec("is_castling", pa.bool_(), rows.filler(has_flag), MoveBits.CASTLING),
    ColumnSpec("is_en_passant", pa.bool_(), rows.filler(has_flag), MoveBits.EN_PASSANT),
    ColumnSpec("fen", TEXT, rows.filler(fen_before), encoding="plain", statistics=False),
    ColumnSpec("position_hash", pa.int64(), rows.filler(position_hash), encoding="plain"),
    ColumnSpec("clock_ms", pa.int32(), rows.filler(command), Stat.CLOCK, needs="stats"),
    ColumnSpec("eval_cp", pa.int32(), rows.filler(command), Stat.CENTIPAWNS, needs="stats"),
    ColumnSpec("eval_mate", pa.int32(), rows.filler(command), Stat.MOVES_TO_MATE, needs="stats"),
    ColumnSpec("nags", pa.list_(pa.int16()), rows.filler(nags)),
    ColumnSpec("comment", TEXT, rows.filler(comment), statistics=False),
    ColumnSpec("material_balance", pa.int16(), rows.filler(balance), encoding="delta"),
    ColumnSpec("repetitions", pa.int32(), rows.filler(repetitions), encoding="plain"),
    ColumnSpec("halfmove_clock", pa.int32(), rows.filler(halfmove_clock), encoding="delta"),
    ColumnSpec("exchange", pa.int16(), rows.filler(points_netted)),
    *BOARD_COLUMNS,
    *[
        column._replace(is_default=False)
        for column in [
            ColumnSpec(
                "fen_after", TEXT, rows.filler(fen_after), encoding="plain", statistics=False
            ),
            ColumnSpec("material", TEXT, rows.filler(men_left), statistics=False),
            ColumnSpec(
                "move_time_ms", pa.int32(), rows.filler(command), Stat.MOVE_TIME, needs="times"
            ),
            ColumnSpec("depth", pa.int32(), rows.filler(command), Stat.DEPTH, needs="stats"),
            ColumnSpec("eval_loss_cp", pa.int32(), rows.filler(evaluation_lost), needs="stats"),
        ]
    ],
]
