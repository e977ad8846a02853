from rokade.buffer cimport Flag
from rokade.engine.piece_types cimport Color
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

# How a game is said to have ended.
cdef enum Termination:
    NOT_SAID = 0
    NORMALLY  # or by agreement, resignation or mate
    OTHERWISE
    ON_TIME
    BY_REPETITION
    BY_FIFTY_MOVES
    BY_ADJUDICATION

cdef Termination termination_of(RecordsPtr records, GameRecordPtr record) noexcept nogil
cdef Flag has_no_time_left(RecordsPtr records, GameRecordPtr record, Color color) noexcept nogil
