from libc.stdint cimport uint64_t

ctypedef uint64_t Key


cdef inline Key mix(Key value) noexcept nogil:
    """One step of SplitMix64. Stored hashes depend on it, so it can never change."""
    value += 0x9E3779B97F4A7C15ULL
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ value >> 27) * 0x94D049BB133111EBULL
    return value ^ value >> 31
