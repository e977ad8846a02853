# Remembers what the move grammar made of each word, so that Lark sees a spelling only once.

from libc.stdint cimport uint16_t, uint64_t, uint8_t

from rokade.buffer cimport Count, Flag, Size, Text
from rokade.engine.bitboards cimport rarely
from rokade.notation.packed_move cimport PackedMove

cdef enum SpellingTableSize:
    SLOT_BITS = 16
    SLOT_COUNT = 1 << SLOT_BITS
    MAX_SHARED = 8192
    ENTRY_BITS = 15
    ENTRY_COUNT = 1 << ENTRY_BITS
    LONGEST_ENTRY = 16

ctypedef struct Slot:
    uint64_t word  # up to eight bytes; 0 for a free slot
    PackedMove written

ctypedef Slot* SlotPtr

cdef enum SignKind:
    NO_SIGN = 0
    MOVE_SIGN
    GLYPH_SIGN
    EN_PASSANT_SIGN
    RESULT_SIGN

# Any other word: a longer move, a sign, or the value of a Result tag.
ctypedef struct Entry:
    uint64_t word[2]
    PackedMove written
    uint16_t number  # the NAG, or the result
    uint8_t kind
    uint8_t size
    uint8_t tag_result
    uint8_t is_forfeit
    uint8_t needs_tag  # it is a result only under a Result tag that has the same

ctypedef Entry* EntryPtr

ctypedef struct WordTable:
    Slot slots[SLOT_COUNT]
    Entry entries[ENTRY_COUNT]
    Count entry_count
    Count count
    Count shared  # how many it has taken over from the tables of other threads

ctypedef WordTable* WordTablePtr


cdef inline SlotPtr slot_for(WordTablePtr table, uint64_t word) noexcept nogil:
    """The slot that holds `word`, or else the free one where it belongs."""
    cdef Size index = word * 0x9E3779B97F4A7C15ULL >> 64 - SLOT_BITS
    cdef SlotPtr slot = table.slots + index
    while rarely(slot.word != word) and slot.word:
        index = (index + 1) % SLOT_COUNT
        slot = table.slots + index
    return slot

cdef Flag learn(WordTablePtr table, uint64_t word, Text text, Size size) except -1 nogil
cdef EntryPtr entry_for(WordTablePtr table, Text text, Size size) noexcept nogil
cdef EntryPtr look_up(WordTablePtr table, Text text, Size size) except NULL nogil
cdef void catch_up(WordTablePtr table) noexcept
cdef void forget(WordTablePtr table) noexcept nogil
