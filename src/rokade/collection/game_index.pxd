from libc.stdint cimport int32_t, int64_t

from rokade.engine.hashing cimport Key

ctypedef struct Entry:
    int64_t offset  # of its text in the spool
    Key text_key  # these two are those of its digest
    Key key
    int32_t earlier  # the entry before it with that key, counted from 1
    int32_t plies

ctypedef Entry* EntryPtr
ctypedef int32_t* SlotPtr
