from libc.stdint cimport int64_t, uint32_t

from rokade.buffer cimport Count
from rokade.engine.hashing cimport Key

# What the games say of one move in one position.
ctypedef struct Tally:
    Key key  # of the position and the move; 0 in a free slot
    int64_t rating_sum
    uint32_t rated
    uint32_t results[4]  # unknown, White wins, Black wins, drawn
    Count last_year

ctypedef Tally* TallyPtr
