from rokade.buffer cimport Count
from rokade.engine.attacks cimport TABLES, between, sliders_behind
from rokade.engine.bitboards cimport Bitboard, Square, bit, lowest_bit, rarely
from rokade.engine.boards cimport PositionPtr, occupied
from rokade.engine.hashing cimport Key
from rokade.engine.piece_types cimport Color, KING, NO_PIECE, PAWN, Piece
from rokade.engine.move_bits cimport Move, MoveBits, captured_by, origin_of, piece_of, target_of

ctypedef struct Zobrist:
    Key pieces[2][8][64]
    Key castling[64]
    Key en_passant[65]
    Key black_to_move

cdef Zobrist KEYS

# All that follows from who moves which piece onto which other. One look here spares many sums.
ctypedef struct MoveKind:
    Bitboard* origins  # by target, leaving out promotions
    Bitboard* checks_from  # by the square of the other king
    Key* keys
    Key* captured_keys
    Move bits
    Count clock_mask  # 0 if it resets the half-move clock

ctypedef MoveKind* MoveKindPtr

cdef MoveKind KINDS[2][64]

# What stands in for the standard rules in a variant's position. `variants/engine.py` fills it in.
ctypedef struct VariantEngine:
    void (*finish_setup)(PositionPtr position, Square en_passant) noexcept nogil
    void (*play)(PositionPtr position, Move move) noexcept nogil
    Count (*legal_moves)(PositionPtr position, Move* moves, Count enough) noexcept nogil
    Move (*find_move)(
        PositionPtr position, Piece piece, Bitboard origins, Square target, Piece promotion
    ) noexcept nogil
    Move (*find_castling)(PositionPtr position, Move move) noexcept nogil
    Count (*winner)(PositionPtr position) noexcept nogil

cdef VariantEngine IN_VARIANT

cdef Key castling_key(Bitboard rooks) noexcept nogil
cdef void finish_setup(PositionPtr position, Square en_passant) noexcept nogil
cdef void find_checkers(PositionPtr position) noexcept nogil
cdef void play_special(PositionPtr position, Move move) noexcept nogil
cdef void settle_rights(PositionPtr position, Move move) noexcept nogil


cdef inline MoveKindPtr kind_of(Color us, Piece piece, Piece captured) noexcept nogil:
    return &KINDS[us][piece + 8 * captured]


cdef inline void toggle(
    PositionPtr position, Color color, Piece piece, Square square
) noexcept nogil:
    """Puts a piece on its square or takes it off, but for `board`."""
    position.pieces[piece] ^= bit(square)
    position.colors[color] ^= bit(square)
    position.key ^= KEYS.pieces[color][piece][square]


cdef inline void place(
    PositionPtr position, Color color, Piece piece, Square square
) noexcept nogil:
    toggle(position, color, piece, square)
    position.board[square] = piece


cdef inline void pass_turn(PositionPtr position, Color us, Count clock_mask) noexcept nogil:
    position.fullmove_number += us
    position.turn = us ^ 1
    position.halfmove_clock = (position.halfmove_clock + 1) & clock_mask


cdef inline void play_plain(
    PositionPtr position, Color us, Move move, Square origin, Square target, Piece piece, Piece captured
) noexcept nogil:
    """Takes the parts of `move` too. Nothing branches on the piece, which cannot be predicted."""
    cdef MoveKindPtr kind = kind_of(us, piece, captured)
    position.key ^= (
        kind.keys[origin] ^ kind.keys[target] ^ kind.captured_keys[target] ^ KEYS.black_to_move
    )
    position.board[origin] = NO_PIECE
    position.board[target] = piece
    pass_turn(position, us, kind.clock_mask)
    cdef Bitboard landing = TABLES.bits[target]
    cdef Bitboard squares = TABLES.bits[origin] | landing
    position.pieces[captured] ^= landing
    position.pieces[piece] ^= squares
    position.touched |= squares
    position.colors[us] ^= squares
    position.colors[us ^ 1] &= ~landing
    cdef Bitboard theirs = position.colors[us ^ 1]
    cdef Square king = lowest_bit(position.pieces[KING] & theirs)
    landing &= kind.checks_from[king]
    position.checkers = landing & -<Bitboard>(between(king, target) & occupied(position) == 0)
    squares = position.guarded & squares | TABLES.flanks[us][target] & position.pieces[PAWN] & theirs
    if rarely(sliders_behind(position, king, origin, us)):
        find_checkers(position)
    if rarely(squares):
        settle_rights(position, move)


cdef inline void play(PositionPtr position, Move move) noexcept nogil:
    """`move` must be legal."""
    if rarely(position.variant):
        IN_VARIANT.play(position, move)
    elif move & (MoveBits.CASTLING | MoveBits.EN_PASSANT | MoveBits.NULL_MOVE | MoveBits.PROMOTION_BITS):
        play_special(position, move)
    else:
        play_plain(
            position, position.turn, move,
            origin_of(move), target_of(move), piece_of(move), captured_by(move),
        )
