"""The hot loop of replay, for the moves on which there is nothing to remark."""

import cython
from cython import NULL, address
from cython.cimports.libc.stdint import uint32_t
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import move_bits, moves as engine_moves, position as positions
from cython.cimports.rokade.engine.bitboards import Bitboard, Square, rarely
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
    finding: FindingPtr = state.note_token(replay, Cause.FALSE_CHECK, line, token, 0)
    if finding:
        finding.numbered_ply -= 1


@cython.cfunc
@cython.inline
@cython.nogil
def count_move(replay: ReplayPtr, line: LinePtr, token: TokenPtr, describes: Flag) -> Flag:
    """Once it has been played."""
    if rarely(token.written.marks & Mark.CHECK) and not line.position.checkers:
        note_false_check(replay, line, token)
    if describes:
        token.move |= MoveBits.GIVES_CHECK * (line.position.checkers != 0)
    line.ply += 1
    return True


@cython.cfunc
@cython.nogil
def castle_if_plain(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    position: PositionPtr = address(line.position)
    form: Count = token.written.form
    if form not in (WrittenForm.KINGSIDE, WrittenForm.QUEENSIDE) or token.written.marks:
        return False
    token.move = engine_moves.find_castling(position, form == WrittenForm.KINGSIDE)
    if not token.move:
        return False
    positions.play_special(position, token.move)
    return count_move(replay, line, token, replay.rules.describe)


@cython.cfunc
@cython.nogil
def play_if_legal(replay: ReplayPtr, line: LinePtr, token: TokenPtr, piece: Piece) -> Flag:
    """For one move in five. Within the loop it would take the registers that the others need."""
    position: PositionPtr = address(line.position)
    origins: Bitboard = ORIGINS[token.written.origin_file][token.written.origin_rank]
    move: Move = engine_moves.quickly_found(position, piece, origins, token.written.target)
    if not move or move == MoveBits.AMBIGUOUS:
        return False
    token.move = engine_moves.disambiguate(position, move) if replay.rules.describe else move
    positions.play(position, move)
    return count_move(replay, line, token, replay.rules.describe)


@cython.cfunc
@cython.inline
@cython.nogil
def play_if_plain(
    replay: ReplayPtr, line: LinePtr, token: TokenPtr, us: Color, describes: Flag
) -> Flag:
    position: PositionPtr = address(line.position)
    written: PackedMovePtr = address(token.written)
    if token.number and rarely(
        token.number != position.fullmove_number + line.renumbered or token.numbering > us
    ):
        return False
    piece: Piece = replay.lettering.pieces[written.letter]
    unusual: uint32_t = packed_moves.unusual_parts(written)
    if rarely(unusual):
        if unusual != WrittenForm.FROM_SQUARE << 16:
            return castle_if_plain(replay, line, token)
        piece = position.board[8 * written.origin_rank + written.origin_file]
        replay.writes_long = True
        if piece == NO_PIECE:
            return False
    target: Square = written.target
    captured: Piece = position.board[target]
    if rarely(written.marks & Mark.CAPTURE > captured):
        return False
    origins: Bitboard = ORIGINS[written.origin_file][written.origin_rank]
    origin: Square = 0
    if not engine_moves.finds_lone_origin(
        position, us, piece, origins, target, address(origin)
    ) or engine_moves.may_expose_king(position, us, piece, origin):
        return play_if_legal(replay, line, token, piece)
    move: Move = positions.kind_of(us, piece, captured).bits | move_bits.move_by(
        WHITE, origin, target, NO_PIECE, NO_PIECE
    )
    token.move = engine_moves.disambiguate(position, move) if describes else move
    positions.play_plain(position, us, token.move, origin, target, piece, captured)
    return count_move(replay, line, token, describes)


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
def play_next(
    replay: ReplayPtr, line: LinePtr, cursor: CursorPtr, us: Color, describes: Flag
) -> Flag:
    if not reaches_move(cursor) or not play_if_plain(replay, line, cursor.following, us, describes):
        return False
    cursor.following += 1
    return milestones.follow_line(replay, line)


@cython.cfunc
@cython.inline
@cython.nogil
def play_all(replay: ReplayPtr, line: LinePtr, cursor: Cursor, describes: Flag) -> TokenPtr:
    while (
        line.position.turn == BLACK or play_next(replay, line, address(cursor), WHITE, describes)
    ) and play_next(replay, line, address(cursor), BLACK, describes):
        pass
    return cursor.following


def play_plain_moves(replay: ReplayPtr, line: LinePtr, token: TokenPtr, end: TokenPtr) -> TokenPtr:
    """Returns the first token that is left to the caller. Each constant gets a copy of the loop."""
    if not replay.rules.describe:
        return play_all(replay, line, Cursor(NULL, token, end), False)
    ply: Count = line.ply
    token = play_all(replay, line, Cursor(NULL, token, end), True)
    if line.position.checkers and line.ply > ply:  # only the last move can be mate
        last: TokenPtr = token - 1
        while last.kind != TokenKind.MOVE:
            last -= 1
        last.move |= engine_moves.signs_of(address(line.position))
    return token
