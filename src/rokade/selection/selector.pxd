from libc.stdint cimport uint64_t

from rokade.buffer cimport Count, Flag
from rokade.engine.hashing cimport Key

cdef enum Annotation:
    EVALS = 1
    CLOCKS = 2
    COMMENTS = 4
    VARIATIONS = 8

cdef enum:
    CHESS960_BIT = 63  # in a set of variants

ctypedef struct Criteria:
    Count min_elo
    Count max_elo  # -1 for no bound, as is `min_elo`
    Count since  # YYYYMMDD, or 0
    Count until
    uint64_t results  # a bit for each that is wanted, or 0 for all; likewise the next two
    uint64_t speeds
    uint64_t endings
    Count min_plies
    double sample
    Key seed
    Flag skips_invalid
    Count shard
    Count shards
    uint64_t variants  # a bit for each that is wanted, with one for Chess960
    Count annotations  # a bit for each that is wanted

ctypedef Criteria* CriteriaPtr
