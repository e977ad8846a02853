"""Tells the language of piece letters."""

import cython
from cython import address, declare
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import bitboards
from cython.cimports.rokade.engine.bitboards import bit
from cython.cimports.rokade.engine.piece_types import UNKNOWN_PIECE
from cython.cimports.rokade.notation.letterings import (
    ANY_LANGUAGE,
    LETTERINGS,
    MAX_LANGUAGES,
    Languages,
    LetteringPtr,
    alphabetic,
)
from cython.cimports.rokade.notation.packed_move import LETTER_COUNT, Letter, Letters

from rokade.notation.languages import ALPHABET, LANGUAGE_CODES, LANGUAGE_ROWS, LANGUAGES

assert len(LANGUAGES) <= MAX_LANGUAGES
MAX_LANGUAGE_ROWS: int = MAX_LANGUAGES
LANGUAGE_COUNT = len(LANGUAGES)
ENGLISH = LANGUAGE_CODES.index("en")
DUTCH = LANGUAGE_CODES.index("nl")
FIGURINE_ROW = declare(Count, LANGUAGE_CODES.index("figurine"))


def fill_letterings() -> None:
    for row, language in enumerate(LANGUAGE_ROWS):
        lettering: LetteringPtr = address(LETTERINGS[row])
        for place, letter in enumerate(ALPHABET):
            lettering.pieces[place] = language.piece(letter.strip()) or UNKNOWN_PIECE
            if letter in language.alphabet:
                lettering.letters |= bit(place)


fill_letterings()


def fits(language: Count, letters: Letters) -> Flag:
    return not alphabetic(letters) & ~LETTERINGS[language].letters


def usual_language(letters: Letters) -> Count:
    """English or Dutch if the letters allow it, so no slip there is rescued by another language."""
    if letters and not alphabetic(letters):
        return FIGURINE_ROW
    if fits(ENGLISH, letters):
        return ENGLISH
    if fits(DUTCH, letters):
        return DUTCH
    return ENGLISH if fits(ENGLISH, letters & ~bit(Letter.LETTER_P)) else ANY_LANGUAGE


@cython.cfunc
@cython.nogil
def agree(language: Count, other: Count, letters: Letters) -> Flag:
    while letters:
        letter: Count = bitboards.lowest_bit(letters)
        if LETTERINGS[language].pieces[letter] != LETTERINGS[other].pieces[letter]:
            return False
        letters &= letters - 1
    return True


def passes_for_another(language: Count, pieces: Count) -> Flag:
    """Whether its letters for that set of pieces would be read as others, as the French R is."""
    letters: Letters = 0
    letter: Count
    for letter in range(LETTER_COUNT):
        letters |= bit(letter) * (pieces >> LETTERINGS[language].pieces[letter] & 1)
    letters &= LETTERINGS[language].letters
    usual: Count = usual_language(letters)
    return usual != ANY_LANGUAGE and not agree(language, usual, letters)


def distinct_languages(letters: Letters) -> Languages:
    """A bit for each language that fits, but for those that read `letters` as an earlier one."""
    languages: Languages = 0
    language: Count
    earlier: Count
    for language in range(LANGUAGE_COUNT):
        is_new: Flag = fits(language, letters)
        for earlier in range(language):
            is_new = is_new and not (languages & bit(earlier) and agree(language, earlier, letters))
        languages |= bit(language) * is_new
    return languages
