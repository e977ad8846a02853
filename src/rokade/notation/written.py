"""Packs spellings and languages for the compiled code."""

import cython
from cython.cimports.rokade.buffer import Object, Void
from cython.cimports.rokade.engine.types import UNKNOWN_PIECE, bit
from cython.cimports.rokade.notation.written import (
    ANY_LINE,
    FROM_SQUARE,
    KINGSIDE,
    LETTERINGS,
    MARK_CAPTURE,
    MARK_CHECK,
    MARK_DOUBLE,
    MARK_EN_PASSANT,
    MARK_JOINS,
    MARK_LOWER_CASE,
    MARK_MATE,
    MARK_MAYBE_PIECE,
    MAX_LANGUAGES,
    NULL_FORM,
    PLAIN,
    QUEENSIDE,
    RANKLESS,
    SAME_FILE,
    LetteringPtr,
    WrittenPtr,
)

from rokade.notation.languages import ALPHABET, LANGUAGES
from rokade.notation.spelling import Form, Spelling

LANGUAGE_CODES = list(LANGUAGES)
MAX_LANGUAGE_ROWS: int = MAX_LANGUAGES
FORMS = {
    Form.PLAIN: PLAIN,
    Form.FROM_SQUARE: FROM_SQUARE,
    Form.RANKLESS: RANKLESS,
    Form.SAME_FILE: SAME_FILE,
    Form.KINGSIDE: KINGSIDE,
    Form.QUEENSIDE: QUEENSIDE,
    Form.NULL: NULL_FORM,
}
MARKS = {
    "CAPTURE": MARK_CAPTURE,
    "CHECK": MARK_CHECK,
    "MATE": MARK_MATE,
    "DOUBLE": MARK_DOUBLE,
    "EN_PASSANT": MARK_EN_PASSANT,
    "LOWER_CASE": MARK_LOWER_CASE,
    "MAYBE_PIECE": MARK_MAYBE_PIECE,
    "JOINS": MARK_JOINS,
}


def pack(written: WrittenPtr, spelling: Object) -> Void:
    written.letter = ALPHABET.index(spelling.letter)
    written.origin_file = ANY_LINE if spelling.origin_file is None else spelling.origin_file
    written.origin_rank = ANY_LINE if spelling.origin_rank is None else spelling.origin_rank
    written.target = spelling.target
    written.promotion = ALPHABET.index(spelling.promotion)
    written.captured = ALPHABET.index(spelling.captured)
    written.form = FORMS[spelling.form]
    written.marks = 0
    for mark in spelling.marks:
        written.marks |= MARKS[mark]


def unpack(written: WrittenPtr) -> Object:
    marks: int = written.marks
    return Spelling(
        list(FORMS)[written.form],
        ALPHABET[written.letter].strip(),
        None if written.origin_file == ANY_LINE else written.origin_file,
        None if written.origin_rank == ANY_LINE else written.origin_rank,
        written.target % 8,
        written.target // 8,
        ALPHABET[written.captured].strip(),
        ALPHABET[written.promotion].strip(),
        frozenset([name for name, mark in MARKS.items() if marks & mark]),
    )


def fill_letterings() -> None:
    assert len(LANGUAGES) <= MAX_LANGUAGES
    LETTERINGS.count = len(LANGUAGES)
    for row, language in enumerate(LANGUAGES.values()):
        lettering: LetteringPtr = cython.address(LETTERINGS.rows[row])
        for place, letter in enumerate(ALPHABET):
            lettering.pieces[place] = language.piece(letter.strip()) or UNKNOWN_PIECE
            if letter in language.letters:
                lettering.letters |= bit(place)


fill_letterings()
