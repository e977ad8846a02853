from rokade.buffer cimport Count, Flag
from rokade.engine.attacks cimport TABLES, between, sliders_behind
from rokade.engine.bitboards cimport (
    Bitboard, BitboardPtr, NO_SQUARE, Square, bit, lowest_bit, rarely
)
from rokade.engine.boards cimport PositionPtr, king_of, occupied
from rokade.engine.piece_types cimport Color, Piece
from rokade.engine.move_bits cimport Move, MovePtr, origin_of, piece_of, target_of

cdef enum CastlingBar:
    MAY_CASTLE = 0
    NO_RIGHT
    IN_CHECK
    BLOCKED
    THROUGH_CHECK
    INTO_CHECK

cdef Move find_move(
    PositionPtr position, Piece piece, Bitboard origins, Square target, Piece promotion
) noexcept nogil
cdef Move castling_move(PositionPtr position, bint kingside) noexcept nogil
cdef Count bar_to_castling(PositionPtr position, Move move, BitboardPtr culprits) noexcept nogil
cdef Move find_castling(PositionPtr position, bint kingside) noexcept nogil
cdef Move tell_from_twins(PositionPtr position, Move move) noexcept nogil
cdef Count legal_moves(PositionPtr position, MovePtr moves, Count enough) noexcept nogil
cdef bint has_legal_move(PositionPtr position) noexcept nogil
cdef Move signs_of(PositionPtr after) noexcept nogil
cdef Move fully_described(PositionPtr position, Move move) noexcept nogil
cdef Flag exposes_king(PositionPtr position, Square origin, Square target) noexcept nogil


cdef inline Bitboard may_expose_king(PositionPtr position, Color us, Square origin) noexcept nogil:
    """0 if no move of that piece can. It is one value, so that it takes one branch."""
    cdef Square king = king_of(position, us)
    return (king == origin) | position.checkers | sliders_behind(position, king, origin, us ^ 1)


cdef inline Square plain_origin(
    PositionPtr position, Color us, Piece piece, Bitboard origins, Square target
) noexcept nogil:
    """Where a plain move comes from. `NO_SQUARE` means only that it is not that simple.

    Most moves have one candidate and a clear way, and neither promote nor take en passant.
    `us` is the side to move. As a constant it saves a third of the instructions.
    """
    cdef Bitboard ours = position.colors[us]
    cdef size_t row = TABLES.plain_rows[us][piece][position.board[target]]
    cdef Bitboard candidates = TABLES.origins[row][target] & origins & position.pieces[piece] & ours
    if rarely(not candidates) or rarely(candidates & candidates - 1):
        return NO_SQUARE
    cdef Square origin = lowest_bit(candidates)
    if rarely(between(target, origin) & occupied(position)) or rarely(TABLES.bits[target] & ours):
        return NO_SQUARE
    if rarely(may_expose_king(position, us, origin)) and exposes_king(position, origin, target):
        return NO_SQUARE
    return origin


cdef inline Move disambiguate(PositionPtr position, Move move) noexcept nogil:
    """`move`, flagged with what must be said of its origin to tell it from its twins."""
    cdef Piece piece = piece_of(move)
    cdef Bitboard twins = TABLES.origins[piece][target_of(move)] & ~bit(origin_of(move))
    if rarely(twins & position.pieces[piece] & position.colors[position.turn]):
        return tell_from_twins(position, move)
    return move
