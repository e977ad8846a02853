"""The columns of the games table."""

import cython
import pyarrow as pa
from cython import address, cast, declare
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.bytescan import CString, Span
from cython.cimports.rokade.dataset import columns, row as rows, stretches
from cython.cimports.rokade.dataset.columns import ColumnPtr
from cython.cimports.rokade.dataset.row import RowPtr
from cython.cimports.rokade.dataset.stretches import STRETCH
from cython.cimports.rokade.engine import material
from cython.cimports.rokade.engine.endings import ENDING_COUNT
from cython.cimports.rokade.game import clocks_and_evals
from cython.cimports.rokade.game.clocks_and_evals import ABSENT, Stat
from cython.cimports.rokade.game.headers import start as starts
from cython.cimports.rokade.game.model import (
    cursor as cursors,
    games,
    outcomes,
    records as game_records,
)
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.outcomes import OpeningPtr, Validity
from cython.cimports.rokade.notation.letterings import MAX_LANGUAGES

from rokade.dataset.spec import TEXT, ColumnSpec
from rokade.dataset.tag_columns import TAG_COLUMNS
from rokade.engine.endings import NAMES
from rokade.notation.languages import LANGUAGE_CODES

ENDING_NAMES = declare(CString[ENDING_COUNT])
LANGUAGE_NAMES = declare(CString[MAX_LANGUAGES])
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
    if column.is_coded and columns.code_of(column, row.source_key) >= 0:
        columns.add_number(column, columns.code_of(column, row.source_key))
        return
    if column.is_coded:
        columns.add_number(column, columns.new_code(column, row.source_key))
    columns.add_bytes(column.items if column.is_coded else column, row.source.text, row.source.size)


@cython.cfunc
@cython.nogil
def game(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number(column, row.game)


@cython.cfunc
@cython.nogil
def offset(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number_or_null(column, row.remarks.offset, row.remarks.offset >= 0)


@cython.cfunc
@cython.nogil
def valid(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_flag(column, row.record.outcome.validity == Validity.VALID)
    if row.record.outcome.validity == Validity.UNCHECKED:
        columns.make_null(column)


@cython.cfunc
@cython.nogil
def language(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_name(column, LANGUAGE_NAMES[row.record.outcome.language])


@cython.cfunc
@cython.nogil
def plies(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number(column, row.record.outcome.plies)


@cython.cfunc
@cython.nogil
def result(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_name(column, outcomes.result_text(row.record.outcome.result))


@cython.cfunc
@cython.nogil
def ending(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_name(column, ENDING_NAMES[cast(Count, row.record.outcome.ending)])


@cython.cfunc
@cython.nogil
def draw_reason(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_name(column, ENDING_NAMES[cast(Count, row.record.outcome.draw_reason)])


@cython.cfunc
@cython.nogil
def final_fen(column: ColumnPtr, row: RowPtr) -> Void:
    if row.record.outcome.has_position:
        columns.add_fen(column, address(row.record.outcome.position))
    else:
        columns.add_name(column, "")


@cython.cfunc
@cython.nogil
def move_list(column: ColumnPtr, row: RowPtr) -> Void:
    """In SAN, or with an argument in UCI."""
    moves = declare(Count[STRETCH])
    cursor: Cursor = cursors.main_line(row.records, row.record)
    left: Count = row.record.outcome.plies
    index: Count
    while left:
        count: Count = min(left, STRETCH)
        for index in range(count):
            moves[index] = cursors.next_move(address(cursor))
        if row.argument:
            stretches.add_ucis(column.items, moves, count)
        else:
            stretches.add_sans(column.items, moves, count)
        left -= count
    columns.end_list(column)


@cython.cfunc
@cython.nogil
def stat_list(column: ColumnPtr, row: RowPtr) -> Void:
    values = declare(Count[STRETCH])
    has_any: Flag = False
    index: Count
    for index in range(row.record.outcome.plies if games.has_notes(row.record) else 0):
        has_any = clocks_and_evals.stat_value(row.stats + index, row.argument) != ABSENT
        if has_any:
            break
    done: Count = 0
    while has_any and done < row.record.outcome.plies:
        count: Count = min(STRETCH, row.record.outcome.plies - done)
        for index in range(count):
            values[index] = clocks_and_evals.stat_value(row.stats + done + index, row.argument)
        stretches.add_numbers(column.items, values, count)
        done += count
    columns.end_list(column)
    if not has_any:
        columns.make_null(column)


@cython.cfunc
@cython.nogil
def first_threefold_ply(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_count(column, row.record.outcome.first_threefold_ply or ABSENT)


@cython.cfunc
@cython.nogil
def first_fifty_moves_ply(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_count(column, row.record.outcome.first_fifty_moves_ply or ABSENT)


@cython.cfunc
@cython.nogil
def final_balance(column: ColumnPtr, row: RowPtr) -> Void:
    balance: Count = material.material_balance(address(row.record.outcome.position))
    columns.add_number_or_null(
        column,
        balance,
        row.record.outcome.has_position
        and material.has_balance(address(row.record.outcome.position)),
    )


@cython.cfunc
@cython.nogil
def hash_of_moves(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_number_or_null(
        column, starts.moves_hash(row.records, row.record, 0), row.record.outcome.has_position
    )


@cython.cfunc
@cython.nogil
def error_code(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_name(column, row.remarks.error_code)


@cython.cfunc
@cython.nogil
def error_ply(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_count(column, row.remarks.error_ply or ABSENT)


@cython.cfunc
@cython.nogil
def error_message(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_name(column, row.remarks.error_message)


@cython.cfunc
@cython.nogil
def own_text(column: ColumnPtr, row: RowPtr) -> Void:
    if row.remarks.pgn[0]:
        columns.add_name(column, row.remarks.pgn)
    elif row.with_pgn or row.record.outcome.validity != Validity.VALID:
        text: Span = game_records.span_of(row.records, row.record.start, row.record.end)
        bytescan.put_span(address(column.values), text)
        columns.end_string(column)
    else:
        columns.add_name(column, "")


@cython.cfunc
@cython.nogil
def opening_text(column: ColumnPtr, row: RowPtr) -> Void:
    """Its ECO code, or with an argument its name."""
    opening: OpeningPtr = row.record.outcome.opening
    if opening:
        columns.add_name(column, opening.name if row.argument else opening.eco)
    else:
        columns.add_name(column, "")


@cython.cfunc
@cython.nogil
def matched_ply(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_count(
        column, row.record.positions_searched - 1 if row.record.positions_searched else ABSENT
    )


@cython.cfunc
@cython.nogil
def opening_ply(column: ColumnPtr, row: RowPtr) -> Void:
    columns.add_count(
        column, row.record.outcome.opening_ply if row.record.outcome.opening else ABSENT
    )


INTEGERS = pa.list_(pa.int32())
GAME_COLUMNS = [
    ColumnSpec("source", TEXT, rows.filler(source), codes=pa.int32()),
    ColumnSpec("game", pa.int64(), rows.filler(game), encoding="delta"),
    ColumnSpec("offset", pa.int64(), rows.filler(offset), encoding="delta"),
    *TAG_COLUMNS,
    ColumnSpec("valid", pa.bool_(), rows.filler(valid)),
    ColumnSpec("language", TEXT, rows.filler(language)),
    ColumnSpec("plies", pa.int32(), rows.filler(plies)),
    ColumnSpec("result", TEXT, rows.filler(result), tag="Result"),
    ColumnSpec("ending", TEXT, rows.filler(ending)),
    ColumnSpec("draw_reason", TEXT, rows.filler(draw_reason)),
    ColumnSpec("final_fen", TEXT, rows.filler(final_fen), encoding="plain", statistics=False),
    ColumnSpec("moves_san", pa.list_(TEXT), rows.filler(move_list), needs="san", codes=pa.uint16()),
    ColumnSpec("moves_uci", pa.list_(TEXT), rows.filler(move_list), 1, codes=pa.uint16()),
    ColumnSpec("clocks_ms", INTEGERS, rows.filler(stat_list), Stat.CLOCK, needs="stats"),
    ColumnSpec("evals_cp", INTEGERS, rows.filler(stat_list), Stat.CENTIPAWNS, needs="stats"),
    ColumnSpec("evals_mate", INTEGERS, rows.filler(stat_list), Stat.MOVES_TO_MATE, needs="stats"),
    ColumnSpec("first_threefold_ply", pa.int32(), rows.filler(first_threefold_ply)),
    ColumnSpec("first_fifty_moves_ply", pa.int32(), rows.filler(first_fifty_moves_ply)),
    ColumnSpec("material_balance", pa.int16(), rows.filler(final_balance)),
    ColumnSpec(
        "moves_hash", pa.int64(), rows.filler(hash_of_moves), encoding="plain", statistics=False
    ),
    ColumnSpec("error_code", TEXT, rows.filler(error_code)),
    ColumnSpec("error_ply", pa.int32(), rows.filler(error_ply)),
    ColumnSpec("error_message", TEXT, rows.filler(error_message), statistics=False),
    ColumnSpec("pgn", TEXT, rows.filler(own_text), needs="san", encoding="plain", statistics=False),
    ColumnSpec("opening_eco", TEXT, rows.filler(opening_text), needs="openings", is_default=False),
    ColumnSpec(
        "opening_name", TEXT, rows.filler(opening_text), 1, needs="openings", is_default=False
    ),
    ColumnSpec(
        "opening_ply", pa.int32(), rows.filler(opening_ply), needs="openings", is_default=False
    ),
    ColumnSpec("matched_ply", pa.int32(), rows.filler(matched_ply), is_default=False),
]
