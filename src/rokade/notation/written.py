"""Packs spellings for the compiled code."""

from cython.cimports.rokade.buffer import Object, Void
from cython.cimports.rokade.notation.written import (
    ANY_LINE,
    LETTER_COUNT,
    Letter,
    Mark,
    WrittenForm,
    WrittenPtr,
)

from rokade.notation.languages import ALPHABET
from rokade.notation.spelling import Form, Spelling

PLACES = [
    Letter.LETTER_B,
    Letter.LETTER_D,
    Letter.LETTER_K,
    Letter.LETTER_P,
    Letter.FIRST_FIGURINE,
    Letter.PAWN_FIGURINE,
    LETTER_COUNT,
]
assert [*map(ALPHABET.index, "BDKP♔♙"), len(ALPHABET)] == PLACES
FORMS = {
    Form.PLAIN: WrittenForm.PLAIN,
    Form.FROM_SQUARE: WrittenForm.FROM_SQUARE,
    Form.RANKLESS: WrittenForm.RANKLESS,
    Form.SAME_FILE: WrittenForm.SAME_FILE,
    Form.KINGSIDE: WrittenForm.KINGSIDE,
    Form.QUEENSIDE: WrittenForm.QUEENSIDE,
    Form.NULL: WrittenForm.NULL_FORM,
    Form.EITHER_SIDE: WrittenForm.EITHER_SIDE,
    Form.BY_VICTIM: WrittenForm.BY_VICTIM,
}
FORM_BY_NUMBER = {number: form for form, number in FORMS.items()}
MARKS = {
    "CAPTURE": Mark.CAPTURE,
    "CHECK": Mark.CHECK,
    "MATE": Mark.MATE,
    "DOUBLE": Mark.DOUBLE,
    "EN_PASSANT": Mark.EN_PASSANT,
    "LOWER_CASE": Mark.LOWER_CASE,
    "MAYBE_PIECE": Mark.MAYBE_PIECE,
    "JOINS": Mark.JOINS,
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
