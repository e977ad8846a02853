"""Which moves are legal. One is found backwards from its target; all are listed only if needed."""

import cython
from cython import address
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import attacks, bitboards, boards, played, position as positions
from cython.cimports.rokade.engine.attacks import PAWN_CAPTURE, TABLES
from cython.cimports.rokade.engine.bitboards import (
    BACK_RANKS,
    NO_SQUARE,
    Bitboard,
    BitboardPtr,
    Square,
    bit,
)
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.men import (
    BISHOP,
    KING,
    KNIGHT,
    NO_PIECE,
    PAWN,
    QUEEN,
    ROOK,
    WHITE,
    Color,
    Piece,
)
from cython.cimports.rokade.engine.moves import CastlingBar, disambiguate
from cython.cimports.rokade.engine.played import NO_MOVE, Move, MoveBits, MovePtr


@cython.cfunc
@cython.inline
@cython.nogil
def legal_origins(
    position: PositionPtr, piece: Piece, origins: Bitboard, target: Square, victim: Square
) -> Bitboard:
    """Those of `origins` that hold a `piece` which may move to `target`."""
    us: Color = position.turn
    # What stands on the target decides whether a pawn gets there by a push or by a capture.
    row: Count = TABLES.rows[us][piece][position.board[victim] != NO_PIECE]
    candidates: Bitboard = TABLES.origins[row][target] & origins
    candidates &= position.pieces[piece] & position.colors[us]
    legal: Bitboard = 0
    while candidates:
        origin: Square = bitboards.lowest_bit(candidates)
        candidates &= candidates - 1
        obstacles: Bitboard = attacks.between(target, origin) & boards.occupied(position)
        legal |= bit(origin) * (
            obstacles | attacks.threats_after(position, origin, target, victim) == 0
        )
    return legal


def find_move(
    position: PositionPtr, piece: Piece, origins: Bitboard, target: Square, promotion: Piece
) -> Move:
    """The one legal move that fits, else `NO_MOVE` or `AMBIGUOUS`. Castling is not tried."""
    victim: Square = target
    if target == position.en_passant and piece == PAWN:
        victim = target ^ 8
    legal: Bitboard = legal_origins(position, piece, origins, target, victim)
    if not legal or position.colors[position.turn] & bit(target):
        return NO_MOVE
    promotes: Flag = (piece == PAWN) & (bit(target) & BACK_RANKS != 0)
    if promotes | promotion and not (promotes and KNIGHT <= promotion <= QUEEN):
        return NO_MOVE
    if legal & legal - 1:
        return MoveBits.AMBIGUOUS
    move: Move = played.new_move(
        position, bitboards.lowest_bit(legal), target, piece, position.board[victim], promotion
    )
    return move | MoveBits.EN_PASSANT * (victim != target)


def castling_move(position: PositionPtr, kingside: Flag) -> Move:
    """Castling to one side, legal or not, or `NO_MOVE` if the right to it is gone."""
    king: Square = boards.king_of(position, position.turn)
    left: Bitboard = bit(king) - 1
    rooks: Bitboard = (
        position.castling & bitboards.home_rank(position.turn) & (~left if kingside else left)
    )
    if not rooks:
        return NO_MOVE
    move: Move = played.new_move(
        position, king, bitboards.lowest_bit(rooks), KING, NO_PIECE, NO_PIECE
    )
    return move | MoveBits.CASTLING | MoveBits.IN_CHESS960 * position.chess960


def bar_to_castling(position: PositionPtr, move: Move, culprits: BitboardPtr) -> Count:
    """The first condition of FIDE Laws 3.8.2 that fails, and in `culprits` the pieces to blame."""
    culprits[0] = position.checkers
    if move == NO_MOVE:
        return CastlingBar.NO_RIGHT
    if position.checkers:
        return CastlingBar.IN_CHECK
    them: Color = position.turn ^ 1
    others: Bitboard = (
        boards.occupied(position) ^ bit(played.origin_of(move)) ^ bit(played.target_of(move))
    )
    crossed: Bitboard = attacks.between(played.origin_of(move), played.castled_king(move))
    landing: Bitboard = bit(played.castled_king(move)) | bit(played.castled_rook(move))
    culprits[0] = others & (
        crossed | landing | attacks.between(played.target_of(move), played.castled_rook(move))
    )
    if culprits[0]:
        return CastlingBar.BLOCKED
    while crossed:
        culprits[0] = attacks.attackers(
            position, bitboards.lowest_bit(crossed), them, boards.occupied(position)
        )
        if culprits[0]:
            return CastlingBar.THROUGH_CHECK
        crossed &= crossed - 1
    culprits[0] = attacks.attackers(position, played.castled_king(move), them, others | landing)
    return CastlingBar.INTO_CHECK if culprits[0] else CastlingBar.MAY_CASTLE


def find_castling(position: PositionPtr, kingside: Flag) -> Move:
    culprits: Bitboard = 0
    move: Move = castling_move(position, kingside)
    return NO_MOVE if bar_to_castling(position, move, address(culprits)) else move


def tell_from_twins(position: PositionPtr, move: Move) -> Move:
    """`disambiguate` without its shortcut."""
    origin: Square = played.origin_of(move)
    if move & MoveBits.CASTLING or played.piece_of(move) <= PAWN:
        return move
    target: Square = played.target_of(move)
    twins: Bitboard = legal_origins(position, played.piece_of(move), ~bit(origin), target, target)
    if not twins:
        return move
    if not twins & bitboards.file_of(origin):
        return move | MoveBits.NEEDS_FILE
    return (
        move
        | MoveBits.NEEDS_RANK
        | (MoveBits.NEEDS_FILE if twins & bitboards.rank_of(origin) else 0)
    )


@cython.cfunc
@cython.nogil
def targets_from(position: PositionPtr, origin: Square) -> Bitboard:
    """Where the piece on `origin` can go, leaving its king's safety aside."""
    us: Color = position.turn
    piece: Piece = position.board[origin]
    blockers: Bitboard = boards.occupied(position)
    targets: Bitboard = 0
    if piece == PAWN:
        prey: Bitboard = position.colors[us ^ 1]
        if position.en_passant != NO_SQUARE:
            prey |= bit(position.en_passant)
        step: Count = 8 if us == WHITE else -8
        targets = bit(origin + step) & ~blockers
        if targets and origin >> 3 == (1 if us == WHITE else 6):
            targets |= bit(origin + 2 * step) & ~blockers
        return targets | TABLES.origins[PAWN_CAPTURE + (us ^ 1)][origin] & prey
    if piece in (KNIGHT, KING):
        targets = TABLES.origins[piece][origin]
    if piece in (BISHOP, QUEEN):
        targets = attacks.bishop_attacks(origin, blockers)
    if piece in (ROOK, QUEEN):
        targets |= attacks.rook_attacks(origin, blockers)
    return targets & ~position.colors[us]


@cython.cfunc
@cython.nogil
def moves_from(position: PositionPtr, origin: Square, moves: MovePtr, enough: Count) -> Count:
    count: Count = 0
    piece: Piece = position.board[origin]
    targets: Bitboard = targets_from(position, origin)
    if position.checkers and piece != KING and position.en_passant == NO_SQUARE:
        king: Square = boards.king_of(position, position.turn)
        targets &= position.checkers | attacks.between(
            king, bitboards.lowest_bit(position.checkers)
        )
    while targets and count < enough:
        target: Square = bitboards.lowest_bit(targets)
        targets &= targets - 1
        promotes: Flag = piece == PAWN and bit(target) & BACK_RANKS != 0
        promotion: Piece
        for promotion in range(KNIGHT * promotes, QUEEN * promotes + 1):
            move: Move = find_move(position, piece, bit(origin), target, promotion)
            if move and count < enough:
                moves[count] = move
                count += 1
    return count


def legal_moves(position: PositionPtr, moves: MovePtr, enough: Count) -> Count:
    """Lists up to `enough` moves. The king's come first, as the likeliest way out of check."""
    king: Square = boards.king_of(position, position.turn)
    count: Count = moves_from(position, king, moves, enough)
    origins: Bitboard = position.colors[position.turn] ^ bit(king)
    while origins and count < enough:
        count += moves_from(position, bitboards.lowest_bit(origins), moves + count, enough - count)
        origins &= origins - 1
    side: Count
    for side in range(2):
        if count < enough:
            moves[count] = find_castling(position, side)
            count += moves[count] != NO_MOVE
    return count


def has_legal_move(position: PositionPtr) -> Flag:
    move: Move = NO_MOVE
    return legal_moves(position, address(move), 1) > 0


def fully_described(position: PositionPtr, move: Move) -> Move:
    """`move` with every flag that SAN needs."""
    after: Position = position[0]
    positions.play(address(after), move)
    if after.checkers:
        move |= MoveBits.GIVES_CHECK | MoveBits.GIVES_MATE * (not has_legal_move(address(after)))
    return disambiguate(position, move)
