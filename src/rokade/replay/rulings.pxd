from rokade.engine.endings cimport Ending
from rokade.replay.state cimport ReplayPtr

cdef Ending rule_on_draw(ReplayPtr replay) noexcept nogil
cdef void rule_on_win(ReplayPtr replay) noexcept nogil
cdef void note_play_after_death(ReplayPtr replay) noexcept nogil
