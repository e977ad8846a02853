from rokade.buffer cimport Count, Flag
from rokade.engine.bitboards cimport Bitboard
from rokade.engine.hashing cimport Key
from rokade.engine.move_bits cimport Move

cdef enum Sought:
    A_POSITION = 0
    A_PATTERN
    A_RUN

# A term of a pattern, a move of a run, or a position. Those in a row make up one query.
ctypedef struct Part:
    Bitboard squares
    Bitboard white[7]  # for each piece, `squares` or none
    Bitboard black[7]
    Key key
    Move mask
    Move value
    Count piece_count  # of a position
    Count kingside  # 1 or -1 for one way of castling
    Flag is_absent
    Flag captures
    Count marks  # of check and mate
    Bitboard origins
    Count size  # in a query's first part: how many it has
    Count sought

ctypedef Part* PartPtr
