from rokade.buffer cimport Byte, Count, Flag, Size
from rokade.engine.boards cimport Position
from rokade.engine.move_bits cimport Move
from rokade.notation.closeness cimport MAX_BARE_SIZE
from rokade.notation.reader cimport Reader
from rokade.notation.san cimport Style
from rokade.notation.packed_move cimport PackedMove

# What else counts against a reading, on the scale of `closeness.pxd`.
cdef enum Evidence:
    NEEDLESS_ORIGIN = 3
    MISSING_MARK = 5
    OUT_OF_STEP = 6
    DOUBLED = 8
    SWAPPED = 13
    LEFT_OUT = 14
    NOT_A_MOVE = 16  # dropping a word that is no move
    SUPERFLUOUS = 24  # dropping one that is
    DEAREST_SLIP = 22

cdef enum EditKind:
    REPLACE = 0
    INSERT
    DELETE
    SWAP
    INSERT_PAIR

# One word of the main line.
ctypedef struct Entry:
    PackedMove written
    Move fixed  # the move that an edit put here, or NO_MOVE
    Count number
    Flag is_move
    Byte bare[MAX_BARE_SIZE]
    Size bare_size

ctypedef Entry* EntryPtr

# A way through the entries, as far as it has got.
ctypedef struct Walk:
    Position position
    Count index
    Count cost
    Count renumbered

ctypedef Walk* WalkPtr

ctypedef struct Conventions:
    Reader reader
    Style style
    Count missing_capture  # what a missing mark costs: nothing, if the writer uses none
    Count missing_check

ctypedef Conventions* ConventionsPtr
