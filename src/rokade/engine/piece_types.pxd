# Colours and pieces. Their enums have no name, since Cython lets no named one index an array.

# These index tables, which takes an instruction less if they are as wide as a pointer.
ctypedef Py_ssize_t Piece
ctypedef Py_ssize_t Color

cdef enum:
    WHITE = 0
    BLACK = 1

cdef enum:
    NO_PIECE = 0
    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6
    UNKNOWN_PIECE = 7  # never on the board, so a move that names it is never found
