"""Holds what is written around a legal move against the board: marks, number and spelling."""

import cython
from cython.cimports.libc.string import memcmp
from cython.cimports.rokade.buffer import Byte, Count, Flag, Size, Void
from cython.cimports.rokade.bytescan import is_digit
from cython.cimports.rokade.engine.bitboards import count_squares
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.men import BLACK, WHITE, Piece
from cython.cimports.rokade.engine.moves import fully_described, has_legal_move
from cython.cimports.rokade.engine.played import EN_PASSANT, Move, captured_by, piece_of
from cython.cimports.rokade.engine.position import play
from cython.cimports.rokade.game.findings import (
    FALSE_CAPTURE,
    FALSE_CHECK,
    FALSE_DOUBLE_CHECK,
    FALSE_EN_PASSANT,
    FALSE_MATE,
    LOWER_CASE_PIECE,
    NO_CAUSE,
    NOT_CANONICAL,
    UNKNOWN_WORD,
    WRONG_NUMBER,
    WRONG_PIECE_CAPTURED,
)
from cython.cimports.rokade.game.tokens import (
    BROKEN_TOKEN,
    MAX_NUMBER,
    NUMBER_GLUED,
    NUMBER_RESUMES,
    TokenPtr,
)
from cython.cimports.rokade.notation.letterings import LETTERINGS, MAX_LANGUAGES, LetteringPtr
from cython.cimports.rokade.notation.san import (
    ENGLISH_SAN,
    MAX_MOVE_SIZE,
    Style,
    set_style,
    write_move,
)
from cython.cimports.rokade.notation.written import (
    MARK_CAPTURE,
    MARK_CHECK,
    MARK_DOUBLE,
    MARK_EN_PASSANT,
    MARK_LOWER_CASE,
    MARK_MATE,
)
from cython.cimports.rokade.replay.state import LinePtr, ReplayPtr, note_token

from rokade.notation.languages import LANGUAGES

STYLES = cython.declare(Style[MAX_LANGUAGES])


def fill_styles() -> None:
    for row, language in enumerate(LANGUAGES.values()):
        set_style(cython.address(STYLES[row]), language, "san")


fill_styles()


def false_check_mark(marks: Count, after: PositionPtr) -> Count:
    """The cause, if any. Two plus signs mean mate to some writers and double check to others."""
    if marks & MARK_CHECK and not after.checkers:
        return FALSE_CHECK
    if not marks & (MARK_MATE | MARK_DOUBLE) or (after.checkers and not has_legal_move(after)):
        return NO_CAUSE
    if marks & MARK_MATE:
        return FALSE_MATE
    return NO_CAUSE if count_squares(after.checkers) == 2 else FALSE_DOUBLE_CHECK


@cython.cfunc
@cython.nogil
def false_capture_mark(replay: ReplayPtr, token: TokenPtr) -> Count:
    captured: Piece = captured_by(token.move)
    if token.written.marks & MARK_CAPTURE and not captured:
        return FALSE_CAPTURE
    if token.written.marks & MARK_EN_PASSANT and not token.move & EN_PASSANT:
        return FALSE_EN_PASSANT
    lettering: LetteringPtr = cython.address(LETTERINGS[replay.score.outcome.language])
    if token.written.captured and lettering.pieces[token.written.captured] != captured:
        return WRONG_PIECE_CAPTURED
    return NO_CAUSE


@cython.cfunc
@cython.nogil
def is_canonical(replay: ReplayPtr, token: TokenPtr, move: Move) -> Flag:
    """A language's own signs for castling, promotion and mate pass, and so do those of PGN."""
    out = cython.declare(Byte[MAX_MOVE_SIZE])
    choice: Count
    for choice in range(8):
        style: Style = STYLES[replay.score.outcome.language]
        if choice & 1:
            style.castling = ENGLISH_SAN.castling
        if choice & 2:
            style.promotion = ENGLISH_SAN.promotion
        if choice & 4:
            style.checks[3] = ENGLISH_SAN.checks[3]
        size: Size = write_move(out, move, cython.address(style))
        if size == token.end - token.start and not memcmp(
            out, replay.records.text + token.start, size
        ):
            return True
    return False


def check_marks(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Void:
    """`line` stands before `token.move`."""
    after: Position = line.position
    play(cython.address(after), token.move)
    if replay.rules.strict:
        token.move = fully_described(cython.address(line.position), token.move)
    capture: Count = false_capture_mark(replay, token)
    check: Count = false_check_mark(token.written.marks, cython.address(after))
    if capture:
        note_token(replay, capture, line, token, captured_by(token.move))
    if check:
        note_token(replay, check, line, token, 0)
    if token.written.marks & MARK_LOWER_CASE and not replay.has_lower_case:
        replay.has_lower_case = True
        note_token(replay, LOWER_CASE_PIECE, line, token, piece_of(token.move))
    elif replay.rules.strict and not (capture or check or is_canonical(replay, token, token.move)):
        note_token(replay, NOT_CANONICAL, line, token, token.move)


def check_number(replay: ReplayPtr, line: LinePtr, token: TokenPtr) -> Flag:
    """Warns once, and counts on from the written number. False if the digits are no number."""
    expected: Count = min(line.position.fullmove_number + line.renumbered, MAX_NUMBER)
    if token.numbering == NUMBER_GLUED and (
        token.number != expected or line.position.turn == BLACK
    ):
        # "1c4" is more likely "Lc4" than a pawn's move with the wrong number.
        while token.start and is_digit(replay.records.text[token.start - 1]):
            token.start -= 1
        token.kind, token.number = BROKEN_TOKEN, UNKNOWN_WORD
        return False
    if token.number == line.position.fullmove_number:
        line.renumbered, expected = 0, token.number
    if token.number != expected or (
        token.numbering == NUMBER_RESUMES and line.position.turn == WHITE
    ):
        is_resumed: Flag = token.numbering == NUMBER_RESUMES
        note_token(replay, WRONG_NUMBER, line, token, 2 * token.number + is_resumed)
        line.renumbered = token.number - line.position.fullmove_number
    return True
