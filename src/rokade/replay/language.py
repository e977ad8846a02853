"""Tells a game's language from its piece letters."""

import cython
from cython import address, cast
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import move_bits
from cython.cimports.rokade.engine.bitboards import bit
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.engine.piece_types import UNKNOWN_PIECE
from cython.cimports.rokade.game.model import cursor as cursors
from cython.cimports.rokade.game.model.cursor import Cursor
from cython.cimports.rokade.game.model.tokens import TokenKind, TokenPtr
from cython.cimports.rokade.notation import (
    letterings,
    packed_move as packed_moves,
    reader as readers,
)
from cython.cimports.rokade.notation.letterings import (
    DUTCH,
    ENGLISH,
    LANGUAGE_COUNT,
    LETTERINGS,
    usual_language,
)
from cython.cimports.rokade.notation.packed_move import (
    Letter,
    Letters,
    PackedMovePtr,
    WrittenForm,
    letters_of,
)
from cython.cimports.rokade.replay.state import ReplayPtr


@cython.cfunc
@cython.nogil
def moves_that_fit(replay: ReplayPtr, language: Count) -> Count:
    count: Count = 0
    cursor: Cursor = cursors.main_line(replay.records, replay.record)
    while cursors.next_in_game(address(cursor)):
        if cursor.token.kind == TokenKind.MOVE:
            count += letterings.fits(
                language, packed_moves.letters_of(address(cursor.token.written))
            )
    return count


def commonest_language(replay: ReplayPtr, usual_only: Flag) -> Count:
    best: Count = (
        DUTCH if moves_that_fit(replay, DUTCH) > moves_that_fit(replay, ENGLISH) else ENGLISH
    )
    # A rarer language has to explain clearly more than English or Dutch does.
    most: Count = moves_that_fit(replay, best) + 1
    language: Count
    for language in range(0 if usual_only else LANGUAGE_COUNT):
        if moves_that_fit(replay, language) > most:
            best, most = language, moves_that_fit(replay, language)
    return best


def use_language(replay: ReplayPtr, language: Count) -> Void:
    replay.record.outcome.language = replay.reader.language = language
    replay.lettering = LETTERINGS[language]
    replay.lettering.pieces[cast(Count, Letter.PAWN_FIGURINE)] = UNKNOWN_PIECE
    if language == ENGLISH:
        replay.lettering.pieces[cast(Count, Letter.LETTER_P)] = UNKNOWN_PIECE


def native_move(replay: ReplayPtr, foreign: Letters) -> Count:
    """The place among the tokens of a move in the game's language that rules out `foreign`."""
    cursor: Cursor = cursors.main_line(replay.records, replay.record)
    first: TokenPtr = cursor.following
    found: Count = -1
    while cursors.next_in_game(address(cursor)):
        written: PackedMovePtr = address(cursor.token.written)
        if cursor.token.kind != TokenKind.MOVE or readers.foreign_letters(
            address(replay.reader), written
        ):
            continue
        letters: Letters = packed_moves.letters_of(written)
        if letterings.alphabetic(letters) & ~bit(Letter.LETTER_K):
            if not letterings.fits(ENGLISH, letters | foreign) and not letterings.fits(
                DUTCH, letters | foreign
            ):
                return cursor.token - first
            found = cursor.token - first if found < 0 else found
    return found


@cython.cfunc
@cython.nogil
def lettered_pieces(move: Move) -> Count:
    if not move or move & (MoveBits.CASTLING | MoveBits.NULL_MOVE):
        return 0
    return 1 << move_bits.piece_of(move) | 1 << move_bits.promotion_of(move)


def has_shared_letters(replay: ReplayPtr) -> Flag:
    """Whether the game reads as another in the target's letters, with its variations or without."""
    pieces: Count = 0
    cursor: Cursor = cursors.main_line(replay.records, replay.record)
    while cursors.next_move(address(cursor)):
        pieces |= lettered_pieces(cursor.token.move)
    if letterings.passes_for_another(replay.rules.target, pieces):
        return True
    cursor = cursors.main_line(replay.records, replay.record)
    while cursors.next_in_game(address(cursor)):
        pieces |= lettered_pieces(cursor.token.move)
    return letterings.passes_for_another(replay.rules.target, pieces)


def language_beside_drops(replay: ReplayPtr) -> Count:
    """P@f3 is a pawn in English and a knight in Dutch, so it says nothing of the language."""
    replay.record.letters = 0
    cursor: Cursor = cursors.main_line(replay.records, replay.record)
    while cursors.next_in_game(address(cursor)):
        is_open: Flag = (
            cursor.token.written.form == WrittenForm.DROP
            and cursor.token.written.letter == Letter.LETTER_P
        )
        if cursor.token.kind == TokenKind.MOVE and not is_open:
            replay.record.letters |= letters_of(address(cursor.token.written))
    return usual_language(replay.record.letters)
