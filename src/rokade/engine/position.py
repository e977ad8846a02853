"""Setting up a position, and the less common parts of playing a move (see `position.pxd`)."""

import cython
from cython.cimports.rokade.buffer import Count, Void
from cython.cimports.rokade.engine import attacks, bitboards, boards, hashing, move_bits
from cython.cimports.rokade.engine.attacks import PAWN_CAPTURE, PLAIN_PAWN, TABLES
from cython.cimports.rokade.engine.bitboards import ALL_SQUARES, NO_SQUARE, Bitboard, Square, bit
from cython.cimports.rokade.engine.boards import PositionPtr
from cython.cimports.rokade.engine.hashing import Key
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.engine.piece_types import (
    BLACK,
    KING,
    NO_PIECE,
    PAWN,
    ROOK,
    WHITE,
    Color,
    Piece,
)
from cython.cimports.rokade.engine.position import (
    KEYS,
    MoveKindPtr,
    kind_of,
    pass_turn,
    place,
    toggle,
)


@cython.cfunc
def fill_keys() -> Void:
    """`position_hash` and `moves_hash` are stored in datasets, so these can never change."""
    square: Square
    piece: Piece
    color: Color
    for square in range(64):
        for color in range(2):
            for piece in range(PAWN, KING + 1):
                KEYS.pieces[color][piece][square] = hashing.mix(512 * color + 64 * piece + square)
        KEYS.castling[square] = hashing.mix(1024 + square)
        KEYS.en_passant[square] = hashing.mix(1088 + square)
    KEYS.black_to_move = hashing.mix(1152)


@cython.cfunc
def fill_kinds(us: Color) -> Void:
    piece: Piece
    captured: Piece
    for piece in range(8):
        for captured in range(8):
            kind: MoveKindPtr = kind_of(us, piece, captured)
            row: Count = TABLES.rows[us][piece][captured != NO_PIECE]
            kind.origins = TABLES.origins[row + PLAIN_PAWN * (piece == PAWN)]
            kind.checks_from = TABLES.origins[TABLES.rows[us][piece][1]]
            kind.keys, kind.captured_keys = KEYS.pieces[us][piece], KEYS.pieces[us ^ 1][captured]
            kind.bits = move_bits.move_by(us, 0, 0, piece, captured)
            kind.clock_mask = 0 if piece == PAWN or captured else -1


fill_keys()
fill_kinds(WHITE)
fill_kinds(BLACK)


@cython.cfunc
@cython.nogil
def lift(position: PositionPtr, color: Color, piece: Piece, square: Square) -> Void:
    toggle(position, color, piece, square)
    position.board[square] = NO_PIECE


def castling_key(rooks: Bitboard) -> Key:
    key: Key = 0
    while rooks:
        key ^= KEYS.castling[bitboards.lowest_bit(rooks)]
        rooks &= rooks - 1
    return key


@cython.cfunc
@cython.nogil
def offer_en_passant(position: PositionPtr, square: Square) -> Void:
    """Positions differ only by a capture that is really possible (FIDE Laws 9.2.3)."""
    pawns: Bitboard = position.pieces[PAWN] & position.colors[position.turn]
    pawns &= TABLES.origins[PAWN_CAPTURE + position.turn][square]
    while pawns:
        if not attacks.threats_after(position, bitboards.lowest_bit(pawns), square, square ^ 8):
            position.en_passant = square
            position.key ^= KEYS.en_passant[square]
            break
        pawns &= pawns - 1


@cython.cfunc
@cython.nogil
def guard_rights(position: PositionPtr) -> Void:
    position.guarded = position.castling if position.en_passant == NO_SQUARE else ALL_SQUARES
    color: Color
    for color in range(2):
        if position.castling & bitboards.home_rank(color):
            position.guarded |= bit(boards.king_of(position, color))


def find_checkers(position: PositionPtr) -> Void:
    king: Square = boards.king_of(position, position.turn)
    position.checkers = attacks.attackers(
        position, king, position.turn ^ 1, boards.occupied(position)
    )


def finish_setup(position: PositionPtr, en_passant: Square) -> Void:
    """Derives the rest from the pieces, the turn and the castling rights."""
    position.key ^= castling_key(position.castling) ^ KEYS.black_to_move * position.turn
    position.en_passant = NO_SQUARE
    if en_passant != NO_SQUARE:
        offer_en_passant(position, en_passant)
    guard_rights(position)
    find_checkers(position)


def settle_rights(position: PositionPtr, move: Move) -> Void:
    """Castling and en passant, once the pieces have moved and the turn has passed."""
    lost: Bitboard = (
        0
        if move & MoveBits.NULL_MOVE
        else bit(move_bits.origin_of(move)) | bit(move_bits.target_of(move))
    )
    if move_bits.piece_of(move) == KING:
        lost |= bitboards.home_rank(position.turn ^ 1)
    position.key ^= castling_key(position.castling & lost) ^ KEYS.en_passant[position.en_passant]
    position.castling &= ~lost
    position.en_passant = NO_SQUARE
    if (
        move_bits.piece_of(move) == PAWN
        and move_bits.origin_of(move) ^ move_bits.target_of(move) == 16
    ):
        offer_en_passant(position, move_bits.target_of(move) ^ 8)
    guard_rights(position)


def play_special(position: PositionPtr, move: Move) -> Void:
    """Castling, en passant, promotion or a null move."""
    us: Color = position.turn
    origin: Square = move_bits.origin_of(move)
    target: Square = move_bits.target_of(move)
    if move & MoveBits.CASTLING:
        lift(position, us, KING, origin)
        lift(position, us, ROOK, target)
        place(position, us, KING, move_bits.castled_king(move))
        place(position, us, ROOK, move_bits.castled_rook(move))
    elif not move & MoveBits.NULL_MOVE:
        lift(position, us, PAWN, origin)
        if move_bits.captured_by(move):
            lift(
                position,
                us ^ 1,
                move_bits.captured_by(move),
                target ^ 8 if move & MoveBits.EN_PASSANT else target,
            )
        place(position, us, move_bits.promotion_of(move) or PAWN, target)
    if not move & MoveBits.NULL_MOVE:
        position.touched |= bit(origin) | bit(target) | bit(move_bits.destination_of(move))
    position.key ^= KEYS.black_to_move
    pass_turn(position, us, kind_of(us, move_bits.piece_of(move), NO_PIECE).clock_mask)
    settle_rights(position, move)
    find_checkers(position)
