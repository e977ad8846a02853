"""Holds what is written around a legal move against the board: marks, number and spelling."""

import cython
from cython import address, declare
from cython.cimports.libc.string import memcmp
from cython.cimports.rokade import bytescan
from cython.cimports.rokade.buffer import Byte, Count, Flag, Size, Void
from cython.cimports.rokade.engine import (
    bitboards,
    move_bits,
    moves as engine_moves,
    position as positions,
)
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.engine.piece_types import BLACK, WHITE, Piece
from cython.cimports.rokade.game.model.findings import Cause
from cython.cimports.rokade.game.model.tokens import MAX_NUMBER, NumberStyle, TokenKind, TokenPtr
from cython.cimports.rokade.notation import san
from cython.cimports.rokade.notation.letterings import LETTERINGS, MAX_LANGUAGES, LetteringPtr
from cython.cimports.rokade.notation.packed_move import Mark
from cython.cimports.rokade.notation.san import ENGLISH_SAN, MAX_MOVE_SIZE, Style
from cython.cimports.rokade.replay import state
from cython.cimports.rokade.replay.state import LinePtr, ReplayPtr

from rokade.notation.languages import LANGUAGES

STYLES = declare(Style[MAX_LANGUAGES])


def fill_styles() -> None:
    for row, language in enumerate(LANGUAGES.values()):
        san.set_style(address(STYLES[row]), language, "san")


fill_styles()


def false_check_mark(marks: Count, after: PositionPtr) -> Cause:
    """The cause, if any. Two plus signs mean mate to some writers and double check to others."""
    if marks & Mark.CHECK and not after.checkers:
        return Cause.FALSE_CHECK
    is_over: Flag = after.variant and not engine_moves.has_legal_move(
        after
    )  # Lichess marks a draw too
    if (
        is_over
        or not marks & (Mark.MATE | Mark.DOUBLE)
        or engine_moves.signs_of(after) & MoveBits.GIVES_MATE
    ):
        return Cause.NO_CAUSE
    if marks & Mark.MATE:
        return Cause.FALSE_MATE
    return (
        Cause.NO_CAUSE if bitboards.count_squares(after.checkers) == 2 else Cause.FALSE_DOUBLE_CHECK
    )


@cython.cfunc
@cython.nogil
def false_capture_mark(replay: ReplayPtr, token: TokenPtr) -> Cause:
    captured: Piece = move_bits.captured_by(token.move)
    if token.written.marks & Mark.CAPTURE and not captured:
        return Cause.FALSE_CAPTURE
    if token.written.marks & Mark.EN_PASSANT and not token.move & MoveBits.EN_PASSANT:
        return Cause.FALSE_EN_PASSANT
    lettering: LetteringPtr = address(LETTERINGS[replay.record.outcome.language])
    if token.written.captured and lettering.pieces[token.written.captured] != captured:
        return Cause.WRONG_PIECE_CAPTURED
    return Cause.NO_CAUSE


@cython.cfunc
@cython.nogil
def is_canonical(replay: ReplayPtr, token: TokenPtr, move: Move) -> Flag:
    """A language's own signs for castling, promotion and mate pass, and so do those of PGN."""
    out = declare(Byte[MAX_MOVE_SIZE])
    choice: Count
    for choice in range(8):
        style: Style = STYLES[replay.record.outcome.language]
        if choice & 1:
            style.castling = ENGLISH_SAN.castling
        if choice & 2:
            style.promotion = ENGLISH_SAN.promotion
        if choice & 4:
            style.checks[3] = ENGLISH_SAN.checks[3]
        size: Size = san.write_move(out, move, address(style))
        if size == token.end - token.start and not memcmp(
            out, replay.records.text + token.start, size
        ):
            return True
    return False


def check_marks(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Void:
    """`line` stands before `token.move`."""
    after: Position = line.position
    positions.play(address(after), token.move)
    if replay.rules.strict:
        token.move = engine_moves.fully_described(address(line.position), token.move)
    capture: Cause = false_capture_mark(replay, token)
    check: Cause = false_check_mark(token.written.marks, address(after))
    if capture:
        state.note_token(replay, capture, line, token, move_bits.captured_by(token.move))
    if check:
        state.note_token(replay, check, line, token, 0)
    if token.written.marks & Mark.LOWER_CASE and not replay.has_lower_case:
        replay.has_lower_case = True
        state.note_token(
            replay, Cause.LOWER_CASE_PIECE, line, token, move_bits.piece_of(token.move)
        )
    elif replay.rules.strict and not (capture or check or is_canonical(replay, token, token.move)):
        state.note_token(replay, Cause.NOT_CANONICAL, line, token, token.move)


def check_number(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    """Warns once, and counts on from the written number. False if the digits are no number."""
    expected: Count = min(line.position.fullmove_number + line.renumbered, MAX_NUMBER)
    if token.numbering == NumberStyle.GLUED and (
        token.number != expected or line.position.turn == BLACK
    ):
        # "1c4" is more likely "Lc4" than a pawn's move with the wrong number.
        while token.start and bytescan.is_digit(replay.records.text[token.start - 1]):
            token.start -= 1
        token.kind, token.number = TokenKind.BROKEN, Cause.UNKNOWN_WORD
        return False
    if token.number == line.position.fullmove_number:
        line.renumbered, expected = 0, token.number
    if token.number != expected or (
        token.numbering == NumberStyle.RESUMES and line.position.turn == WHITE
    ):
        is_resumed: Flag = token.numbering == NumberStyle.RESUMES
        state.note_token(replay, Cause.WRONG_NUMBER, line, token, 2 * token.number + is_resumed)
        line.renumbered = token.number - line.position.fullmove_number
    return True
