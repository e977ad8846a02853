from libc.stdint cimport int32_t, int64_t, uint16_t

from rokade.engine.hashing cimport Key

cdef enum:
    LONG_GAME = 40  # as in `copies.py`
    STRIDE = 10  # plies between the places where a game asks whether another ends near there
    FILTER_BITS = 28

ctypedef struct Entry:
    int64_t offset  # of its text in the spool
    Key text_key  # 0 if the same text would not make it the same game
    Key key  # of its moves, and in a short game of White's surname; 0 if it has no copies
    int32_t earlier  # the entry before it with that key, counted from 1
    int32_t plies

ctypedef Entry* EntryPtr
ctypedef int32_t* SlotPtr

# In the spool of moves, this stands before those of each game.
ctypedef struct Prelude:
    Key start
    Key name
    int32_t entry
    int32_t plies

ctypedef Prelude* PreludePtr
ctypedef uint16_t* ShortMovePtr
