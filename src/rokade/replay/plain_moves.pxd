from rokade.game.model.tokens cimport TokenPtr
from rokade.replay.state cimport LinePtr, ReplayPtr

# Left to itself, GCC would not make the copies that the loop is written for.
cdef extern from *:
    """
    #ifdef __GNUC__
    #undef CYTHON_INLINE
    #define CYTHON_INLINE inline __attribute__((always_inline))
    #endif
    """

cdef TokenPtr play_plain_moves(
    ReplayPtr replay, LinePtr line, TokenPtr token, TokenPtr end
) noexcept nogil
