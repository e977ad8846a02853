from libc.stdint cimport uint32_t

from rokade.buffer cimport Buffer, Count, Flag, extend
from rokade.engine.bitboards cimport rarely
from rokade.engine.boards cimport PositionPtr, Variant
from rokade.engine.hashing cimport Key
from rokade.engine.material cimport is_insufficient_material
from rokade.engine.mating cimport Effort
from rokade.engine.variants.rules cimport RULES

# In order of precedence.
cdef enum Ending:
    NO_ENDING = 0
    CHECKMATE
    STALEMATE
    INSUFFICIENT_MATERIAL
    DEAD_POSITION
    FIVEFOLD_REPETITION
    SEVENTY_FIVE_MOVES
    THREEFOLD_REPETITION
    FIFTY_MOVES
    KING_EXPLODED  # this and the next five are the variants' own
    ALL_PIECES_LOST
    HORDE_DESTROYED
    KING_ON_THE_HILL
    THIRD_CHECK
    RACE_FINISHED
    TIMEOUT_VS_INSUFFICIENT_MATERIAL  # this and those after it are reasons for a draw only
    TIMEOUT
    ADJUDICATION
    AGREEMENT
    ENDING_COUNT

cdef enum HistorySize:
    BUCKETS = 2048
    # A position comes a third time after 8 quiet plies at the least, and may be claimed after 7.
    FEW_QUIET_PLIES = 7

ctypedef struct Visit:
    Key key
    uint32_t earlier  # the previous visit in the same bucket
    Count repetitions

ctypedef Visit* VisitPtr

# The positions of one game. Visits are numbered on from game to game, so that a new game need
# not clear the buckets: whatever they hold is too old.
ctypedef struct History:
    Buffer visits
    uint32_t first
    uint32_t next
    uint32_t buckets[BUCKETS]
    uint32_t forever  # all bits if captured pieces can come back, and else 0
    bint any_repeated
    Key recent[FEW_QUIET_PLIES + 1]  # by the half-move clock; see `glance_at`
    Count caught_up  # to this ply

ctypedef History* HistoryPtr

cdef Ending ending_of(PositionPtr position, Count repetitions, Effort effort) noexcept nogil
cdef Count times_seen(HistoryPtr history, Key key, uint32_t reach) noexcept nogil
cdef Count catch_up(HistoryPtr history, PositionPtr position, Count ply) noexcept nogil
cdef Flag may_claim(PositionPtr position, HistoryPtr history, Ending claim) noexcept nogil


cdef inline Flag is_drawn_by_material(PositionPtr position) noexcept nogil:
    if rarely(position.variant):
        return RULES[position.variant].is_dead(position)
    return is_insufficient_material(position)


cdef inline Count quiet_plies(PositionPtr position) noexcept nogil:
    """Those that count towards fifty moves. Crazyhouse has no such rule."""
    return 0 if position.variant == Variant.CRAZYHOUSE else position.halfmove_clock


cdef inline uint32_t reach_of(HistoryPtr history, PositionPtr position) noexcept nogil:
    """In plies. Nothing from before the last capture or pawn move can come back."""
    return <uint32_t>position.halfmove_clock | history.forever


cdef inline Count remember_key(HistoryPtr history, Key key, uint32_t reach) noexcept nogil:
    cdef uint32_t* bucket = history.buckets + key % BUCKETS
    cdef Count repetitions = 1
    if rarely(history.next - bucket[0] <= reach):
        repetitions += times_seen(history, key, reach)
        history.any_repeated |= repetitions > 1
    (<Visit*>extend(&history.visits, sizeof(Visit)))[0] = Visit(key, bucket[0], repetitions)
    bucket[0] = history.next
    history.next += 1
    return repetitions


cdef inline Count remember(HistoryPtr history, PositionPtr position) noexcept nogil:
    """Adds `position`, and returns how often it has now occurred."""
    return remember_key(history, position.key, reach_of(history, position))


cdef inline Flag glance_at(HistoryPtr history, PositionPtr position) noexcept nogil:
    """Cheaper than `remember` where only a third time matters. If true, call `catch_up`."""
    history.recent[position.halfmove_clock & FEW_QUIET_PLIES] = position.key
    return rarely(reach_of(history, position) >= FEW_QUIET_PLIES)


cdef inline void begin_history(HistoryPtr history, PositionPtr position) noexcept nogil:
    history.next += 1  # so that an empty bucket, which holds 0, is too old as well
    history.first = history.next
    history.visits.size = history.caught_up = 0
    history.any_repeated = False
    history.forever = -<uint32_t>(position.variant == Variant.CRAZYHOUSE)
    remember(history, position)


cdef inline Count last_repetitions(HistoryPtr history) noexcept nogil:
    return (<Visit*>(history.visits.data + history.visits.size))[-1].repetitions
