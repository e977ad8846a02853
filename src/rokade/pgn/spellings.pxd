# Remembers what the move grammar made of each word, so that Lark sees a spelling only once.

from libc.stdint cimport uint64_t

from rokade.buffer cimport Count, Flag, Size, Text
from rokade.notation.written cimport Written

cdef enum SpellingTableSize:
    SLOT_BITS = 16
    SLOT_COUNT = 1 << SLOT_BITS
    MAX_SHARED = 8192

ctypedef struct Slot:
    uint64_t word  # up to eight bytes; 0 for a free slot
    Written written

ctypedef Slot* SlotPtr

ctypedef struct Spellings:
    Slot slots[SLOT_COUNT]
    Count count
    Count shared  # how many it has taken over from the tables of other threads

ctypedef Spellings* SpellingsPtr


cdef inline SlotPtr slot_for(SpellingsPtr spellings, uint64_t word) noexcept nogil:
    """The slot that holds `word`, or else the free one where it belongs."""
    cdef Size index = word * 0x9E3779B97F4A7C15ULL >> 64 - SLOT_BITS
    while spellings.slots[index].word != word and spellings.slots[index].word:
        index = (index + 1) % SLOT_COUNT
    return &spellings.slots[index]

cdef Flag learn(SpellingsPtr spellings, uint64_t word, Text text, Size size) except -1 nogil
cdef void catch_up(SpellingsPtr spellings) noexcept
cdef void forget(SpellingsPtr spellings) noexcept nogil
