"""The columns of the games table."""

import cython
import pyarrow as pa
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.dataset.columns import (
    ColumnPtr,
    add_bytes,
    add_count,
    add_fen,
    add_flag,
    add_move,
    add_name,
    add_number,
    add_number_or_null,
    end_list,
    end_string,
    make_null,
)
from cython.cimports.rokade.dataset.row import RowPtr, filler
from cython.cimports.rokade.engine.endings import ENDING_COUNT
from cython.cimports.rokade.engine.material import material_balance
from cython.cimports.rokade.game.commands import (
    ABSENT,
    CENTIPAWNS,
    CLOCK,
    MOVES_TO_MATE,
    command_value,
)
from cython.cimports.rokade.game.cursor import Cursor, main_line, next_move
from cython.cimports.rokade.game.outcomes import UNCHECKED, VALID, result_text
from cython.cimports.rokade.game.records import span_of
from cython.cimports.rokade.game.start import moves_hash
from cython.cimports.rokade.game.text import put_text
from cython.cimports.rokade.notation.letterings import MAX_LANGUAGES

from rokade.dataset.spec import TEXT, ColumnSpec
from rokade.dataset.tag_columns import TAG_COLUMNS
from rokade.engine.endings import NAMES
from rokade.notation.languages import LANGUAGE_CODES

ENDING_NAMES = cython.declare(CString[ENDING_COUNT])
LANGUAGE_NAMES = cython.declare(CString[MAX_LANGUAGES])
# These keep alive the bytes that the two tables above point to.
ENDING_BYTES = [NAMES.get(code, "").encode() for code in range(ENDING_COUNT)]
LANGUAGE_BYTES = [code.encode() for code in LANGUAGE_CODES]


def fill_names() -> None:
    for place, text in enumerate(ENDING_BYTES):
        ENDING_NAMES[place] = text
    for place, text in enumerate(LANGUAGE_BYTES):
        LANGUAGE_NAMES[place] = text


fill_names()


@cython.cfunc
@cython.nogil
def source(column: ColumnPtr, row: RowPtr) -> Void:
    add_bytes(column, row.source.text, row.source.size)


@cython.cfunc
@cython.nogil
def game(column: ColumnPtr, row: RowPtr) -> Void:
    add_number(column, row.game)


@cython.cfunc
@cython.nogil
def offset(column: ColumnPtr, row: RowPtr) -> Void:
    add_number(column, row.remarks.offset)


@cython.cfunc
@cython.nogil
def valid(column: ColumnPtr, row: RowPtr) -> Void:
    add_flag(column, row.score.outcome.validity == VALID)
    if row.score.outcome.validity == UNCHECKED:
        make_null(column)


@cython.cfunc
@cython.nogil
def language(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, LANGUAGE_NAMES[row.score.outcome.language])


@cython.cfunc
@cython.nogil
def plies(column: ColumnPtr, row: RowPtr) -> Void:
    add_number(column, row.score.outcome.plies)


@cython.cfunc
@cython.nogil
def result(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, result_text(row.score.outcome.result))


@cython.cfunc
@cython.nogil
def ending(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, ENDING_NAMES[row.score.outcome.ending])


@cython.cfunc
@cython.nogil
def draw_reason(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, ENDING_NAMES[row.score.outcome.draw_reason])


@cython.cfunc
@cython.nogil
def final_fen(column: ColumnPtr, row: RowPtr) -> Void:
    if row.score.outcome.has_position:
        add_fen(column, cython.address(row.score.outcome.position))
    else:
        add_name(column, "")


@cython.cfunc
@cython.nogil
def move_list(column: ColumnPtr, row: RowPtr) -> Void:
    """In SAN, or with an argument in UCI."""
    cursor: Cursor = main_line(row.records, row.score)
    while next_move(cython.address(cursor)):
        add_move(column.items, cursor.token.move, row.argument)
    end_list(column)


@cython.cfunc
@cython.nogil
def command_list(column: ColumnPtr, row: RowPtr) -> Void:
    has_any: Flag = False
    ply: Count
    for ply in range(row.score.outcome.plies):
        has_any |= command_value(row.commands + ply, row.argument) != ABSENT
    for ply in range(row.score.outcome.plies if has_any else 0):
        add_count(column.items, command_value(row.commands + ply, row.argument))
    end_list(column)
    if not has_any:
        make_null(column)


@cython.cfunc
@cython.nogil
def first_threefold_ply(column: ColumnPtr, row: RowPtr) -> Void:
    add_count(column, row.score.outcome.first_threefold_ply or ABSENT)


@cython.cfunc
@cython.nogil
def first_fifty_moves_ply(column: ColumnPtr, row: RowPtr) -> Void:
    add_count(column, row.score.outcome.first_fifty_moves_ply or ABSENT)


@cython.cfunc
@cython.nogil
def final_balance(column: ColumnPtr, row: RowPtr) -> Void:
    balance: Count = material_balance(cython.address(row.score.outcome.position))
    add_number_or_null(column, balance, row.score.outcome.has_position)


@cython.cfunc
@cython.nogil
def hash_of_moves(column: ColumnPtr, row: RowPtr) -> Void:
    add_number_or_null(
        column, moves_hash(row.records, row.score, 0), row.score.outcome.has_position
    )


@cython.cfunc
@cython.nogil
def error_code(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, row.remarks.error_code)


@cython.cfunc
@cython.nogil
def error_ply(column: ColumnPtr, row: RowPtr) -> Void:
    add_count(column, row.remarks.error_ply or ABSENT)


@cython.cfunc
@cython.nogil
def error_message(column: ColumnPtr, row: RowPtr) -> Void:
    add_name(column, row.remarks.error_message)


@cython.cfunc
@cython.nogil
def own_text(column: ColumnPtr, row: RowPtr) -> Void:
    if row.with_pgn or row.score.outcome.validity != VALID:
        text: Span = span_of(row.records, row.score.start, row.score.end)
        put_text(cython.address(column.values), row.records, row.score, text)
        end_string(column)
    else:
        add_name(column, "")


INTEGERS = pa.list_(pa.int32())
GAME_COLUMNS = [
    ColumnSpec("source", TEXT, filler(source)),
    ColumnSpec("game", pa.int64(), filler(game), encoding="delta"),
    ColumnSpec("offset", pa.int64(), filler(offset), encoding="delta"),
    *TAG_COLUMNS,
    ColumnSpec("valid", pa.bool_(), filler(valid)),
    ColumnSpec("language", TEXT, filler(language)),
    ColumnSpec("plies", pa.int32(), filler(plies)),
    ColumnSpec("result", TEXT, filler(result), tag="Result"),
    ColumnSpec("ending", TEXT, filler(ending)),
    ColumnSpec("draw_reason", TEXT, filler(draw_reason)),
    ColumnSpec("final_fen", TEXT, filler(final_fen), encoding="plain", statistics=False),
    ColumnSpec("moves_san", pa.list_(TEXT), filler(move_list), needs="san"),
    ColumnSpec("moves_uci", pa.list_(TEXT), filler(move_list), 1),
    ColumnSpec("clocks_ms", INTEGERS, filler(command_list), CLOCK, needs="commands"),
    ColumnSpec("evals_cp", INTEGERS, filler(command_list), CENTIPAWNS, needs="commands"),
    ColumnSpec("evals_mate", INTEGERS, filler(command_list), MOVES_TO_MATE, needs="commands"),
    ColumnSpec("first_threefold_ply", pa.int32(), filler(first_threefold_ply)),
    ColumnSpec("first_fifty_moves_ply", pa.int32(), filler(first_fifty_moves_ply)),
    ColumnSpec("material_balance", pa.int16(), filler(final_balance)),
    ColumnSpec("moves_hash", pa.int64(), filler(hash_of_moves), encoding="plain"),
    ColumnSpec("error_code", TEXT, filler(error_code)),
    ColumnSpec("error_ply", pa.int32(), filler(error_ply)),
    ColumnSpec("error_message", TEXT, filler(error_message), statistics=False),
    ColumnSpec("pgn", TEXT, filler(own_text), encoding="plain", statistics=False),
]
