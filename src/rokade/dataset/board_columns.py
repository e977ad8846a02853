"""The columns of the moves table that a model is trained on."""

import cython
import pyarrow as pa
from cython import address, cast, declare
from cython.cimports.libc.stdint import int16_t
from cython.cimports.rokade import buffer
from cython.cimports.rokade.buffer import Count, Flag, Size, Void
from cython.cimports.rokade.dataset import columns, row as rows
from cython.cimports.rokade.dataset.columns import ColumnPtr, ShortPtr
from cython.cimports.rokade.dataset.row import RowPtr
from cython.cimports.rokade.engine import bitboards, boards, move_bits, moves as engine_moves
from cython.cimports.rokade.engine.bitboards import NO_SQUARE, Bitboard, BitboardPtr, bit
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, Move, MoveBits
from cython.cimports.rokade.engine.piece_types import KING, PAWN, Color, Piece

from rokade.dataset.spec import ColumnSpec
from rokade.notation.move_names import MOVE_NAMES
from rokade.notation.written_move import FILES

INDEXES = declare(int16_t[1 << 15])  # by a move's squares and promotion


def fill_indexes() -> None:
    for index, name in enumerate(MOVE_NAMES):
        origin, target = [FILES.index(name[at]) + 8 * int(name[at + 1]) - 8 for at in [0, 2]]
        promotion = "  nbrq".index(name[4]) if len(name) == 5 else 0
        INDEXES[origin | target << 6 | promotion << 12] = index


fill_indexes()


@cython.cfunc
@cython.inline
@cython.nogil
def has_index(move: Move) -> Flag:
    """`MOVE_NAMES` has no drops, and no promotions to a king."""
    return not move_bits.is_drop(move) and move_bits.promotion_of(move) != KING


@cython.cfunc
@cython.nogil
def is_flipped(row: RowPtr) -> Flag:
    return row.flips and row.before.turn


@cython.cfunc
@cython.inline
@cython.nogil
def index_of(move: Move, flipped: Flag) -> Count:
    squares: Size = move & MoveBits.SQUARES_AND_PROMOTION
    if move & MoveBits.CASTLING:
        squares = move_bits.origin_of(move) | move_bits.uci_target(move) << 6
    return INDEXES[squares ^ (56 | 56 << 6) * flipped]


@cython.cfunc
@cython.nogil
def piece_boards(column: ColumnPtr, row: RowPtr) -> Void:
    out: BitboardPtr = cast(BitboardPtr, buffer.extend(address(column.items.values), 12 * 8))
    side: Color
    piece: Piece
    for side in range(2):
        for piece in range(PAWN, KING + 1):
            pieces: Bitboard = row.before.pieces[piece] & row.before.colors[side ^ is_flipped(row)]
            out[6 * side + piece - PAWN] = bitboards.mirrored(pieces) if is_flipped(row) else pieces
    column.items.length += 12
    column.length += 1


@cython.cfunc
@cython.nogil
def castling_rights(column: ColumnPtr, row: RowPtr) -> Void:
    rights: Count = 0
    side: Color
    for side in range(2):
        color: Color = side ^ is_flipped(row)
        rooks: Bitboard = row.before.castling & bitboards.home_rank(color)
        left: Bitboard = bit(boards.king_of(row.before, color)) - 1 if rooks else 0
        rights |= (rooks & ~left != 0) + 2 * (rooks & left != 0) << 2 * side
    columns.add_number(column, rights)


@cython.cfunc
@cython.nogil
def en_passant_square(column: ColumnPtr, row: RowPtr) -> Void:
    square: Count = row.before.en_passant
    columns.add_number(column, -1 if square == NO_SQUARE else square ^ 56 * is_flipped(row))


@cython.cfunc
@cython.nogil
def move_index(column: ColumnPtr, row: RowPtr) -> Void:
    is_move: Flag = not row.move & MoveBits.NULL_MOVE and has_index(row.move)
    columns.add_number_or_null(column, index_of(row.move, is_flipped(row)), is_move)


@cython.cfunc
@cython.nogil
def legal_indexes(column: ColumnPtr, row: RowPtr) -> Void:
    moves = declare(Move[MAX_MOVES])
    count: Count = engine_moves.legal_moves(row.before, moves, MAX_MOVES)
    out: ShortPtr = cast(ShortPtr, buffer.extend(address(column.items.values), 2 * count))
    flipped: Flag = is_flipped(row)
    index: Count
    is_whole: Flag = True
    for index in range(count):
        out[index] = index_of(moves[index], flipped)
        is_whole &= has_index(moves[index])
    column.items.values.size -= 2 * count * (not is_whole)
    column.items.length += count * is_whole
    columns.end_list(column)
    if not is_whole:
        columns.make_null(column)


BOARD_COLUMNS = [
    ColumnSpec(name, type, filler, is_default=False, encoding=encoding, statistics=False)
    for name, type, filler, encoding in [
        ("bitboards", pa.list_(pa.int64(), 12), rows.filler(piece_boards), "plain"),
        ("castling_rights", pa.int8(), rows.filler(castling_rights), "dictionary"),
        ("en_passant_square", pa.int8(), rows.filler(en_passant_square), "dictionary"),
        ("move_index", pa.int16(), rows.filler(move_index), "dictionary"),
        ("legal_moves", pa.list_(pa.int16()), rows.filler(legal_indexes), "plain"),
    ]
]
