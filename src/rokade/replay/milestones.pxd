from rokade.buffer cimport Flag
from rokade.engine.bitboards cimport rarely
from rokade.engine.boards cimport PositionPtr
from rokade.engine.endings cimport glance_at
from rokade.engine.piece_types cimport PAWN, QUEEN, ROOK
from rokade.replay.state cimport LinePtr, ReplayPtr

cdef void note_milestones(ReplayPtr replay, LinePtr line) noexcept nogil


cdef inline Flag follow_line(ReplayPtr replay, LinePtr line) noexcept nogil:
    """After each move. False if the game has just been drawn."""
    cdef PositionPtr position = &line.position
    if rarely(line.depth):
        return True
    if glance_at(&replay.history, position) or (
        rarely(not position.pieces[PAWN]) and not position.pieces[ROOK] | position.pieces[QUEEN]
    ):
        note_milestones(replay, line)
        return not replay.drawn_by
    return True
