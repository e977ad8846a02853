from rokade.buffer cimport *
from rokade.engine.types cimport Count
from rokade.reading.records cimport ScorePtr
from rokade.replay.state cimport ReplayPtr


cdef Count stated_result(ScorePtr score) noexcept nogil
cdef void settle_result(ReplayPtr replay) noexcept nogil
