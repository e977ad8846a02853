from rokade.buffer cimport Count, Flag
from rokade.game.model.cursor cimport Cursor
from rokade.replay.state cimport LinePtr, ReplayPtr

cdef void note_milestones(ReplayPtr replay, LinePtr line, Count repetitions) noexcept nogil
cdef Flag play_line(ReplayPtr replay, LinePtr line, Cursor cursor) noexcept nogil
