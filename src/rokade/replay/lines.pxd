from rokade.buffer cimport *
from rokade.engine.types cimport *
from rokade.reading.records cimport TokenPtr
from rokade.replay.state cimport LinePtr, ReplayPtr


cdef void note_milestones(ReplayPtr replay, LinePtr line, Count repetitions) noexcept nogil
cdef TokenPtr play_line(ReplayPtr replay, LinePtr line, TokenPtr token) noexcept nogil
