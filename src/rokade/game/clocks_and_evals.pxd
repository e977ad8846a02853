from libc.stdint cimport int64_t

from rokade.buffer cimport BufferPtr, Count, Flag, Text
from rokade.bytescan cimport Span
from rokade.engine.piece_types cimport Color
from rokade.game.model.records cimport RecordsPtr
from rokade.game.model.games cimport GameRecordPtr

cdef enum NoValue:
    ABSENT = -2147483647  # stands for null among numbers

cdef enum Stat:
    CLOCK
    CENTIPAWNS
    MOVES_TO_MATE
    DEPTH
    MOVE_TIME

cdef enum ClockForm:
    NO_CLOCK = 0
    TWO_PARTS  # 1:30, which is read as minutes and seconds until the game shows otherwise
    IN_FULL

# What the comments after one move say. Each is `ABSENT` if they do not.
ctypedef struct MoveStats:
    Count clock_ms
    Count eval_cp
    Count eval_mate
    Count depth
    Count time_ms
    Count clock_form

ctypedef MoveStats* MoveStatsPtr

ctypedef struct Decimal:
    int64_t thousandths
    Text end  # NULL if there was no number
    Flag has_point


cdef inline Count stat_value(MoveStatsPtr stats, Count which) noexcept nogil:
    if which == Stat.CLOCK:
        return stats.clock_ms
    if which == Stat.DEPTH:
        return stats.depth
    if which == Stat.MOVE_TIME:
        return stats.time_ms
    return stats.eval_cp if which == Stat.CENTIPAWNS else stats.eval_mate

cdef inline MoveStats no_stats() noexcept nogil:
    return MoveStats(ABSENT, ABSENT, ABSENT, ABSENT, ABSENT, ClockForm.NO_CLOCK)

cdef Decimal read_decimal(Text at) noexcept nogil
cdef Count first_clock(RecordsPtr records, GameRecordPtr record) noexcept nogil
cdef MoveStatsPtr read_comments(RecordsPtr records, GameRecordPtr record, BufferPtr out) noexcept nogil
cdef void read_comment(Span comment, MoveStatsPtr stats, Color mover) noexcept nogil
