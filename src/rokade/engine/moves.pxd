from rokade.buffer cimport Count, Flag
from rokade.engine.attacks cimport TABLES, between, sliders_behind, threats_after
from rokade.engine.bitboards cimport (
    Bitboard, BitboardPtr, Square, bit, lowest_bit, rarely
)
from rokade.engine.boards cimport PositionPtr, king_of, occupied
from rokade.engine.piece_types cimport Color, KING, NO_PIECE, Piece
from rokade.engine.move_bits cimport Move, MovePtr, NO_MOVE, new_move, origin_of, piece_of, target_of
from rokade.engine.position cimport kind_of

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


cdef inline Flag may_expose_king(
    PositionPtr position, Color us, Piece piece, Square origin
) noexcept nogil:
    """The first branch is apart because it can be decided long before `origin` is known."""
    return rarely((piece == KING) | position.checkers) or rarely(
        sliders_behind(position, king_of(position, us), origin, us ^ 1)
    )


cdef inline Flag is_safe(PositionPtr position, Piece piece, Square origin, Square target) noexcept nogil:
    """For the mover's king, unless the move takes en passant."""
    return not (
        may_expose_king(position, position.turn, piece, origin)
        and threats_after(position, origin, target, target)
    )


cdef inline Flag finds_lone_origin(
    PositionPtr position, Color us, Piece piece, Bitboard origins, Square target, Square* origin
) noexcept nogil:
    """Most moves have one candidate and a clear way, and neither promote nor take en passant.

    `us` is the side to move. A caller that makes it a constant gets shorter code.
    """
    cdef Bitboard candidates = kind_of(us, piece, position.board[target]).origins[target]
    candidates &= origins & position.pieces[piece] & position.colors[us]
    if rarely(not candidates) or rarely(candidates & candidates - 1):
        return False
    origin[0] = lowest_bit(candidates)
    return not (
        rarely(between(target, origin[0]) & occupied(position))
        or rarely(TABLES.bits[target] & position.colors[us])
    )


cdef inline Move quickly_found(
    PositionPtr position, Piece piece, Bitboard origins, Square target
) noexcept nogil:
    """As `find_move` without a promotion, in standard chess."""
    cdef Square origin = 0
    if not finds_lone_origin(position, position.turn, piece, origins, target, &origin):
        return find_move(position, piece, origins, target, NO_PIECE)
    if not is_safe(position, piece, origin, target):
        return NO_MOVE
    return new_move(position, origin, target, piece, position.board[target], NO_PIECE)


cdef inline Move disambiguate(PositionPtr position, Move move) noexcept nogil:
    """`move`, flagged with what must be said of its origin to tell it from its twins."""
    cdef Piece piece = piece_of(move)
    cdef Bitboard twins = TABLES.origins[piece][target_of(move)] & ~bit(origin_of(move))
    if rarely(twins & position.pieces[piece] & position.colors[position.turn]):
        return tell_from_twins(position, move)
    return move
