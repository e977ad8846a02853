from libc.stdint cimport uint16_t, uint32_t

from rokade.buffer cimport Buffer, BufferPtr, Count, Flag, Size
from rokade.engine.boards cimport PositionPtr
from rokade.engine.hashing cimport Key
from rokade.engine.mating_plans cimport Plan
from rokade.engine.piece_types cimport Color
from rokade.engine.move_bits cimport Move

cdef enum Answer:
    UNKNOWN = 0
    YES
    NO

cdef enum Effort:
    QUICK = 0
    MODERATE  # finds the mate in an ordinary position
    FULL

cdef enum QueueSize:
    PRIORITIES = 1024

# A position, as the move that leads to it.
ctypedef struct Node:
    uint32_t parent
    Move move
    uint32_t next  # in the queue, with the same priority
    uint32_t depth

ctypedef Node* NodePtr
ctypedef Key* KeyPtr

ctypedef struct Search:
    PositionPtr root
    Plan plan
    Flag is_quick
    Buffer nodes
    Buffer keys  # a hash table of the positions that have been seen
    Buffer line
    Size capacity
    uint32_t queue[<int>PRIORITIES]
    Count lowest
    uint16_t visits[2][8][64]  # how often a move has taken such a piece there

ctypedef Search* SearchPtr


cdef Answer can_mate(PositionPtr position, Color winner, Effort effort, BufferPtr line) noexcept nogil
cdef Flag is_dead(PositionPtr position, Effort effort) noexcept nogil
