"""The one reader of a written move: replay, repair, prose and `Board` all ask it."""

import threading

import cython
from cython import address, declare, sizeof
from cython.cimports.libc.stdint import uint64_t
from cython.cimports.libc.string import memcpy
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import bitboards, moves as engine_moves, snapshot as snapshots
from cython.cimports.rokade.engine.bitboards import bit
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, NO_MOVE, Move, MoveBits
from cython.cimports.rokade.notation import letterings, packed_move as packed_moves, resolve
from cython.cimports.rokade.notation.letterings import (
    ANY_LANGUAGE,
    DUTCH,
    ENGLISH,
    LETTERINGS,
    Languages,
    LetteringPtr,
)
from cython.cimports.rokade.notation.packed_move import (
    ANY_LINE,
    Letter,
    Letters,
    Mark,
    PackedMove,
    PackedMovePtr,
    WrittenForm,
)
from cython.cimports.rokade.notation.reader import Objection, Reader, ReaderPtr

from rokade.engine.snapshot import Snapshot
from rokade.notation.languages import LANGUAGE_CODES, LANGUAGE_ROWS, Language
from rokade.notation.written_move import WrittenMove

OBJECTIONS: dict[int, str] = {
    Objection.NOT_LEGAL: "illegal",
    Objection.SEVERAL_MOVES: "several-pieces",
    Objection.SEVERAL_LANGUAGES: "several-languages",
    Objection.NULL_NOT_ALLOWED: "main-line",
    Objection.NO_SUCH_LETTER: "foreign-letter",
    Objection.OTHER_LANGUAGE: "two-languages",
}


def foreign_letters(reader: ReaderPtr, packed: PackedMovePtr) -> Letters:
    letters: Letters = letterings.alphabetic(packed_moves.letters_of(packed))
    if reader.is_told and reader.language == ENGLISH:
        letters &= ~bit(Letter.LETTER_P)
    return letters & ~LETTERINGS[reader.language].letters


@cython.cfunc
@cython.nogil
def is_english_pawn(reader: ReaderPtr, position: PositionPtr, packed: PackedMovePtr) -> Flag:
    """P beside English letters is a pawn, unless a Dutch knight could be meant."""
    if reader.language != ENGLISH or packed.promotion == Letter.LETTER_P:
        return False
    return (
        packed.letter != Letter.LETTER_P
        or packed.form == WrittenForm.DROP
        or not resolve.resolve(position, packed, LETTERINGS + DUTCH)
    )


@cython.cfunc
@cython.nogil
def as_lower_case_piece(reader: ReaderPtr, position: PositionPtr, packed: PackedMovePtr) -> Move:
    """Reads "bc4" as a bishop's move and "dh5" as a queen's, now that no pawn can play them."""
    is_tidy_capture: Flag = (
        packed.marks & Mark.CAPTURE and abs(packed.origin_file - (packed.target & 7)) == 1
    )
    if is_tidy_capture and reader.minds_case and reader.letters:
        return NO_MOVE
    meant: PackedMove = packed[0]
    meant.letter = Letter.LETTER_B if packed.origin_file == 1 else Letter.LETTER_D
    meant.origin_file, meant.form = ANY_LINE, WrittenForm.PLAIN
    meant.marks |= Mark.LOWER_CASE
    language: Count = reader.language
    if not reader.is_told and not reader.letters & ~bit(Letter.LETTER_K):
        language = letterings.usual_language(bit(meant.letter))
    move: Move = resolve.resolve(position, address(meant), LETTERINGS + language)
    if not move or move == MoveBits.AMBIGUOUS:
        return NO_MOVE
    packed[0] = meant
    reader.letters |= bit(meant.letter)
    reader.language = language
    return move


@cython.cfunc
@cython.nogil
def object_to(reader: ReaderPtr, objection: Objection) -> Move:
    reader.objection = objection
    return NO_MOVE


def read_move(reader: ReaderPtr, position: PositionPtr, packed: PackedMovePtr) -> Move:
    """The legal move, or else `NO_MOVE` and an objection.

    A lower-case letter that proves to be a piece changes `packed`, and may settle the language.
    """
    foreign: Letters = foreign_letters(reader, packed)
    if packed.form == WrittenForm.NULL_FORM and not reader.allows_null_moves:
        return object_to(reader, Objection.NULL_NOT_ALLOWED)
    if foreign and reader.is_told:
        return object_to(reader, Objection.NO_SUCH_LETTER)
    if foreign and not (
        foreign == bit(Letter.LETTER_P) and is_english_pawn(reader, position, packed)
    ):
        return object_to(reader, Objection.OTHER_LANGUAGE)
    lettering: LetteringPtr = LETTERINGS + reader.language
    move: Move = resolve.resolve(position, packed, lettering)
    if not move:
        move = resolve.resolve_as_castling(position, packed, lettering)
    if not move and packed.marks & Mark.MAYBE_PIECE:
        move = as_lower_case_piece(reader, position, packed)
    if not move or move == MoveBits.AMBIGUOUS:
        return object_to(reader, Objection.SEVERAL_MOVES if move else Objection.NOT_LEGAL)
    return move


def read_lone_move(reader: ReaderPtr, position: PositionPtr, packed: PackedMovePtr) -> Move:
    """With no game around it, its own letters tell its language."""
    reader.letters = packed_moves.letters_of(packed)
    if packed.form == WrittenForm.DROP:  # P@f3 is how UCI drops a pawn
        reader.letters &= ~bit(Letter.LETTER_P)
    reader.language = letterings.usual_language(reader.letters)
    if reader.language != ANY_LANGUAGE:
        return read_move(reader, position, packed)
    candidates: Languages = letterings.distinct_languages(reader.letters)
    found: Move = NO_MOVE
    reader.language, reader.objection = ENGLISH, Objection.OTHER_LANGUAGE
    while candidates:
        reader.language = bitboards.lowest_bit(candidates)
        candidates &= candidates - 1
        move: Move = read_move(reader, position, packed)
        if move and found and move != found:
            return object_to(reader, Objection.SEVERAL_LANGUAGES)
        found = found or move
    return found


@cython.final
@cython.cclass
class MoveReader:
    """Reads moves one at a time, for ordinary Python. Without `language`, each has its own."""

    reader: Reader
    packed: dict[WrittenMove, int]

    def __init__(self, language: str | None = None, allows_null_moves: bool = False) -> None:
        row = LANGUAGE_CODES.index(language or "en")
        self.reader = Reader(
            row, 0, language is not None, allows_null_moves, False, Objection.NO_OBJECTION
        )
        self.packed = {}

    def __call__(self, position: Snapshot, written: WrittenMove) -> int:
        """The move with all that SAN needs, or 0."""
        packed = declare(PackedMove)
        word: uint64_t = self.packed.get(written, 0)
        if word:
            memcpy(address(packed), address(word), sizeof(PackedMove))
        else:
            packed_moves.pack(address(packed), written)
            memcpy(address(word), address(packed), sizeof(PackedMove))
            self.packed[written] = word
        board: PositionPtr = snapshots.position_in(position)
        move: Move
        if self.reader.is_told:
            move = read_move(address(self.reader), board, address(packed))
        else:
            move = read_lone_move(address(self.reader), board, address(packed))
        return int(engine_moves.fully_described(board, move)) if move else 0

    def described(self, position: Snapshot, written: WrittenMove) -> list[int]:
        """Lists every legal move that fits a descriptive one."""
        packed = declare(PackedMove)
        moves = declare(Move[MAX_MOVES])
        packed_moves.pack(address(packed), written)
        board: PositionPtr = snapshots.position_in(position)
        count: Count = resolve.described_moves(
            board, address(packed), LETTERINGS + self.reader.language, moves
        )
        return [engine_moves.fully_described(board, moves[index]) for index in range(count)]

    @property
    def objection(self) -> str:
        """Why the last move was not read, as the reason of a diagnostic."""
        return OBJECTIONS[self.reader.objection]

    @property
    def language(self) -> Language:
        """In which the last move was read."""
        return LANGUAGE_ROWS[int(self.reader.language)]


_OF_THREAD = threading.local()


def thread_reader(language: str | None, allows_null_moves: bool = False) -> MoveReader:
    """A reader keeps state, so each thread has its own."""
    readers, key = _OF_THREAD.__dict__, (language, allows_null_moves)
    return readers.get(key) or readers.setdefault(key, MoveReader(*key))  # type: ignore
