"""Changes a position: setting it up, and playing a move that is known to be legal."""

import cython
from cython.cimports.rokade.buffer import Void
from cython.cimports.rokade.engine.attacks import PAWN_CAPTURE, TABLES, attackers, threats_after
from cython.cimports.rokade.engine.position import Zobrist
from cython.cimports.rokade.engine.types import (
    CASTLING,
    EN_PASSANT,
    KING,
    NO_PIECE,
    NO_SQUARE,
    NULL_MOVE,
    PAWN,
    ROOK,
    Bitboard,
    Color,
    Key,
    Move,
    Piece,
    PositionPtr,
    Square,
    bit,
    captured_by,
    castled_king,
    castled_rook,
    home_rank,
    king_of,
    lowest_bit,
    mix,
    occupied,
    origin_of,
    piece_of,
    promotion_of,
    target_of,
)

KEYS = cython.declare(Zobrist)


@cython.cfunc
def fill_keys() -> Void:
    """`position_hash` and `moves_hash` are stored in datasets, so these can never change."""
    square: Square
    piece: Piece
    color: Color
    for square in range(64):
        for color in range(2):
            for piece in range(PAWN, KING + 1):
                KEYS.pieces[color][piece][square] = mix(512 * color + 64 * piece + square)
        KEYS.castling[square] = mix(1024 + square)
        KEYS.en_passant[square] = mix(1088 + square)
    KEYS.black_to_move = mix(1152)


fill_keys()


def place(position: PositionPtr, color: Color, piece: Piece, square: Square) -> Void:
    position.pieces[piece] |= bit(square)
    position.colors[color] |= bit(square)
    position.board[square] = piece
    position.key ^= KEYS.pieces[color][piece][square]


@cython.cfunc
@cython.inline
@cython.nogil
def lift(position: PositionPtr, color: Color, piece: Piece, square: Square) -> Void:
    position.pieces[piece] &= ~bit(square)
    position.colors[color] &= ~bit(square)
    position.board[square] = NO_PIECE
    position.key ^= KEYS.pieces[color][piece][square]


@cython.cfunc
@cython.nogil
def castling_key(rooks: Bitboard) -> Key:
    key: Key = 0
    while rooks:
        key ^= KEYS.castling[lowest_bit(rooks)]
        rooks &= rooks - 1
    return key


@cython.cfunc
@cython.nogil
def offer_en_passant(position: PositionPtr, square: Square) -> Void:
    """Positions differ only by a capture that is really possible (FIDE Laws 9.2.3)."""
    pawns: Bitboard = position.pieces[PAWN] & position.colors[position.turn]
    pawns &= TABLES.origins[PAWN_CAPTURE + position.turn][square]
    while pawns:
        if not threats_after(position, lowest_bit(pawns), square, square ^ 8):
            position.en_passant = square
            position.key ^= KEYS.en_passant[square]
            break
        pawns &= pawns - 1


@cython.cfunc
@cython.inline
@cython.nogil
def find_checkers(position: PositionPtr) -> Void:
    king: Square = king_of(position, position.turn)
    position.checkers = attackers(position, king, position.turn ^ 1, occupied(position))


def finish_setup(position: PositionPtr, en_passant: Square) -> Void:
    """Derives the rest from the pieces, the turn and the castling rights."""
    position.key ^= castling_key(position.castling) ^ KEYS.black_to_move * position.turn
    position.en_passant = NO_SQUARE
    if en_passant != NO_SQUARE:
        offer_en_passant(position, en_passant)
    find_checkers(position)


@cython.cfunc
@cython.nogil
def move_specially(position: PositionPtr, move: Move) -> Void:
    us: Color = position.turn
    if move & CASTLING:
        lift(position, us, KING, origin_of(move))
        lift(position, us, ROOK, target_of(move))
        place(position, us, KING, castled_king(move))
        place(position, us, ROOK, castled_rook(move))
        position.touched |= bit(castled_king(move))
    elif move & EN_PASSANT:
        lift(position, us, PAWN, origin_of(move))
        lift(position, us ^ 1, PAWN, target_of(move) ^ 8)
        place(position, us, PAWN, target_of(move))


def play(position: PositionPtr, move: Move) -> Void:
    # Conditions are multiplied in, not branched on: which piece moves cannot be predicted.
    us: Color = position.turn
    origin: Square = origin_of(move)
    target: Square = target_of(move)
    piece: Piece = piece_of(move)
    squares: Bitboard = bit(origin) | bit(target)
    if move & (CASTLING | EN_PASSANT | NULL_MOVE):
        move_specially(position, move)
        squares *= not move & NULL_MOVE
    else:
        lift(position, us ^ 1, captured_by(move), target)
        lift(position, us, piece, origin)
        place(position, us, max(piece, promotion_of(move)), target)
    position.touched |= squares

    rights_lost: Bitboard = position.castling & (squares | home_rank(us) * (piece == KING))
    if rights_lost:
        position.castling ^= rights_lost
        position.key ^= castling_key(rights_lost)

    position.key ^= KEYS.black_to_move ^ KEYS.en_passant[position.en_passant]
    position.en_passant = NO_SQUARE
    position.turn = us ^ 1
    position.fullmove_number += us
    position.halfmove_clock += 1
    position.halfmove_clock *= (piece != PAWN) & (captured_by(move) == NO_PIECE)

    takers: Bitboard = TABLES.origins[PAWN_CAPTURE + (us ^ 1)][target ^ 8]
    takers &= position.pieces[PAWN] & position.colors[us ^ 1]
    if takers * ((piece == PAWN) & (origin ^ target == 16)):
        offer_en_passant(position, target ^ 8)
    find_checkers(position)
