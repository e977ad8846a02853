from libc.stdint cimport int32_t, uint16_t

from rokade.buffer cimport Count, Size
from rokade.engine.hashing cimport Key, mix

cdef enum:
    LONG_GAME = 40  # as in `copies.py`
    STRIDE = 10  # plies between the places where a game asks whether another ends near there

# Its moves follow it. All is 0 for a game that is never merged.
ctypedef struct Digest:
    Key start
    Key name  # of White's surname
    Key text_key
    Key key  # after its last move
    Key stride_key  # after its last whole stride, if it has one
    int32_t entry  # its number in the index
    int32_t plies

ctypedef Digest* DigestPtr
ctypedef uint16_t* ShortMovePtr


cdef inline ShortMovePtr moves_in(DigestPtr digest) noexcept nogil:
    return <ShortMovePtr>(digest + 1)

cdef inline Size size_for(Count plies) noexcept nogil:
    """Rounded up, so that the next digest is aligned."""
    return sizeof(Digest) + (2 * plies + 7) // 8 * 8

cdef inline DigestPtr following(DigestPtr digest) noexcept nogil:
    return <DigestPtr>(<char*>digest + size_for(digest.plies))

cdef inline Key key_at(DigestPtr digest, Key line, Count plies) noexcept nogil:
    """`line` is the hash of so many moves. A short game is only ever a copy under the same name."""
    return (line if plies >= LONG_GAME else mix(line ^ digest.name)) | 1
