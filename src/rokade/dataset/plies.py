"""Fills the moves table, one row a ply, by playing the main line once more."""

import cython
from cython.cimports.libc.string import memset
from cython.cimports.rokade.buffer import (
    Buffer,
    BufferPtr,
    Byte,
    Flag,
    Size,
    Void,
    put_byte,
    release,
)
from cython.cimports.rokade.bytescan import CString, Span, trimmed
from cython.cimports.rokade.dataset.columns import (
    ABSENT,
    ColumnPtr,
    add_bytes,
    add_fen,
    add_flag,
    add_move,
    add_name,
    add_number,
    add_number_or_null,
    columns_in,
    end_list,
    end_string,
    make_null,
)
from cython.cimports.rokade.dataset.commands import Readings, ReadingsPtr, read_commands
from cython.cimports.rokade.dataset.plies import (
    PLY_CAPTURED,
    PLY_CLOCK_MS,
    PLY_COLOR,
    PLY_COMMENT,
    PLY_EVAL_CP,
    PLY_EVAL_MATE,
    PLY_EXCHANGE,
    PLY_FEN,
    PLY_FROM_SQUARE,
    PLY_GAME,
    PLY_HALFMOVE_CLOCK,
    PLY_IS_CASTLING,
    PLY_IS_CHECK,
    PLY_IS_EN_PASSANT,
    PLY_MATERIAL_BALANCE,
    PLY_NAGS,
    PLY_NUMBER,
    PLY_PIECE,
    PLY_POSITION_HASH,
    PLY_PROMOTION,
    PLY_REPETITIONS,
    PLY_SAN,
    PLY_SOURCE,
    PLY_TO_SQUARE,
    PLY_UCI,
)
from cython.cimports.rokade.engine.endings import History, HistoryPtr, begin_history, remember
from cython.cimports.rokade.engine.fen import write_square
from cython.cimports.rokade.engine.material import exchange, material_balance
from cython.cimports.rokade.engine.position import play
from cython.cimports.rokade.engine.types import (
    CASTLING,
    EN_PASSANT,
    GIVES_CHECK,
    IN_CHESS960,
    NULL_MOVE,
    Count,
    Move,
    Position,
    PositionPtr,
    Square,
    captured_by,
    destination_of,
    origin_of,
    piece_of,
    promotion_of,
    target_of,
)
from cython.cimports.rokade.reading.records import (
    BROKEN_TOKEN,
    COMMENT_TOKEN,
    MOVE_TOKEN,
    NAG_TOKEN,
    OPEN_TOKEN,
    WANTED,
    RecordsPtr,
    ScorePtr,
    TokenPtr,
    end_of_line,
    first_token,
    next_move,
    score_at,
    score_count,
    span_of,
)
from cython.cimports.rokade.reading.scanner import records_in
from cython.cimports.rokade.reading.text import put_text
from cython.cimports.rokade.replay.replayer import set_up

from rokade.dataset.columns import Rows
from rokade.reading.scanner import Batch

PIECE_NAMES = cython.declare(CString[7], ["", "pawn", "knight", "bishop", "rook", "queen", "king"])
COLOR_NAMES = cython.declare(CString[2], ["white", "black"])


@cython.cfunc
@cython.nogil
def add_square(column: ColumnPtr, square: Square, is_known: Flag) -> Void:
    name = cython.declare(Byte[2])
    add_bytes(column, name, write_square(name, square) * is_known)
    if not is_known:
        make_null(column)


@cython.cfunc
@cython.nogil
def add_step(columns: ColumnPtr, position: PositionPtr, move: Move) -> Void:
    """What is known before the move is played."""
    add_name(columns + PLY_COLOR, COLOR_NAMES[position.turn])
    add_move(columns + PLY_SAN, move, False)
    add_move(columns + PLY_UCI, move, True)
    add_name(columns + PLY_PIECE, PIECE_NAMES[piece_of(move)])
    target: Square = target_of(move) if move & IN_CHESS960 else destination_of(move)
    add_square(columns + PLY_FROM_SQUARE, origin_of(move), not move & NULL_MOVE)
    add_square(columns + PLY_TO_SQUARE, target, not move & NULL_MOVE)
    add_name(columns + PLY_CAPTURED, PIECE_NAMES[captured_by(move)])
    add_name(columns + PLY_PROMOTION, PIECE_NAMES[promotion_of(move)])
    add_flag(columns + PLY_IS_CHECK, move & GIVES_CHECK)
    add_flag(columns + PLY_IS_CASTLING, move & CASTLING)
    add_flag(columns + PLY_IS_EN_PASSANT, move & EN_PASSANT)
    add_fen(columns + PLY_FEN, position)
    add_number(columns + PLY_POSITION_HASH, position.key)
    if columns[PLY_EXCHANGE].wanted:
        add_number(columns + PLY_EXCHANGE, exchange(position, move))


@cython.cfunc
@cython.nogil
def add_annotations(
    columns: ColumnPtr, records: RecordsPtr, score: ScorePtr, token: TokenPtr
) -> Void:
    """The NAGs and comments between the move at `token` and the next, outside variations."""
    end: TokenPtr = first_token(records, score) + score.token_count
    comment: ColumnPtr = columns + PLY_COMMENT
    start: Size = comment.values.size
    token += 1
    while token < end and token.kind not in (MOVE_TOKEN, BROKEN_TOKEN):
        if token.kind == OPEN_TOKEN:
            token = end_of_line(token + 1, end)
        elif token.kind == NAG_TOKEN:
            add_number(columns[PLY_NAGS].items, token.number)
        elif token.kind == COMMENT_TOKEN and comment.wanted:
            text: Span = trimmed(span_of(records, token.start, token.end))
            if text.size and comment.values.size > start:
                put_byte(cython.address(comment.values), ord(" "))
            put_text(cython.address(comment.values), records, score, text)
        token += 1
    end_list(columns + PLY_NAGS)
    if comment.values.size > start:
        end_string(comment)
    else:
        add_name(comment, "")


@cython.cfunc
@cython.nogil
def add_readings(columns: ColumnPtr, readings: Readings) -> Void:
    add_number_or_null(columns + PLY_CLOCK_MS, readings.clock_ms, readings.clock_ms != ABSENT)
    add_number_or_null(columns + PLY_EVAL_CP, readings.eval_cp, readings.eval_cp != ABSENT)
    add_number_or_null(columns + PLY_EVAL_MATE, readings.eval_mate, readings.eval_mate != ABSENT)


@cython.cfunc
@cython.nogil
def add_game(
    columns: ColumnPtr,
    records: RecordsPtr,
    score: ScorePtr,
    history: HistoryPtr,
    scratch: BufferPtr,
) -> Void:
    position = cython.declare(Position)
    set_up(cython.address(position), records, score)
    begin_history(history, cython.address(position))
    readings: ReadingsPtr = cython.NULL
    if columns[PLY_CLOCK_MS].wanted | columns[PLY_EVAL_CP].wanted | columns[PLY_EVAL_MATE].wanted:
        readings = read_commands(records, score, scratch)
    token: TokenPtr = first_token(records, score)
    end: TokenPtr = token + score.token_count
    balance: Count = material_balance(cython.address(position))
    ply: Count
    for ply in range(score.outcome.plies):
        token = next_move(token, end)
        add_number(columns + PLY_NUMBER, ply + 1)
        add_step(columns, cython.address(position), token.move)
        add_annotations(columns, records, score, token)
        if readings:
            add_readings(columns, readings[ply])
        play(cython.address(position), token.move)
        if captured_by(token.move) or promotion_of(token.move):
            balance = material_balance(cython.address(position))
        add_number(columns + PLY_MATERIAL_BALANCE, balance)
        add_number(columns + PLY_REPETITIONS, remember(history, cython.address(position)))
        add_number(columns + PLY_HALFMOVE_CLOCK, position.halfmove_clock)
        token += 1


def add_plies(rows: Rows, batch: Batch, first: Count) -> None:
    """Of the wanted games from index `first` on."""
    columns: ColumnPtr = columns_in(rows)
    records: RecordsPtr = records_in(batch)
    source: bytes = batch.block.source.encode()
    name: Span = Span(source, len(source))
    scratch: Buffer = Buffer(cython.NULL, 0, 0)
    history = cython.declare(History)
    memset(cython.address(history), 0, cython.sizeof(History))
    index: Count
    with cython.nogil:
        for index in range(first, score_count(records)):
            score: ScorePtr = score_at(records, index)
            if score.verdict == WANTED and score.outcome.plies:
                add_game(columns, records, score, cython.address(history), cython.address(scratch))
                for _ in range(score.outcome.plies):
                    add_bytes(columns + PLY_SOURCE, name.text, name.size)
                    add_number(columns + PLY_GAME, records.first_game + index)
        release(cython.address(scratch))
        release(cython.address(history.visits))
