# What stands in the movetext of a game. Places are byte offsets into the block.

from libc.stdint cimport int32_t, uint16_t, uint8_t

from rokade.engine.played cimport Move
from rokade.notation.written cimport Written

ctypedef int32_t Place
ctypedef Place* PlacePtr

cdef enum:
    MOVE_TOKEN = 0
    COMMENT_TOKEN  # its span is the text between the braces
    NAG_TOKEN
    OPEN_TOKEN
    CLOSE_TOKEN
    BROKEN_TOKEN  # an error that reading found; `number` is the cause
    WARNING_TOKEN  # likewise a warning
    SKIPPED_TOKEN  # the reading of "e4 - e5" that the board ruled out

# How a move's number was written.
cdef enum:
    NUMBER_RESUMES = 1  # 12...
    NUMBER_GLUED = 2  # 12e4, where the digits could also be a miswritten letter
    MAX_NUMBER = 0xFFFF

ctypedef struct Token:
    Written written
    Place start
    Place end
    Move move  # set by replay; NO_MOVE if it never got this far
    uint16_t number  # a move's number, if written, or a NAG's
    uint8_t numbering
    uint8_t kind

ctypedef Token* TokenPtr
