"""The hot loop of replay, for the moves on which there is nothing to remark."""

import cython
from cython import NULL, address
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.rokade.buffer import Flag, Void
from cython.cimports.rokade.engine import move_bits, moves as engine_moves, position as positions
from cython.cimports.rokade.engine.bitboards import NO_SQUARE, Bitboard, Square, rarely
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.engine.piece_types import BLACK, NO_PIECE, WHITE, Color, Piece
from cython.cimports.rokade.game.model.cursor import Cursor, CursorPtr
from cython.cimports.rokade.game.model.findings import Cause, FindingPtr
from cython.cimports.rokade.game.model.tokens import TokenKind, TokenPtr
from cython.cimports.rokade.notation import packed_move as packed_moves
from cython.cimports.rokade.notation.packed_move import Mark, PackedMovePtr, WrittenForm
from cython.cimports.rokade.notation.resolve import ORIGINS
from cython.cimports.rokade.replay import milestones, state
from cython.cimports.rokade.replay.state import LinePtr, ReplayPtr


@cython.cfunc
@cython.nogil
def note_false_check(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Void:
    """This one shows only once the move has been played."""
    finding: FindingPtr = state.note_token(replay, Cause.FALSE_CHECK, line, token, 0)
    if finding:
        finding.numbered_ply -= 1


@cython.cfunc
@cython.inline
@cython.nogil
def play_if_plain(replay: ReplayPtr, line: LinePtr, token: TokenPtr, us: Color) -> Flag:
    position: PositionPtr = address(line.position)
    written: PackedMovePtr = address(token.written)
    if token.number and rarely(
        token.number != position.fullmove_number + line.renumbered or token.numbering > us
    ):
        return False
    piece: Piece = replay.lettering.pieces[written.letter]
    unusual: uint64_t = packed_moves.unusual_parts(written)
    if rarely(unusual):
        if unusual != WrittenForm.FROM_SQUARE << 16:
            return False
        piece = position.board[8 * written.origin_rank + written.origin_file]
        replay.writes_long = True
        if piece == NO_PIECE:
            return False
    target: Square = written.target
    captured: Piece = position.board[target]
    if rarely(written.marks & Mark.CAPTURE > captured):
        return False
    origins: Bitboard = ORIGINS[written.origin_file][written.origin_rank]
    origin: Square = engine_moves.plain_origin(position, us, piece, origins, target)
    move: Move
    if rarely(origin == NO_SQUARE):
        move = engine_moves.find_move(position, piece, origins, target, NO_PIECE)
        if not move or move & (MoveBits.AMBIGUOUS | MoveBits.EN_PASSANT):
            return False
        origin = move_bits.origin_of(move)
    move = move_bits.move_by(us, origin, target, piece, captured)
    token.move = engine_moves.disambiguate(position, move) if replay.rules.describe else move
    positions.play_plain(position, us, token.move, origin, target, piece, captured)
    if rarely(written.marks & Mark.CHECK * (position.checkers == 0)):
        note_false_check(replay, line, token)
    if replay.rules.describe and position.checkers:
        token.move |= engine_moves.signs_of(position)
    line.ply += 1
    return True


@cython.cfunc
@cython.inline
@cython.nogil
def reaches_move(cursor: CursorPtr) -> Flag:
    """Passes over comments and NAGs."""
    while cursor.following < cursor.end:
        if cursor.following.kind == TokenKind.MOVE:
            return True
        if cursor.following.kind not in (TokenKind.COMMENT, TokenKind.NAG):
            break
        cursor.following += 1
    return False


@cython.cfunc
@cython.inline
@cython.nogil
def play_next(replay: ReplayPtr, line: LinePtr, cursor: CursorPtr, us: Color) -> Flag:
    if not reaches_move(cursor) or not play_if_plain(replay, line, cursor.following, us):
        return False
    cursor.following += 1
    return milestones.follow_line(replay, line)


def play_plain_moves(replay: ReplayPtr, line: LinePtr, token: TokenPtr, end: TokenPtr) -> TokenPtr:
    """Returns the first token that is left to the caller."""
    cursor: Cursor = Cursor(NULL, token, end)
    while (
        line.position.turn == BLACK or play_next(replay, line, address(cursor), WHITE)
    ) and play_next(replay, line, address(cursor), BLACK):
        pass
    return cursor.following
