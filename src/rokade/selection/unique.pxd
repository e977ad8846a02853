from libc.stdint cimport uint16_t, uint32_t

from rokade.engine.hashing cimport Key

cdef enum:
    SHORT_GAME = 40  # plies; below that, another date or result makes it another game

ctypedef struct Fingerprint:
    Key first  # never 0, which marks a free slot
    uint32_t second
    uint16_t year  # this and the parts of the next are 0 if they are unknown
    uint16_t day_and_result

ctypedef Fingerprint* FingerprintPtr
