from rokade.engine.bitboards cimport Bitboard, DIAGONAL_C2_H7, FILE_A, FILE_B, Square, bit
from rokade.engine.boards cimport PositionPtr, king_of, occupied
from rokade.engine.piece_types cimport BISHOP, Color, KING, KNIGHT, PAWN, Piece, QUEEN, ROOK

# Pawns have rows of their own in `Tables.origins`, after those of the pieces.
cdef enum:
    PAWN_PUSH = 8  # + color
    PAWN_CAPTURE = 10  # + color
    PLAIN_PAWN = 4  # added to either, for rows without the last rank

# A direction's bits: along a rank or file, reversed, and the other of the two lines of its kind.
cdef enum Direction:
    STRAIGHT = 1
    REVERSED = 2
    CROSSWISE = 4
    NO_DIRECTION = 8

ctypedef struct Lines:
    Bitboard rank
    Bitboard diagonal
    Bitboard antidiagonal

ctypedef struct Tables:
    Bitboard origins[16][64]  # from where a piece reaches a square on an empty board
    Lines lines[64]
    Bitboard along_rank[8][64]  # by file and inner occupancy, repeated on every rank
    Bitboard along_file[8][64]  # by rank and inner occupancy, on the a-file
    Bitboard rays[64][16]  # by direction
    Bitboard between[64][64]
    Bitboard bits[64]  # a load takes fewer steps than a shift
    unsigned char directions[64][64]
    Bitboard flanks[2][64]  # beside the squares where a color's double steps end
    unsigned char rows[2][8][2]  # of `origins`, by color, piece and whether it captures

cdef Tables TABLES


# A multiplication gathers the six inner squares of a line into an index ("kindergarten"
# bitboards). The tables take 8 kB, so unlike magic bitboards they stay in the first-level cache.
cdef inline Bitboard rank_index(Bitboard blockers) noexcept nogil:
    return blockers * FILE_B >> 58

cdef inline Bitboard file_index(Bitboard blockers) noexcept nogil:
    return (blockers & FILE_A) * DIAGONAL_C2_H7 >> 58

cdef inline Bitboard slide(Square square, Bitboard line, Bitboard blockers) noexcept nogil:
    return line & TABLES.along_rank[square & 7][rank_index(blockers & line)]

cdef inline Bitboard bishop_attacks(Square square, Bitboard blockers) noexcept nogil:
    return (
        slide(square, TABLES.lines[square].diagonal, blockers)
        | slide(square, TABLES.lines[square].antidiagonal, blockers)
    )

cdef inline Bitboard rook_attacks(Square square, Bitboard blockers) noexcept nogil:
    return (
        slide(square, TABLES.lines[square].rank, blockers)
        | TABLES.along_file[square >> 3][file_index(blockers >> (square & 7))] << (square & 7)
    )

cdef inline Bitboard reach_of(Piece piece, Square square, Bitboard blockers) noexcept nogil:
    """What any piece but a pawn attacks."""
    if piece == KNIGHT or piece == KING:
        return TABLES.origins[piece][square]
    cdef Bitboard squares = 0 if piece == ROOK else bishop_attacks(square, blockers)
    return squares if piece == BISHOP else squares | rook_attacks(square, blockers)

cdef inline Bitboard attackers(
    PositionPtr position, Square square, Color color, Bitboard blockers
) noexcept nogil:
    """The pieces of `color` that attack `square`, were `blockers` the occupied squares."""
    return position.colors[color] & (
        TABLES.origins[PAWN_CAPTURE + color][square] & position.pieces[PAWN]
        | TABLES.origins[KNIGHT][square] & position.pieces[KNIGHT]
        | TABLES.origins[KING][square] & position.pieces[KING]
        | bishop_attacks(square, blockers) & (position.pieces[BISHOP] | position.pieces[QUEEN])
        | rook_attacks(square, blockers) & (position.pieces[ROOK] | position.pieces[QUEEN])
    )

cdef inline Bitboard threats_after(
    PositionPtr position, Square origin, Square target, Square victim
) noexcept nogil:
    """What attacks the mover's king once a piece has moved and `victim` has been cleared."""
    cdef Square king = king_of(position, position.turn)
    cdef Bitboard blockers = occupied(position) & ~bit(origin) & ~bit(victim) | bit(target)
    king = target if king == origin else king
    return attackers(position, king, position.turn ^ 1, blockers) & ~bit(victim)

cdef inline Bitboard between(Square first, Square second) noexcept nogil:
    return TABLES.between[first][second]

cdef inline Bitboard sliders_behind(
    PositionPtr position, Square king, Square square, Color color
) noexcept nogil:
    """The line pieces of `color` that may attack `king` once `square` is left. Seldom any."""
    cdef size_t direction = TABLES.directions[king][square]
    cdef Bitboard sliders = position.pieces[BISHOP + (direction & Direction.STRAIGHT)] | position.pieces[QUEEN]
    return TABLES.rays[square][direction] & sliders & position.colors[color]
