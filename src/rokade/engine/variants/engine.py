"""Plays any variant by its `Rules`. A move is legal if the position after it is allowed."""

import cython
from cython import address, declare
from cython.cimports.rokade.buffer import Count, Flag, Void
from cython.cimports.rokade.engine import (
    attacks,
    bitboards,
    boards,
    hashing,
    move_bits,
    moves as engine_moves,
    position as positions,
)
from cython.cimports.rokade.engine.attacks import PAWN_CAPTURE, TABLES
from cython.cimports.rokade.engine.bitboards import BACK_RANKS, NO_SQUARE, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import Position, PositionPtr, Variant
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, NO_MOVE, Move, MoveBits, MovePtr
from cython.cimports.rokade.engine.moves import CastlingBar
from cython.cimports.rokade.engine.piece_types import (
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
from cython.cimports.rokade.engine.position import IN_VARIANT, KEYS
from cython.cimports.rokade.engine.variants.rules import RULES, RulesPtr, Winner, remove

from rokade.engine.variants import (  # noqa: F401
    antichess,
    atomic,
    crazyhouse,
    horde,
    king_of_the_hill,
    racing_kings,
    three_check,
)


@cython.cfunc
@cython.nogil
def key_beside_board(position: PositionPtr) -> Key:
    """Of the variant, the pockets and the checks. Datasets store it, so it can never change."""
    counts: Key = position.checks[0] | position.checks[1] << 2
    piece: Piece
    for piece in range(PAWN, KING * (position.variant == Variant.CRAZYHOUSE)):
        counts = counts << 12 | position.pockets[0][piece] << 6 | position.pockets[1][piece]
    return hashing.mix(
        hashing.mix(hashing.mix(2048 + position.variant) ^ counts) ^ position.promoted
    )


@cython.cfunc
@cython.nogil
def move_pieces(position: PositionPtr, move: Move) -> Void:
    us: Color = position.turn
    target: Square = move_bits.target_of(move)
    remove(
        position,
        bit(move_bits.origin_of(move)) | bit(target ^ 8 if move & MoveBits.EN_PASSANT else target),
    )
    if move & MoveBits.CASTLING:
        positions.place(position, us, ROOK, move_bits.castled_rook(move))
        position.touched |= bit(move_bits.castled_rook(move))
    piece: Piece = move_bits.promotion_of(move) or move_bits.piece_of(move)
    positions.place(position, us, piece, move_bits.destination_of(move))
    position.touched |= bit(move_bits.destination_of(move))
    RULES[position.variant].follow_up(position, move)


@cython.cfunc
@cython.nogil
def is_allowed(position: PositionPtr, move: Move) -> Flag:
    rules: RulesPtr = RULES + position.variant
    if not rules.kings >> position.turn & 1:
        return True
    after: Position = position[0]
    move_pieces(address(after), move)
    if not after.pieces[KING] & after.colors[after.turn] or rules.checkers(
        address(after), after.turn
    ):
        return False
    return not (rules.forbids_check and rules.checkers(address(after), after.turn ^ 1))


@cython.cfunc
@cython.nogil
def targets_from(position: PositionPtr, origin: Square) -> Bitboard:
    us: Color = position.turn
    blockers: Bitboard = boards.occupied(position)
    if position.board[origin] != PAWN:
        return attacks.reach_of(position.board[origin], origin, blockers) & ~position.colors[us]
    step: Count = 8 if us == WHITE else -8
    targets: Bitboard = bit(origin + step) & ~blockers
    if targets and origin >> 3 ^ 7 * us <= 1:  # in Horde also from the first rank
        targets |= bit(origin + 2 * step) & ~blockers
    return targets | TABLES.origins[PAWN_CAPTURE + (us ^ 1)][origin] & victims_of(position, PAWN)


@cython.cfunc
@cython.nogil
def victims_of(position: PositionPtr, piece: Piece) -> Bitboard:
    is_passing: Flag = piece == PAWN and position.en_passant != NO_SQUARE
    return position.colors[position.turn ^ 1] | (bit(position.en_passant) if is_passing else 0)


@cython.cfunc
@cython.nogil
def must_capture(position: PositionPtr) -> Flag:
    origins: Bitboard = (
        position.colors[position.turn] if RULES[position.variant].must_capture else 0
    )
    while origins:
        origin: Square = bitboards.lowest_bit(origins)
        if targets_from(position, origin) & victims_of(position, position.board[origin]):
            return True
        origins &= origins - 1
    return False


@cython.cfunc
@cython.nogil
def move_between(position: PositionPtr, origin: Square, target: Square, promotion: Piece) -> Move:
    piece: Piece = position.board[origin]
    if piece == PAWN and target == position.en_passant:
        return (
            move_bits.new_move(position, origin, target, PAWN, PAWN, NO_PIECE) | MoveBits.EN_PASSANT
        )
    return move_bits.new_move(position, origin, target, piece, position.board[target], promotion)


@cython.cfunc
@cython.nogil
def best_promotion(position: PositionPtr) -> Piece:
    return KING if RULES[position.variant].must_capture else QUEEN


def find_drop(position: PositionPtr, piece: Piece, target: Square) -> Move:
    if not PAWN <= piece <= QUEEN or not position.pockets[position.turn][piece]:
        return NO_MOVE
    if position.board[target] or (piece == PAWN and bit(target) & BACK_RANKS):
        return NO_MOVE
    move: Move = move_bits.new_move(position, target, target, piece, NO_PIECE, piece)
    return move if not position.checkers or is_allowed(position, move) else NO_MOVE


@cython.cfunc
@cython.nogil
def find_move(
    position: PositionPtr, piece: Piece, origins: Bitboard, target: Square, promotion: Piece
) -> Move:
    promotes: Flag = piece == PAWN and target >> 3 ^ 7 * position.turn == 7
    if promotes | promotion and not (promotes and KNIGHT <= promotion <= best_promotion(position)):
        return NO_MOVE
    if RULES[position.variant].winner(position) or (
        not bit(target) & victims_of(position, piece) and must_capture(position)
    ):
        return NO_MOVE
    found: Move = NO_MOVE
    origins &= position.pieces[piece] & position.colors[position.turn]
    origins &= TABLES.origins[QUEEN if piece == PAWN else piece][target]
    while origins:
        origin: Square = bitboards.lowest_bit(origins)
        origins &= origins - 1
        move: Move = move_between(position, origin, target, promotion)
        if targets_from(position, origin) & bit(target) and is_allowed(position, move):
            found = MoveBits.AMBIGUOUS if found else move
    return found


@cython.cfunc
@cython.nogil
def find_castling(position: PositionPtr, move: Move) -> Move:
    """The king must be safe on each square of its way, by the variant's own idea of check."""
    culprits: Bitboard = 0
    bar: Count = engine_moves.bar_to_castling(position, move, address(culprits))
    if bar in (CastlingBar.IN_CHECK, CastlingBar.BLOCKED) or RULES[position.variant].winner(
        position
    ):
        return NO_MOVE
    king: Square = move_bits.origin_of(move)
    crossed: Bitboard = attacks.between(king, move_bits.castled_king(move))
    while crossed:
        square: Square = bitboards.lowest_bit(crossed)
        step: Move = move_bits.new_move(position, king, square, KING, NO_PIECE, NO_PIECE)
        if not is_allowed(position, step):
            return NO_MOVE
        crossed &= crossed - 1
    return move if is_allowed(position, move) else NO_MOVE


@cython.cfunc
@cython.nogil
def list_from(
    position: PositionPtr, origin: Square, targets: Bitboard, end: MovePtr, last: MovePtr
) -> MovePtr:
    promotes: Flag = position.board[origin] == PAWN and origin >> 3 ^ 7 * position.turn == 6
    promotion: Piece
    while targets:
        target: Square = bitboards.lowest_bit(targets)
        targets &= targets - 1
        for promotion in range(KNIGHT * promotes, best_promotion(position) * promotes + 1):
            if end < last:
                end[0] = move_between(position, origin, target, promotion)
                end += is_allowed(position, end[0])
    return end


@cython.cfunc
@cython.nogil
def legal_moves(position: PositionPtr, moves: MovePtr, enough: Count) -> Count:
    end: MovePtr = moves
    last: MovePtr = moves + min(enough, MAX_MOVES) * (not RULES[position.variant].winner(position))
    only_captures: Flag = must_capture(position)
    origins: Bitboard = position.colors[position.turn]
    while origins and end < last:
        origin: Square = bitboards.lowest_bit(origins)
        origins &= origins - 1
        targets: Bitboard = targets_from(position, origin)
        if only_captures:
            targets &= victims_of(position, position.board[origin])
        end = list_from(position, origin, targets, end, last)
    index: Count
    for index in range(2 + 64 * QUEEN * (position.variant == Variant.CRAZYHOUSE)):
        if end == last:
            break
        if index < 2:
            end[0] = engine_moves.find_castling(position, index)
        else:
            end[0] = find_drop(position, PAWN + (index - 2) // 64, (index - 2) % 64)
        end += end[0] != NO_MOVE
    return end - moves


@cython.cfunc
@cython.nogil
def offer_en_passant(position: PositionPtr, square: Square) -> Void:
    position.en_passant = square
    if square != NO_SQUARE and find_move(
        position, PAWN, ~bitboards.file_of(square), square, NO_PIECE
    ):
        position.key ^= KEYS.en_passant[square]
    else:
        position.en_passant = NO_SQUARE


@cython.cfunc
@cython.nogil
def finish_setup(position: PositionPtr, en_passant: Square) -> Void:
    position.key ^= positions.castling_key(position.castling) ^ KEYS.black_to_move * position.turn
    position.key ^= key_beside_board(position)
    position.checkers = RULES[position.variant].checkers(position, position.turn)
    offer_en_passant(position, en_passant)


@cython.cfunc
@cython.nogil
def play(position: PositionPtr, move: Move) -> Void:
    position.key ^= key_beside_board(position) ^ KEYS.en_passant[position.en_passant]
    position.key ^= positions.castling_key(position.castling) ^ KEYS.black_to_move * position.turn
    origin: Square = move_bits.origin_of(move)
    if not move & MoveBits.NULL_MOVE:
        move_pieces(position, move)
        position.castling &= position.pieces[ROOK] & ~bit(move_bits.target_of(move))
    color: Color
    for color in range(2):
        has_moved: Flag = color == position.turn and move_bits.piece_of(move) == KING
        if has_moved or not position.pieces[KING] & position.colors[color]:
            position.castling &= ~bitboards.home_rank(color)
    is_pawn: Flag = move_bits.piece_of(move) == PAWN  # also one that is dropped
    step: Count = move_bits.target_of(move) - origin
    is_double_step: Flag = is_pawn and step in (16, -16) and not bit(origin) & BACK_RANKS
    positions.pass_turn(
        position, position.turn, 0 if is_pawn or move_bits.captured_by(move) else -1
    )
    finish_setup(position, move_bits.target_of(move) ^ 8 if is_double_step else NO_SQUARE)


@cython.cfunc
@cython.nogil
def winner(position: PositionPtr) -> Count:
    """Also by mate, and in Antichess by stalemate."""
    rules: RulesPtr = RULES + position.variant
    moves = declare(Move[1])
    if (
        rules.winner(position)
        or not (position.checkers or rules.must_capture)
        or legal_moves(position, moves, 1)
    ):
        return rules.winner(position)
    return (
        Winner.WHITE_HAS_WON
        if (position.turn == WHITE) == rules.must_capture
        else Winner.BLACK_HAS_WON
    )


IN_VARIANT.finish_setup = finish_setup
IN_VARIANT.play = play
IN_VARIANT.legal_moves = legal_moves
IN_VARIANT.find_move = find_move
IN_VARIANT.find_castling = find_castling
IN_VARIANT.winner = winner
