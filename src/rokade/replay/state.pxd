from rokade.buffer cimport Byte, Count, Flag
from rokade.engine.boards cimport Position
from rokade.engine.endings cimport Ending, History
from rokade.engine.hashing cimport Key
from rokade.engine.mating cimport Effort
from rokade.game.model.findings cimport CAUSE_COUNT, Cause, FindingPtr
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr
from rokade.game.model.tokens cimport Place, TokenPtr
from rokade.notation.letterings cimport Lettering
from rokade.notation.reader cimport Reader

cdef extern from *:
    """
    #ifdef __GNUC__
    #define rokade_prefetch __builtin_prefetch
    #else
    #define rokade_prefetch(address)
    #endif
    """
    void prefetch "rokade_prefetch" (const void* address) nogil

ctypedef struct Rules:
    Count language
    Count target  # the language that the moves will be written in
    Flag allow_null_moves
    Flag strict
    Effort effort  # of the search for a mate
    Flag describe  # give each move all that SAN needs
    Byte ignored[<int>CAUSE_COUNT]

# One game while it is being replayed.
ctypedef struct Replay:
    Rules rules
    RecordsPtr records
    GameRecordPtr record
    Reader reader
    Lettering lettering  # the language's, but without letters for a pawn, which need a closer look
    Count errors
    Ending drawn_by  # an automatic draw on the board that has not been warned of yet
    Flag needs_care  # no move may take the short way
    Flag is_past_draw
    Flag has_lower_case
    Flag writes_long  # a move has been written from square to square
    History history

ctypedef Replay* ReplayPtr

# The main line or a variation.
ctypedef struct Line:
    Position position
    Count ply
    Count depth
    Count renumbered  # how far the written move numbers are ahead of the board's

ctypedef Line* LinePtr


cdef Flag is_swamped(ReplayPtr replay) noexcept nogil
cdef FindingPtr note(
    ReplayPtr replay, Cause cause, Place start, Place end, Count detail
) noexcept nogil
cdef void note_tag(ReplayPtr replay, Cause cause, Count known, Count detail) noexcept nogil
cdef void note_result(ReplayPtr replay, Cause cause, Count detail) noexcept nogil
cdef FindingPtr note_token(
    ReplayPtr replay, Cause cause, LinePtr line, TokenPtr token, Count detail
) noexcept nogil
