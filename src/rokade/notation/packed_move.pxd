# A spelling packed into eight bytes.

from libc.stdint cimport uint32_t, uint64_t, uint8_t

from rokade.buffer cimport Count, Object, Text
from rokade.bytescan cimport load_eight
from rokade.engine.bitboards cimport bit, rarely

# Places in `languages.ALPHABET`.
cdef enum Letter:
    NO_LETTER = 0
    LETTER_B = 2
    LETTER_D = 4
    LETTER_K = 11
    LETTER_P = 16
    FIRST_FIGURINE = 42
    PAWN_FIGURINE = 47
    LETTER_COUNT = 48

cdef enum WrittenForm:
    PLAIN = 0
    FROM_SQUARE
    RANKLESS
    SAME_FILE
    KINGSIDE
    QUEENSIDE
    NULL_FORM
    EITHER_SIDE
    BY_VICTIM
    # `origin_file` and `target` then have a bit for each file, and `origin_rank` has both ranks.
    DESCRIPTIVE
    DROP

cdef enum Mark:
    CAPTURE = 1
    CHECK = 2
    MATE = 4
    DOUBLE = 8
    EN_PASSANT = 16
    LOWER_CASE = 32
    MAYBE_PIECE = 64  # a pawn's file that could be a lower-case bishop or queen
    JOINS = 128  # "e4 - e5": one long move, or else the two short ones that follow it

cdef enum NotGiven:
    ANY_LINE = 8  # for an origin file or rank that is not given

ctypedef uint64_t Letters  # a set of places in the alphabet

ctypedef struct PackedMove:
    uint8_t letter
    uint8_t origin_file
    uint8_t origin_rank
    uint8_t target
    uint8_t promotion
    uint8_t captured
    uint8_t form
    uint8_t marks

ctypedef PackedMove* PackedMovePtr


cdef inline Letters letters_of(PackedMovePtr written) noexcept nogil:
    cdef uint64_t parts = load_eight(<Text>written)
    cdef Letters letters = bit(parts & 63)
    if rarely(parts >> 32 & 0xFFFF):
        letters |= bit(written.promotion) | bit(written.captured)
    return letters & ~bit(Letter.NO_LETTER)

cdef void pack(PackedMovePtr written, Object written) except *
cdef Object unpack(PackedMovePtr written)


cdef inline uint32_t unusual_parts(PackedMovePtr written) noexcept nogil:
    """Its promotion, captured piece, form and rarer marks, in that order from the lowest byte."""
    cdef uint32_t usual_marks = Mark.CAPTURE | Mark.CHECK | Mark.MAYBE_PIECE
    return <uint32_t>(load_eight(<Text>written) >> 32) & ~(usual_marks << 24)
