from libc.stdint cimport int64_t

from rokade.buffer cimport BufferPtr, Count, Flag, Text
from rokade.bytescan cimport Span
from rokade.engine.men cimport Color
from rokade.game.records cimport RecordsPtr
from rokade.game.scores cimport ScorePtr

cdef enum NoValue:
    ABSENT = -2147483647  # stands for null among numbers

cdef enum Command:
    CLOCK
    CENTIPAWNS
    MOVES_TO_MATE
    DEPTH
    MOVE_TIME

# What the comments after one move say. Each is `ABSENT` if they do not.
ctypedef struct Commands:
    Count clock_ms
    Count eval_cp
    Count eval_mate
    Count depth
    Count time_ms

ctypedef Commands* CommandsPtr

ctypedef struct Decimal:
    int64_t thousandths
    Text end  # NULL if there was no number
    Flag has_point


cdef inline Count command_value(CommandsPtr commands, Count which) noexcept nogil:
    if which == Command.CLOCK:
        return commands.clock_ms
    if which == Command.DEPTH:
        return commands.depth
    if which == Command.MOVE_TIME:
        return commands.time_ms
    return commands.eval_cp if which == Command.CENTIPAWNS else commands.eval_mate

cdef inline Commands no_commands() noexcept nogil:
    return Commands(ABSENT, ABSENT, ABSENT, ABSENT, ABSENT)

cdef Decimal read_decimal(Text at) noexcept nogil
cdef Count first_clock(RecordsPtr records, ScorePtr score) noexcept nogil
cdef CommandsPtr read_commands(RecordsPtr records, ScorePtr score, BufferPtr out) noexcept nogil
cdef void read_comment(Span comment, CommandsPtr commands, Color mover) noexcept nogil
