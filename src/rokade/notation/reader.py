"""The one reader of a written move: replay, repair, prose and `Board` all ask it."""

import cython
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine.bitboards import bit, lowest_bit
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.moves import fully_described
from cython.cimports.rokade.engine.played import AMBIGUOUS, NO_MOVE, Move
from cython.cimports.rokade.engine.snapshot import position_in
from cython.cimports.rokade.notation.letterings import (
    ANY_LANGUAGE,
    DUTCH,
    ENGLISH,
    LETTERINGS,
    Languages,
    LetteringPtr,
    alphabetic,
    distinct_languages,
    usual_language,
)
from cython.cimports.rokade.notation.reader import (
    NO_OBJECTION,
    NO_SUCH_LETTER,
    NOT_LEGAL,
    NULL_NOT_ALLOWED,
    OTHER_LANGUAGE,
    SEVERAL_LANGUAGES,
    SEVERAL_MOVES,
    Reader,
    ReaderPtr,
)
from cython.cimports.rokade.notation.resolve import resolve, resolve_as_castling
from cython.cimports.rokade.notation.written import (
    ANY_LINE,
    LETTER_B,
    LETTER_D,
    LETTER_K,
    LETTER_P,
    MARK_CAPTURE,
    MARK_LOWER_CASE,
    MARK_MAYBE_PIECE,
    NULL_FORM,
    PLAIN,
    Letters,
    Written,
    WrittenPtr,
    letters_of,
    pack,
)

from rokade.engine.snapshot import Snapshot
from rokade.notation.languages import LANGUAGE_CODES, LANGUAGE_ROWS, Language
from rokade.notation.spelling import Spelling

OBJECTIONS: dict[int, str] = {
    NOT_LEGAL: "illegal",
    SEVERAL_MOVES: "several-pieces",
    SEVERAL_LANGUAGES: "several-languages",
    NULL_NOT_ALLOWED: "main-line",
    NO_SUCH_LETTER: "foreign-letter",
    OTHER_LANGUAGE: "two-languages",
}


def foreign_letters(reader: ReaderPtr, written: WrittenPtr) -> Letters:
    letters: Letters = alphabetic(letters_of(written))
    if reader.is_told and reader.language == ENGLISH:
        letters &= ~bit(LETTER_P)
    return letters & ~LETTERINGS[reader.language].letters


@cython.cfunc
@cython.nogil
def is_english_pawn(reader: ReaderPtr, position: PositionPtr, written: WrittenPtr) -> Flag:
    """P beside English letters is a pawn, unless a Dutch knight could be meant."""
    if reader.language != ENGLISH or written.promotion == LETTER_P:
        return False
    return written.letter != LETTER_P or not resolve(position, written, LETTERINGS + DUTCH)


@cython.cfunc
@cython.nogil
def as_lower_case_piece(reader: ReaderPtr, position: PositionPtr, written: WrittenPtr) -> Move:
    """Reads "bc4" as a bishop's move and "dh5" as a queen's, now that no pawn can play them."""
    is_tidy_capture: Flag = (
        written.marks & MARK_CAPTURE and abs(written.origin_file - (written.target & 7)) == 1
    )
    if is_tidy_capture and reader.minds_case and reader.letters:
        return NO_MOVE
    meant: Written = written[0]
    meant.letter = LETTER_B if written.origin_file == 1 else LETTER_D
    meant.origin_file, meant.form = ANY_LINE, PLAIN
    meant.marks |= MARK_LOWER_CASE
    language: Count = reader.language
    if not reader.is_told and not reader.letters & ~bit(LETTER_K):
        language = usual_language(bit(meant.letter))
    move: Move = resolve(position, cython.address(meant), LETTERINGS + language)
    if not move or move == AMBIGUOUS:
        return NO_MOVE
    written[0] = meant
    reader.letters |= bit(meant.letter)
    reader.language = language
    return move


@cython.cfunc
@cython.nogil
def object_to(reader: ReaderPtr, objection: Count) -> Move:
    reader.objection = objection
    return NO_MOVE


def read_move(reader: ReaderPtr, position: PositionPtr, written: WrittenPtr) -> Move:
    """The legal move, or else `NO_MOVE` and an objection.

    A lower-case letter that proves to be a piece changes `written`, and may settle the language.
    """
    foreign: Letters = foreign_letters(reader, written)
    if written.form == NULL_FORM and not reader.allows_null_moves:
        return object_to(reader, NULL_NOT_ALLOWED)
    if foreign and reader.is_told:
        return object_to(reader, NO_SUCH_LETTER)
    if foreign and not (foreign == bit(LETTER_P) and is_english_pawn(reader, position, written)):
        return object_to(reader, OTHER_LANGUAGE)
    lettering: LetteringPtr = LETTERINGS + reader.language
    move: Move = resolve(position, written, lettering)
    if not move:
        move = resolve_as_castling(position, written, lettering)
    if not move and written.marks & MARK_MAYBE_PIECE:
        move = as_lower_case_piece(reader, position, written)
    if not move or move == AMBIGUOUS:
        return object_to(reader, SEVERAL_MOVES if move else NOT_LEGAL)
    return move


@cython.cfunc
@cython.nogil
def read_lone_move(reader: ReaderPtr, position: PositionPtr, written: WrittenPtr) -> Move:
    """With no game around it, its own letters tell its language."""
    reader.letters = letters_of(written)
    reader.language = usual_language(reader.letters)
    if reader.language != ANY_LANGUAGE:
        return read_move(reader, position, written)
    candidates: Languages = distinct_languages(reader.letters)
    found: Move = NO_MOVE
    reader.language, reader.objection = ENGLISH, OTHER_LANGUAGE
    while candidates:
        reader.language = lowest_bit(candidates)
        candidates &= candidates - 1
        move: Move = read_move(reader, position, written)
        if move and found and move != found:
            return object_to(reader, SEVERAL_LANGUAGES)
        found = found or move
    return found


@cython.final
@cython.cclass
class MoveReader:
    """Reads moves one at a time, for ordinary Python. Without `language`, each has its own."""

    reader: Reader
    packed: dict[Spelling, int]

    def __init__(self, language: str | None = None, allows_null_moves: bool = False) -> None:
        row = LANGUAGE_CODES.index(language or "en")
        self.reader = Reader(row, 0, language is not None, allows_null_moves, False, NO_OBJECTION)
        self.packed = {}

    def __call__(self, position: Snapshot, spelling: Spelling) -> int:
        """The move with all that SAN needs, or 0."""
        written = cython.declare(Written)
        word: uint64_t = self.packed.get(spelling, 0)
        if word:
            memcpy(cython.address(written), cython.address(word), cython.sizeof(Written))
        else:
            pack(cython.address(written), spelling)
            memcpy(cython.address(word), cython.address(written), cython.sizeof(Written))
            self.packed[spelling] = word
        board: PositionPtr = position_in(position)
        move: Move
        if self.reader.is_told:
            move = read_move(cython.address(self.reader), board, cython.address(written))
        else:
            move = read_lone_move(cython.address(self.reader), board, cython.address(written))
        return int(fully_described(board, move)) if move else 0

    @property
    def objection(self) -> str:
        """Why the last move was not read, as the reason of a diagnostic."""
        return OBJECTIONS[self.reader.objection]

    @property
    def language(self) -> Language:
        """In which the last move was read."""
        return LANGUAGE_ROWS[self.reader.language]
