from rokade.buffer cimport Count, Flag
from rokade.engine.bitboards cimport rarely
from rokade.engine.boards cimport PositionPtr
from rokade.engine.endings cimport remember
from rokade.engine.piece_types cimport PAWN, QUEEN, ROOK
from rokade.replay.state cimport LinePtr, ReplayPtr

cdef void note_milestones(ReplayPtr replay, LinePtr line, Count repetitions) noexcept nogil


cdef inline Flag follow_line(ReplayPtr replay, LinePtr line) noexcept nogil:
    """After each move. False if the game has just been drawn."""
    cdef PositionPtr position = &line.position
    if rarely(line.depth):
        return True
    cdef Count repetitions = remember(&replay.history, position)
    if (
        rarely(repetitions >= 3)
        or rarely(position.halfmove_clock >= 100)
        or rarely(not position.pieces[PAWN]) and not position.pieces[ROOK] | position.pieces[QUEEN]
    ):
        note_milestones(replay, line, repetitions)
        return not replay.drawn_by
    return True
