# Squares, pieces, moves and positions. Square 0 is a1 and square 63 is h8.

from libc.stdint cimport uint8_t, uint32_t, uint64_t

ctypedef uint64_t Bitboard
ctypedef uint64_t Key
# These three index tables, which takes an instruction less if they are as wide as a pointer.
ctypedef Py_ssize_t Square
ctypedef Py_ssize_t Piece
ctypedef Py_ssize_t Color
ctypedef int Count
ctypedef uint32_t Move
ctypedef Move* MovePtr
ctypedef Bitboard* BitboardPtr

cdef extern from "rokade/engine/bits.h" nogil:
    Square lowest_bit(Bitboard bits)
    Square highest_bit(Bitboard bits)
    bint rarely(Bitboard condition)
    const Bitboard ALL_SQUARES, FILE_A, FILE_B, RANK_1, BACK_RANKS, DARK_SQUARES, DIAGONAL_C2_H7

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

cdef enum:
    NO_SQUARE = 64
    MAX_MOVES = 512  # sixteen pieces cannot have this many

# A move holds its origin, target, promotion, piece and captured piece, and then these flags.
# Castling has the rook's square as its target.
cdef enum:
    NO_MOVE = 0
    CASTLING = 1 << 21
    EN_PASSANT = 1 << 22
    NULL_MOVE = 1 << 23
    BY_BLACK = 1 << 24
    IN_CHESS960 = 1 << 25
    NEEDS_FILE = 1 << 26
    NEEDS_RANK = 1 << 27
    GIVES_CHECK = 1 << 28
    GIVES_MATE = 1 << 29
    AMBIGUOUS = 1 << 30
    PROMOTION_BITS = 7 << 12
    SQUARES_AND_PROMOTION = (1 << 15) - 1

# In order of precedence.
cdef enum:
    NO_ENDING = 0
    CHECKMATE
    STALEMATE
    INSUFFICIENT_MATERIAL
    FIVEFOLD_REPETITION
    SEVENTY_FIVE_MOVES
    THREEFOLD_REPETITION
    FIFTY_MOVES
    TIMEOUT_VS_INSUFFICIENT_MATERIAL  # this and the next are reasons for a draw only
    AGREEMENT

cdef enum:
    FEN_OK = 0
    FEN_BOARD
    FEN_TURN
    FEN_COUNTERS
    FEN_KINGS
    FEN_PAWN_RANK
    FEN_TOO_MANY
    FEN_CASTLING
    FEN_EN_PASSANT
    FEN_WAITING_IN_CHECK
    FEN_IMPOSSIBLE_CHECK

cdef enum:
    MAX_FEN_SIZE = 128

ctypedef struct Position:
    Bitboard pieces[8]  # pieces[NO_PIECE] is scratch, so that a move need not branch on capturing
    Bitboard colors[2]
    Bitboard castling  # the rooks that may still castle
    Bitboard guarded  # a move from or to one of these may change castling or en passant
    Bitboard touched  # the squares that a move has left or reached
    Bitboard checkers
    Key key
    uint8_t board[64]
    Color turn
    Square en_passant  # set only when the capture is legal
    Count halfmove_clock
    Count fullmove_number
    bint chess960

ctypedef Position* PositionPtr


cdef inline Bitboard bit(Square square) noexcept nogil:
    return <Bitboard>1 << square

cdef inline Count count_squares(Bitboard squares) noexcept nogil:
    cdef Count count = 0
    while squares:
        squares &= squares - 1
        count += 1
    return count

cdef inline Bitboard file_of(Square square) noexcept nogil:
    return FILE_A << (square & 7)

cdef inline Bitboard rank_of(Square square) noexcept nogil:
    return RANK_1 << (square & 56)

cdef inline Bitboard home_rank(Color color) noexcept nogil:
    return RANK_1 << (56 * color)

cdef inline Bitboard occupied(PositionPtr position) noexcept nogil:
    return position.colors[WHITE] | position.colors[BLACK]

cdef inline Square king_of(PositionPtr position, Color color) noexcept nogil:
    return lowest_bit(position.pieces[KING] & position.colors[color])

cdef inline Move new_move(
    PositionPtr position, Square origin, Square target, Piece piece, Piece captured, Piece promotion
) noexcept nogil:
    return (
        origin | target << 6 | promotion << 12 | piece << 15 | captured << 18
        | position.turn * BY_BLACK
    )

cdef inline Square origin_of(Move move) noexcept nogil:
    return move & 63

cdef inline Square target_of(Move move) noexcept nogil:
    return move >> 6 & 63

cdef inline Piece promotion_of(Move move) noexcept nogil:
    return move >> 12 & 7

cdef inline Piece piece_of(Move move) noexcept nogil:
    return move >> 15 & 7

cdef inline Piece captured_by(Move move) noexcept nogil:
    return move >> 18 & 7

cdef inline Square castled_king(Move move) noexcept nogil:
    """The g- or c-file, wherever king and rook began (FIDE Laws, Guidelines II.3)."""
    return (move & 56) + (6 if target_of(move) > origin_of(move) else 2)

cdef inline Square castled_rook(Move move) noexcept nogil:
    return (move & 56) + (5 if target_of(move) > origin_of(move) else 3)

cdef inline Square destination_of(Move move) noexcept nogil:
    """Where the moving piece lands."""
    return castled_king(move) if move & CASTLING else target_of(move)

cdef inline Key mix(Key value) noexcept nogil:
    """One step of SplitMix64. Stored hashes depend on it, so it can never change."""
    value += 0x9E3779B97F4A7C15ULL
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ value >> 27) * 0x94D049BB133111EBULL
    return value ^ value >> 31
