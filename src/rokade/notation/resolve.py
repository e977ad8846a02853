"""Turns a written move into a played one, against a position."""

import cython
from cython import declare
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import bitboards, move_bits, moves as engine_moves
from cython.cimports.rokade.engine.bitboards import ALL_SQUARES, Bitboard, Square
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, NO_MOVE, Move, MoveBits, MovePtr
from cython.cimports.rokade.engine.piece_types import KING, NO_PIECE, PAWN, Piece
from cython.cimports.rokade.engine.variants.engine import find_drop
from cython.cimports.rokade.notation.letterings import LetteringPtr
from cython.cimports.rokade.notation.packed_move import ANY_LINE, Mark, PackedMovePtr, WrittenForm
from cython.cimports.rokade.notation.resolve import ORIGINS


@cython.cfunc
def fill_origins() -> Void:
    file: Count
    rank: Count
    for file in range(ANY_LINE + 1):
        for rank in range(ANY_LINE + 1):
            ORIGINS[file][rank] = ALL_SQUARES if file == ANY_LINE else bitboards.file_of(file)
            ORIGINS[file][rank] &= ALL_SQUARES if rank == ANY_LINE else bitboards.rank_of(8 * rank)


fill_origins()


@cython.cfunc
@cython.nogil
def castling_by_squares(position: PositionPtr, origin: Square, target: Square) -> Move:
    """e1g1, or the king taking its own rook, as Chess960 engines write it."""
    move: Move = engine_moves.find_castling(position, target > origin)
    if not move or origin != move_bits.origin_of(move):
        return NO_MOVE
    leaps: Flag = target == move_bits.castled_king(move) and not -1 <= target - origin <= 1
    return move if leaps or target == move_bits.target_of(move) else NO_MOVE


@cython.cfunc
@cython.nogil
def capture_on_file(
    position: PositionPtr, origins: Bitboard, file: Count, promotion: Piece
) -> Move:
    found: Move = NO_MOVE
    rank: Count
    for rank in range(8):
        move: Move = engine_moves.find_move(position, PAWN, origins, 8 * rank + file, promotion)
        if move:
            found = MoveBits.AMBIGUOUS if found else move
    return found


@cython.cfunc
@cython.nogil
def capture_of(position: PositionPtr, piece: Piece, victim: Piece) -> Move:
    moves = declare(Move[MAX_MOVES])
    found: Move = NO_MOVE
    index: Count
    for index in range(engine_moves.legal_moves(position, moves, MAX_MOVES)):
        if (
            move_bits.piece_of(moves[index]) == piece
            and move_bits.captured_by(moves[index]) == victim
        ):
            found = MoveBits.AMBIGUOUS if found else moves[index]
    return found


@cython.cfunc
@cython.nogil
def is_at(square: Square, files: Count, rank: Count, turn: Count) -> Flag:
    return files >> (square & 7) & 1 and rank in (ANY_LINE, square >> 3 ^ 7 * turn)


def described_moves(
    position: PositionPtr, written: PackedMovePtr, lettering: LetteringPtr, moves: MovePtr
) -> Count:
    """Lists the legal moves that fit a descriptive one, wherever their pieces came from."""
    count: Count = 0
    index: Count
    for index in range(engine_moves.legal_moves(position, moves, MAX_MOVES)):
        move: Move = moves[index]
        victim: Piece = lettering.pieces[written.captured] if written.captured else NO_PIECE
        promotion: Piece = lettering.pieces[written.promotion] if written.promotion else NO_PIECE
        if (
            move_bits.piece_of(move) == lettering.pieces[written.letter]
            and not (move & MoveBits.CASTLING or move_bits.is_drop(move))
            and move_bits.captured_by(move) == victim
            and (move_bits.promotion_of(move) == promotion or not promotion)
            and (move & MoveBits.EN_PASSANT or not written.marks & Mark.EN_PASSANT)
            and is_at(
                move_bits.origin_of(move),
                written.origin_file,
                written.origin_rank & 15,
                position.turn,
            )
            and is_at(
                move_bits.target_of(move), written.target, written.origin_rank >> 4, position.turn
            )
        ):
            moves[count] = move
            count += 1
    return count


@cython.cfunc
@cython.nogil
def described_move(position: PositionPtr, written: PackedMovePtr, lettering: LetteringPtr) -> Move:
    moves = declare(Move[MAX_MOVES])
    count: Count = described_moves(position, written, lettering, moves)
    return MoveBits.AMBIGUOUS if count > 1 else moves[0] if count else NO_MOVE


@cython.cfunc
@cython.nogil
def castling_to_either_side(position: PositionPtr) -> Move:
    kingside: Move = engine_moves.find_castling(position, True)
    queenside: Move = engine_moves.find_castling(position, False)
    return MoveBits.AMBIGUOUS if kingside and queenside else kingside | queenside


def resolve(position: PositionPtr, written: PackedMovePtr, lettering: LetteringPtr) -> Move:
    """The legal move that `written` means, else `NO_MOVE` or `AMBIGUOUS`. Marks play no part."""
    if written.form in (WrittenForm.KINGSIDE, WrittenForm.QUEENSIDE):
        return engine_moves.find_castling(position, written.form == WrittenForm.KINGSIDE)
    if written.form == WrittenForm.NULL_FORM:
        return (
            NO_MOVE if position.checkers else MoveBits.NULL_MOVE | position.turn * MoveBits.BY_BLACK
        )
    if written.form == WrittenForm.EITHER_SIDE:
        return castling_to_either_side(position)
    if written.form == WrittenForm.DESCRIPTIVE:
        return described_move(position, written, lettering)
    piece: Piece = lettering.pieces[written.letter]
    if written.form == WrittenForm.DROP:
        return find_drop(position, piece, written.target)
    if written.form == WrittenForm.BY_VICTIM:
        return capture_of(position, piece, lettering.pieces[written.captured])
    promotion: Piece = lettering.pieces[written.promotion] if written.promotion else NO_PIECE
    origins: Bitboard = ORIGINS[written.origin_file][written.origin_rank]
    if written.form == WrittenForm.RANKLESS:
        return capture_on_file(position, origins, written.target, promotion)
    if written.form == WrittenForm.FROM_SQUARE:
        piece = position.board[bitboards.lowest_bit(origins)]
    elif piece == PAWN and written.origin_file == ANY_LINE and not written.marks & Mark.CAPTURE:
        origins &= bitboards.file_of(written.target)
    if written.form == WrittenForm.SAME_FILE or piece == NO_PIECE:
        return NO_MOVE
    if promotion or position.variant:
        return engine_moves.find_move(position, piece, origins, written.target, promotion)
    return engine_moves.quickly_found(position, piece, origins, written.target)


def resolve_as_castling(
    position: PositionPtr, written: PackedMovePtr, lettering: LetteringPtr
) -> Move:
    """For a move from one square to another that is not legal as an ordinary move."""
    names_king: Flag = (
        written.form == WrittenForm.FROM_SQUARE or lettering.pieces[written.letter] == KING
    )
    if (
        not names_king
        or written.form == WrittenForm.DESCRIPTIVE
        or written.promotion
        or ANY_LINE in (written.origin_file, written.origin_rank)
    ):
        return NO_MOVE
    origin: Square = 8 * written.origin_rank + written.origin_file
    return castling_by_squares(position, origin, written.target)
