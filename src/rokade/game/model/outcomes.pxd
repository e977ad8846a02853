# What replay makes of a game.

from libc.string cimport memcmp

from rokade.buffer cimport Count, Flag, Text
from rokade.bytescan cimport Span, reads_as
from rokade.engine.boards cimport Position
from rokade.engine.endings cimport Ending
from rokade.engine.hashing cimport Key

cdef enum Result:
    NO_RESULT = 0
    WHITE_WINS
    BLACK_WINS
    DRAWN
    UNFINISHED
    MOVER_LOSES  # "resigns"; this and the next come from closing words only
    MOVER_STALEMATED

cdef enum Validity:
    VALID = 0
    INVALID
    UNCHECKED  # an unsupported variant
    VALIDITY_COUNT

ctypedef struct Opening:
    Key key  # of its position; 0 in a free slot
    const char* eco
    const char* name

ctypedef Opening* OpeningPtr

ctypedef struct Outcome:
    Position position  # after the legal part of the main line
    Key start_key
    OpeningPtr opening  # the last that the main line reaches, if a book was asked
    Count opening_ply
    Validity validity
    Count language
    Count plies
    Count result
    Ending ending
    Ending draw_reason
    Count first_threefold_ply  # 0 if there is none
    Count first_fifty_moves_ply
    Count first_move  # twice the first move's number, plus one if it is Black's
    Flag has_position
    Flag complete  # the whole main line was played

ctypedef Outcome* OutcomePtr


cdef inline const char* result_text(Count result) noexcept nogil:
    if result == Result.WHITE_WINS:
        return "1-0"
    if result == Result.BLACK_WINS:
        return "0-1"
    if result == Result.DRAWN:
        return "1/2-1/2"
    return "*"

cdef inline Count result_at(Text at) noexcept nogil:
    if memcmp(at, b"1-0", 3) == 0:
        return Result.WHITE_WINS
    if memcmp(at, b"0-1", 3) == 0:
        return Result.BLACK_WINS
    if memcmp(at, b"1/2-1/2", 7) == 0:
        return Result.DRAWN
    return Result.UNFINISHED if at[0] == c'*' else Result.NO_RESULT

cdef inline Count result_in(Span value) noexcept nogil:
    """If `value` is one of PGN's four results and no more."""
    cdef Count result = result_at(value.text)
    return result if result and reads_as(value, result_text(result)) else Result.NO_RESULT
