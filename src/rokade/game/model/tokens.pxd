# What stands in the movetext of a game. Places are byte offsets into the block.

from libc.stdint cimport int32_t, uint16_t, uint8_t

from rokade.buffer cimport Count
from rokade.engine.move_bits cimport Move, NO_MOVE
from rokade.notation.packed_move cimport PackedMove

ctypedef int32_t Place
ctypedef Place* PlacePtr

cdef enum TokenKind:
    MOVE = 0
    COMMENT  # its span is the text between the braces
    NAG
    OPEN
    CLOSE
    BROKEN  # an error that reading found; `number` is the cause
    WARNING  # likewise a warning
    SKIPPED  # the reading of "e4 - e5" that the board ruled out
    UNPLAYED  # after a BROKEN: the comment that holds it, see `unplayed.py`; `number` is its language

# How a move's number was written.
cdef enum NumberStyle:
    RESUMES = 1  # 12...
    GLUED = 2  # 12e4, where the digits could also be a miswritten letter

cdef enum NumberSize:
    MAX_NUMBER = 0xFFFF

ctypedef struct Token:
    PackedMove written
    Place start
    Place end
    Move move  # set by replay; NO_MOVE if it never got this far
    uint16_t number  # a move's number, if written, or a NAG's
    uint8_t numbering
    uint8_t kind

ctypedef Token* TokenPtr


cdef inline TokenPtr fill_token(
    TokenPtr token, Count kind, Place start, Place end, Count number
) noexcept nogil:
    token.start = start
    token.end = end
    token.move = NO_MOVE
    token.number = number
    token.numbering = 0
    token.kind = kind
    return token
