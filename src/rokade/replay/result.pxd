from rokade.buffer cimport Count
from rokade.game.model.scores cimport ScorePtr
from rokade.replay.state cimport ReplayPtr

cdef Count stated_result(ScorePtr score) noexcept nogil
cdef void settle_result(ReplayPtr replay) noexcept nogil
