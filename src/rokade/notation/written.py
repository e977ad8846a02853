"""Packs spellings for the compiled code."""

from cython.cimports.rokade.buffer import Object, Void
from cython.cimports.rokade.notation.written import (
    ANY_LINE,
    BY_VICTIM,
    EITHER_SIDE,
    FIRST_FIGURINE,
    FROM_SQUARE,
    KINGSIDE,
    LETTER_B,
    LETTER_COUNT,
    LETTER_D,
    LETTER_K,
    LETTER_P,
    MARK_CAPTURE,
    MARK_CHECK,
    MARK_DOUBLE,
    MARK_EN_PASSANT,
    MARK_JOINS,
    MARK_LOWER_CASE,
    MARK_MATE,
    MARK_MAYBE_PIECE,
    NULL_FORM,
    PAWN_FIGURINE,
    PLAIN,
    QUEENSIDE,
    RANKLESS,
    SAME_FILE,
    WrittenPtr,
)

from rokade.notation.languages import ALPHABET
from rokade.notation.spelling import Form, Spelling

PLACES = [LETTER_B, LETTER_D, LETTER_K, LETTER_P, FIRST_FIGURINE, PAWN_FIGURINE, LETTER_COUNT]
assert [*map(ALPHABET.index, "BDKP♔♙"), len(ALPHABET)] == PLACES
FORMS = {
    Form.PLAIN: PLAIN,
    Form.FROM_SQUARE: FROM_SQUARE,
    Form.RANKLESS: RANKLESS,
    Form.SAME_FILE: SAME_FILE,
    Form.KINGSIDE: KINGSIDE,
    Form.QUEENSIDE: QUEENSIDE,
    Form.NULL: NULL_FORM,
    Form.EITHER_SIDE: EITHER_SIDE,
    Form.BY_VICTIM: BY_VICTIM,
}
FORM_BY_NUMBER = {number: form for form, number in FORMS.items()}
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
        FORM_BY_NUMBER[written.form],
        ALPHABET[written.letter].strip(),
        None if written.origin_file == ANY_LINE else written.origin_file,
        None if written.origin_rank == ANY_LINE else written.origin_rank,
        written.target % 8,
        written.target // 8,
        ALPHABET[written.captured].strip(),
        ALPHABET[written.promotion].strip(),
        frozenset([name for name, mark in MARKS.items() if marks & mark]),
    )
