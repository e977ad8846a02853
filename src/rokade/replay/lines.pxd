from rokade.buffer cimport Flag
from rokade.game.model.cursor cimport Cursor
from rokade.replay.state cimport LinePtr, ReplayPtr

cdef Flag play_line(ReplayPtr replay, LinePtr line, Cursor cursor) noexcept nogil
