"""Which moves are legal. One is found backwards from its target; all are listed only if needed."""

import cython
from cython import address, declare
from cython.cimports.rokade.buffer import Count, Flag
from cython.cimports.rokade.engine import (
    attacks,
    bitboards,
    boards,
    move_bits,
    position as positions,
)
from cython.cimports.rokade.engine.attacks import PAWN_CAPTURE, TABLES
from cython.cimports.rokade.engine.bitboards import (
    ALL_SQUARES,
    BACK_RANKS,
    NO_SQUARE,
    Bitboard,
    BitboardPtr,
    Square,
    bit,
)
from cython.cimports.rokade.engine.boards import Position, PositionPtr
from cython.cimports.rokade.engine.move_bits import NO_MOVE, Move, MoveBits, MovePtr
from cython.cimports.rokade.engine.moves import CastlingBar, disambiguate
from cython.cimports.rokade.engine.piece_types import (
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
from cython.cimports.rokade.engine.position import IN_VARIANT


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
    if position.variant:
        return IN_VARIANT.find_move(position, piece, origins, target, promotion)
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
    move: Move = move_bits.new_move(
        position, bitboards.lowest_bit(legal), target, piece, position.board[victim], promotion
    )
    return move | MoveBits.EN_PASSANT * (victim != target)


def castling_move(position: PositionPtr, kingside: Flag) -> Move:
    """Castling to one side, legal or not, or `NO_MOVE` if the right to it is gone."""
    if not position.castling & bitboards.home_rank(position.turn):
        return NO_MOVE
    king: Square = boards.king_of(position, position.turn)
    left: Bitboard = bit(king) - 1
    rooks: Bitboard = (
        position.castling & bitboards.home_rank(position.turn) & (~left if kingside else left)
    )
    if not rooks:
        return NO_MOVE
    move: Move = move_bits.new_move(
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
        boards.occupied(position) ^ bit(move_bits.origin_of(move)) ^ bit(move_bits.target_of(move))
    )
    crossed: Bitboard = attacks.between(move_bits.origin_of(move), move_bits.castled_king(move))
    landing: Bitboard = bit(move_bits.castled_king(move)) | bit(move_bits.castled_rook(move))
    culprits[0] = others & (
        crossed | landing | attacks.between(move_bits.target_of(move), move_bits.castled_rook(move))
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
    culprits[0] = attacks.attackers(position, move_bits.castled_king(move), them, others | landing)
    return CastlingBar.INTO_CHECK if culprits[0] else CastlingBar.MAY_CASTLE


def find_castling(position: PositionPtr, kingside: Flag) -> Move:
    culprits: Bitboard = 0
    move: Move = castling_move(position, kingside)
    if position.variant:
        return IN_VARIANT.find_castling(position, move) if move else NO_MOVE
    return NO_MOVE if bar_to_castling(position, move, address(culprits)) else move


@cython.cfunc
@cython.nogil
def twins_in_variant(position: PositionPtr, move: Move) -> Bitboard:
    piece: Piece = move_bits.piece_of(move)
    others: Bitboard = (
        position.pieces[piece] & position.colors[position.turn] & ~bit(move_bits.origin_of(move))
    )
    twins: Bitboard = 0
    while others:
        twin: Bitboard = others & -others
        twins |= (
            twin if find_move(position, piece, twin, move_bits.target_of(move), NO_PIECE) else 0
        )
        others ^= twin
    return twins


def tell_from_twins(position: PositionPtr, move: Move) -> Move:
    """`disambiguate` without its shortcut."""
    origin: Square = move_bits.origin_of(move)
    if move & MoveBits.CASTLING or move_bits.piece_of(move) <= PAWN or move_bits.is_drop(move):
        return move
    target: Square = move_bits.target_of(move)
    twins: Bitboard = 0
    if position.variant:
        twins = twins_in_variant(position, move)
    else:
        twins = legal_origins(position, move_bits.piece_of(move), ~bit(origin), target, target)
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
@cython.inline
@cython.nogil
def targets_from(position: PositionPtr, origin: Square, piece: Piece) -> Bitboard:
    """Where the piece on `origin` can go, leaving aside en passant and its king's safety."""
    us: Color = position.turn
    blockers: Bitboard = boards.occupied(position)
    if piece != PAWN:
        return attacks.reach_of(piece, origin, blockers) & ~position.colors[us]
    step: Count = 8 if us == WHITE else -8
    targets: Bitboard = bit(origin + step) & ~blockers
    if targets and origin >> 3 == (1 if us == WHITE else 6):
        targets |= bit(origin + 2 * step) & ~blockers
    return targets | TABLES.origins[PAWN_CAPTURE + (us ^ 1)][origin] & position.colors[us ^ 1]


@cython.cfunc
@cython.inline
@cython.nogil
def pinned_men(position: PositionPtr, king: Square) -> Bitboard:
    pinned: Bitboard = 0
    pinners: Bitboard = position.colors[position.turn ^ 1] & (
        TABLES.origins[BISHOP][king] & (position.pieces[BISHOP] | position.pieces[QUEEN])
        | TABLES.origins[ROOK][king] & (position.pieces[ROOK] | position.pieces[QUEEN])
    )
    while pinners:
        shield: Bitboard = attacks.between(king, bitboards.lowest_bit(pinners))
        shield &= boards.occupied(position)
        pinned |= 0 if shield & shield - 1 else shield
        pinners &= pinners - 1
    return pinned


@cython.cfunc
@cython.inline
@cython.nogil
def list_moves(position: PositionPtr, origin: Square, targets: Bitboard, moves: MovePtr) -> MovePtr:
    """`targets` are legal. Returns the end of the list."""
    piece: Piece = position.board[origin]
    promotes: Flag = piece == PAWN and targets & BACK_RANKS != 0
    promotion: Piece
    while targets:
        target: Square = bitboards.lowest_bit(targets)
        targets &= targets - 1
        move: Move = move_bits.new_move(position, origin, target, piece, position.board[target], 0)
        if promotes:
            for promotion in range(KNIGHT, QUEEN + 1):
                moves[0] = move | promotion << 12
                moves += 1
        else:
            moves[0] = move
            if target == position.en_passant and piece == PAWN:
                moves[0] = find_move(position, PAWN, bit(origin), target, NO_PIECE)
            moves += moves[0] != NO_MOVE
    return moves


def legal_moves(position: PositionPtr, moves: MovePtr, enough: Count) -> Count:
    """Stops after the piece that makes `enough`. The king comes first, for when it is in check."""
    if position.variant:
        return IN_VARIANT.legal_moves(position, moves, enough)
    us: Color = position.turn
    king: Square = boards.king_of(position, us)
    end: MovePtr = moves
    targets: Bitboard = targets_from(position, king, KING)
    while targets and end - moves < enough:
        target: Square = bitboards.lowest_bit(targets)
        targets &= targets - 1
        end[0] = move_bits.new_move(position, king, target, KING, position.board[target], NO_PIECE)
        end += not attacks.threats_after(position, king, target, target)
    if end - moves >= enough or position.checkers & position.checkers - 1:
        return end - moves
    allowed: Bitboard = ALL_SQUARES
    if position.checkers:
        allowed = position.checkers | attacks.between(king, bitboards.lowest_bit(position.checkers))
    pinned: Bitboard = pinned_men(position, king)
    passers: Bitboard = 0
    if position.en_passant != NO_SQUARE:
        passers = TABLES.origins[PAWN_CAPTURE + us][position.en_passant] & position.pieces[PAWN]
    origins: Bitboard = position.colors[us] ^ bit(king)
    while origins and end - moves < enough:
        origin: Square = bitboards.lowest_bit(origins)
        origins &= origins - 1
        targets = targets_from(position, origin, position.board[origin]) & allowed
        if pinned & bit(origin):
            targets &= TABLES.rays[king][TABLES.directions[king][origin]]
        if passers & bit(origin):
            targets |= bit(position.en_passant)
        end = list_moves(position, origin, targets, end)
    side: Count
    for side in range(2 if position.castling & bitboards.home_rank(us) else 0):
        end[0] = find_castling(position, side)
        end += end[0] != NO_MOVE
    return end - moves


def has_legal_move(position: PositionPtr) -> Flag:
    if not position.checkers and not position.variant:
        # Mostly a pawn can advance that is on no line with its king, and so cannot be pinned.
        us: Color = position.turn
        free: Bitboard = ~boards.occupied(position)
        pawns: Bitboard = position.pieces[PAWN] & position.colors[us]
        pawns &= ~TABLES.origins[QUEEN][boards.king_of(position, us)]
        if pawns & (free >> 8 if us == WHITE else free << 8):
            return True
    moves = declare(Move[32])  # a queen's, and castling
    return legal_moves(position, moves, 1) > 0


def signs_of(after: PositionPtr) -> Move:
    """The flags for + and #. A move that wins by a variant's own rule is written as mate."""
    if after.variant:
        is_won: Flag = IN_VARIANT.winner(after) in (1, 2)
        return MoveBits.GIVES_CHECK * (after.checkers != 0) | MoveBits.GIVES_MATE * is_won
    if not after.checkers:
        return 0
    return MoveBits.GIVES_CHECK | MoveBits.GIVES_MATE * (not has_legal_move(after))


def fully_described(position: PositionPtr, move: Move) -> Move:
    """`move` with every flag that SAN needs."""
    after: Position = position[0]
    positions.play(address(after), move)
    return disambiguate(position, move | signs_of(address(after)))
