from rokade.buffer cimport Count, Flag
from rokade.engine.boards cimport PositionPtr
from rokade.game.model.findings cimport Cause
from rokade.game.model.tokens cimport TokenPtr
from rokade.replay.state cimport LinePtr, ReplayPtr

cdef Cause false_check_mark(Count marks, PositionPtr after) noexcept nogil
cdef void check_marks(ReplayPtr replay, LinePtr line, TokenPtr token) noexcept nogil
cdef Flag check_number(ReplayPtr replay, LinePtr line, TokenPtr token) noexcept nogil
