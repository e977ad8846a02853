"""Packs spellings for the compiled code."""

from cython.cimports.rokade.buffer import Object, Void
from cython.cimports.rokade.notation.packed_move import (
    ANY_LINE,
    LETTER_COUNT,
    Letter,
    Mark,
    PackedMovePtr,
    WrittenForm,
)

from rokade.notation.languages import ALPHABET
from rokade.notation.written_move import Form, WrittenMove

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
    Form.DROP: WrittenForm.DROP,
    Form.DESCRIPTIVE: WrittenForm.DESCRIPTIVE,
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


def pack(packed: PackedMovePtr, written: Object) -> Void:
    packed.letter = ALPHABET.index(written.letter)
    packed.origin_file = ANY_LINE if written.origin_file is None else written.origin_file
    packed.origin_rank = ANY_LINE if written.origin_rank is None else written.origin_rank
    if written.form is Form.DESCRIPTIVE:
        packed.target, packed.origin_rank = written.file, written.origin_rank | written.rank << 4
    else:
        packed.target = written.target
    packed.promotion = ALPHABET.index(written.promotion)
    packed.captured = ALPHABET.index(written.captured)
    packed.form = FORMS[written.form]
    packed.marks = 0
    for mark in written.marks:
        packed.marks |= MARKS.get(mark, 0)


def unpack(packed: PackedMovePtr) -> Object:
    marks: int = packed.marks
    written = WrittenMove(
        FORM_BY_NUMBER[packed.form],
        ALPHABET[packed.letter].strip(),
        None if packed.origin_file == ANY_LINE else packed.origin_file,
        None if packed.origin_rank == ANY_LINE else packed.origin_rank,
        packed.target % 8,
        packed.target // 8,
        ALPHABET[packed.captured].strip(),
        ALPHABET[packed.promotion].strip(),
        frozenset([name for name, mark in MARKS.items() if marks & mark]),
    )
    if packed.form != WrittenForm.DESCRIPTIVE:
        return written
    rank, origin_rank = divmod(packed.origin_rank, 16)
    return written._replace(
        origin_file=packed.origin_file, origin_rank=origin_rank, file=packed.target, rank=rank
    )
