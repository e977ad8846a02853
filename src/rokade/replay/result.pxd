from rokade.buffer cimport Count
from rokade.game.model.games cimport GameRecordPtr
from rokade.replay.state cimport ReplayPtr

cdef Count stated_result(GameRecordPtr record) noexcept nogil
cdef void settle_result(ReplayPtr replay) noexcept nogil
