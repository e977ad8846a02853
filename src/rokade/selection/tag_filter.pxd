from libc.stdint cimport uint64_t

from rokade.buffer cimport Byte

cdef enum FilterSize:
    ANSWER_BITS = 12
    LONGEST_KEPT = 62

ctypedef uint64_t Characters  # a bit for each letter and each digit

ctypedef struct Answer:
    Byte value[<int>LONGEST_KEPT]
    Byte size  # 0 in a free slot
    Byte passes

ctypedef Answer* AnswerPtr
ctypedef Characters* CharactersPtr
