"""Tells a game's language from its piece letters."""

import cython
from cython.cimports.rokade.buffer import Flag, Void
from cython.cimports.rokade.engine.types import (
    UNKNOWN_PIECE,
    Bitboard,
    Count,
    bit,
    lowest_bit,
)
from cython.cimports.rokade.notation.written import (
    DUTCH,
    ENGLISH,
    FIRST_FIGURINE,
    LETTER_K,
    LETTER_P,
    LETTERINGS,
    PAWN_FIGURINE,
    Letters,
    letters_of,
)
from cython.cimports.rokade.reading.records import MOVE_TOKEN, TokenPtr, first_token
from cython.cimports.rokade.replay.state import ANY_LANGUAGE, ReplayPtr


@cython.cfunc
@cython.inline
@cython.nogil
def alphabetic(letters: Letters) -> Letters:
    return letters & bit(FIRST_FIGURINE) - 1


def fits(language: Count, letters: Letters) -> Flag:
    return not alphabetic(letters) & ~LETTERINGS.rows[language].letters


def usual_language(letters: Letters) -> Count:
    """English or Dutch if the letters allow it, so no slip there is rescued by another language."""
    if letters and not alphabetic(letters):
        return LETTERINGS.count - 1  # figurines
    if fits(ENGLISH, letters):
        return ENGLISH
    if fits(DUTCH, letters):
        return DUTCH
    return ENGLISH if fits(ENGLISH, letters & ~bit(LETTER_P)) else ANY_LANGUAGE


@cython.cfunc
@cython.nogil
def agree(language: Count, other: Count, letters: Letters) -> Flag:
    while letters:
        letter: Count = lowest_bit(letters)
        if LETTERINGS.rows[language].pieces[letter] != LETTERINGS.rows[other].pieces[letter]:
            return False
        letters &= letters - 1
    return True


def distinct_readings(letters: Letters) -> Bitboard:
    """A bit for each language that fits, but for those that read `letters` as an earlier one."""
    readings: Bitboard = 0
    language: Count
    earlier: Count
    for language in range(LETTERINGS.count):
        is_new: Flag = fits(language, letters)
        for earlier in range(language):
            is_new = is_new and not (readings & bit(earlier) and agree(language, earlier, letters))
        readings |= bit(language) * is_new
    return readings


def commonest_language(replay: ReplayPtr, last: Count) -> Count:
    """Of the languages up to `last`, the one that most moves fit."""
    best: Count = ENGLISH
    most: Count = -1
    language: Count
    for language in range(last + 1):
        count: Count = 0
        token: TokenPtr = first_token(replay.records, replay.score)
        while token < replay.end:
            count += token.kind == MOVE_TOKEN and fits(
                language, letters_of(cython.address(token.written))
            )
            token += 1
        # A rarer language has to explain clearly more than English or Dutch does.
        if count > most + (language > DUTCH and best <= DUTCH):
            best, most = language, count
    return best


def use_language(replay: ReplayPtr, language: Count) -> Void:
    replay.score.outcome.language = language
    replay.lettering = LETTERINGS.rows[language]
    replay.lettering.pieces[PAWN_FIGURINE] = UNKNOWN_PIECE
    if language == ENGLISH:
        replay.lettering.pieces[LETTER_P] = UNKNOWN_PIECE


def foreign_letters(replay: ReplayPtr, token: TokenPtr) -> Letters:
    letters: Letters = alphabetic(letters_of(cython.address(token.written)))
    if replay.rules.language == ENGLISH:
        letters &= ~bit(LETTER_P)
    return letters & ~replay.lettering.letters


def native_move(replay: ReplayPtr, foreign: Letters) -> Count:
    """The place among the tokens of a move in the game's language that rules out `foreign`."""
    first: TokenPtr = first_token(replay.records, replay.score)
    found: Count = -1
    index: Count
    for index in range(replay.score.token_count):
        letters: Letters = (
            letters_of(cython.address(first[index].written))
            if first[index].kind == MOVE_TOKEN
            else 0
        )
        if alphabetic(letters) & ~bit(LETTER_K) and not foreign_letters(replay, first + index):
            if not fits(ENGLISH, letters | foreign) and not fits(DUTCH, letters | foreign):
                return index
            found = index if found < 0 else found
    return found
