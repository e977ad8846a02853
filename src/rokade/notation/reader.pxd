from rokade.buffer cimport Count, Flag
from rokade.engine.boards cimport PositionPtr
from rokade.engine.move_bits cimport Move
from rokade.notation.packed_move cimport Letters, PackedMovePtr

# Why a written move stands for no played one.
cdef enum Objection:
    NO_OBJECTION = 0
    NOT_LEGAL
    SEVERAL_MOVES
    SEVERAL_LANGUAGES
    NULL_NOT_ALLOWED
    NO_SUCH_LETTER  # in the language that was given
    OTHER_LANGUAGE

# What is known of the text that a move comes from.
ctypedef struct Reader:
    Count language
    Letters letters  # all that the text uses
    Flag is_told  # the language was given, and not inferred
    Flag allows_null_moves
    Flag minds_case  # so "bxc4" is a pawn's move or none
    Objection objection  # to the last move

ctypedef Reader* ReaderPtr


cdef Letters foreign_letters(ReaderPtr reader, PackedMovePtr written) noexcept nogil
cdef Move read_move(ReaderPtr reader, PositionPtr position, PackedMovePtr written) noexcept nogil
cdef Move read_lone_move(ReaderPtr reader, PositionPtr position, PackedMovePtr written) noexcept nogil
