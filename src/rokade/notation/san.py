"""Writes a played move: in short or long algebraic notation, or as UCI."""

from collections.abc import Iterable

import cython
from cython import address, cast, declare
from cython.cimports.libc.string import memcpy
from cython.cimports.rokade.buffer import Byte, Count, Flag, Object, Out, Size, Text, Void, unlikely
from cython.cimports.rokade.engine import (
    fen as fens,
    move_bits,
    moves as engine_moves,
    snapshot as snapshots,
)
from cython.cimports.rokade.engine.move_bits import MAX_MOVES, Move, MoveBits
from cython.cimports.rokade.engine.piece_types import KING, NO_PIECE, PAWN, Piece
from cython.cimports.rokade.notation.san import (
    ENGLISH_SAN,
    MAX_MOVE_SIZE,
    Notation,
    Sign,
    Style,
    StylePtr,
    san_key,
    uci_key,
)

from rokade.engine.snapshot import Snapshot
from rokade.notation.languages import LANGUAGES, Language

NOTATIONS = {
    "san": Notation.SHORT,
    "long": Notation.LONG,
    "uci": Notation.UCI,
    "numeric": Notation.NUMERIC,
    "descriptive": Notation.DESCRIPTIVE,
}
DROP_LETTERS = declare(Text, b" PNBRQ  ")
UCI_LETTERS = declare(Text, b"  nbrqk ")


@cython.cfunc
def sign_for(text: str) -> Sign:
    sign = declare(Sign)
    encoded: bytes = text.encode().ljust(4, b"\0")
    padded: Text = encoded
    memcpy(sign.text, padded, 4)
    sign.size = min(len(text.encode()), 4)
    return sign


def set_style(style: StylePtr, language: Object, notation: str) -> Void:
    piece: Piece
    for piece in range(8):
        style.letters[piece] = sign_for(language.letter(piece))
    style.promotion = sign_for(language.promotion)
    for index, mark in enumerate(["", "+", language.mate, language.mate]):
        style.checks[index] = sign_for(mark)
    style.castling, style.capture = ord(language.castling), ord(language.capture)
    style.notation = NOTATIONS[notation]


set_style(address(ENGLISH_SAN), LANGUAGES["en"], "san")


@cython.cfunc
@cython.inline
@cython.nogil
def write_sign(out: Out, sign: Sign) -> Size:
    memcpy(out, sign.text, 4)
    return sign.size


def write_uci(out: Out, move: Move) -> Size:
    if move & MoveBits.NULL_MOVE:
        memcpy(out, b"0000", 4)
        return 4
    if move_bits.is_drop(move):
        out[0], out[1] = DROP_LETTERS[move_bits.piece_of(move)], ord("@")
        return 2 + fens.write_square(out + 2, move_bits.target_of(move))
    fens.write_square(out, move_bits.origin_of(move))
    fens.write_square(out + 2, move_bits.uci_target(move))
    out[4] = UCI_LETTERS[move_bits.promotion_of(move)]
    return 4 + (move_bits.promotion_of(move) != NO_PIECE)


@cython.cfunc
@cython.nogil
def write_castling(out: Out, move: Move, nought: Byte) -> Size:
    out[0] = out[2] = out[4] = nought
    out[1] = out[3] = ord("-")
    return 3 if move_bits.target_of(move) > move_bits.origin_of(move) else 5


@cython.cfunc
@cython.inline
@cython.nogil
def write_step(out: Out, move: Move, style: StylePtr) -> Size:
    # Each optional character is written, and then kept or not, which spares a branch on it.
    is_long: Flag = style.notation == Notation.LONG
    captures: Flag = move_bits.captured_by(move) != NO_PIECE
    size: Size = write_sign(out, style.letters[move_bits.piece_of(move)])
    out[size] = ord("a") + (move_bits.origin_of(move) & 7)
    size += (
        is_long
        | (move & MoveBits.NEEDS_FILE != 0)
        | (captures & (move_bits.piece_of(move) == PAWN))
    )
    out[size] = ord("1") + (move_bits.origin_of(move) >> 3)
    size += is_long | (move & MoveBits.NEEDS_RANK != 0)
    out[size] = ord("-") + captures * (style.capture - ord("-"))
    size += is_long | captures
    size += fens.write_square(out + size, move_bits.target_of(move))
    if move_bits.promotion_of(move):
        size += write_sign(out + size, style.promotion)
        size += write_sign(out + size, style.letters[move_bits.promotion_of(move)])
    return size


def write_move(out: Out, move: Move, style: StylePtr) -> Size:
    """Needs `MAX_MOVE_SIZE` bytes of room, and a move that is fully described."""
    if style.notation == Notation.UCI:
        return write_uci(out, move)
    if move & MoveBits.NULL_MOVE:
        out[0] = out[1] = ord("-")
        return 2
    if (
        style.notation == Notation.NUMERIC
        and not move_bits.is_drop(move)
        and move_bits.promotion_of(move) != KING
    ):
        write_uci(out, move)
        out[0] -= ord("a") - ord("1")
        out[2] -= ord("a") - ord("1")
        out[4] = ord("6") - move_bits.promotion_of(move)  # 1 for a queen, down to 4 for a knight
        return 4 + (move_bits.promotion_of(move) != NO_PIECE)
    size: Size
    if move & MoveBits.CASTLING:
        size = write_castling(out, move, style.castling)
    elif unlikely(move_bits.is_drop(move)):
        size = write_sign(out, style.letters[move_bits.piece_of(move)])
        out[size] = ord("@")
        size += 1 + fens.write_square(out + size + 1, move_bits.target_of(move))
    else:
        size = write_step(out, move, style)
    return size + write_sign(out + size, style.checks[move // MoveBits.GIVES_CHECK & 3])


@cython.final
@cython.cclass
class MoveWriter:
    """Writes moves one at a time, for ordinary Python."""

    style: Style

    def __init__(self, language: Language, notation: str = "san") -> None:
        set_style(address(self.style), language, notation)

    def __call__(self, move: int) -> str:
        out = declare(Byte[MAX_MOVE_SIZE])
        text: bytes = out[: write_move(out, move, address(self.style))]
        return text.decode()


# All games share one string for each way of writing a move.
SAN_NAMES = declare(dict[int, str], {})
RECENT_KEYS = declare(Move[16384])  # before the dictionary, which would need an object for each key
RECENT_NAMES = declare(list[str], [""] * 16384)
NO_NAME = declare(str, "")
UCI_NAMES = declare(list[str], [NO_NAME] * (MoveBits.SQUARES_AND_PROMOTION + 1))


def san_name(move: Move) -> str:
    key: Move = san_key(move)
    slot: Size = cast(Move, key * 0x1E3779B1) >> 18
    if RECENT_KEYS[slot] != key or not key:
        name = SAN_NAMES.get(key)
        if name is None:
            name = SAN_NAMES[key] = MoveWriter(LANGUAGES["en"])(move)
        RECENT_KEYS[slot], RECENT_NAMES[slot] = key, name
    recent: str = RECENT_NAMES[slot]
    return recent


def uci_name(move: Move) -> str:
    key: Size = uci_key(move)
    name: str = UCI_NAMES[key]
    if name is NO_NAME:
        name = UCI_NAMES[key] = MoveWriter(LANGUAGES["en"], "uci")(move)
    return name


def names_of(move: int) -> tuple[str, str]:
    """In English SAN and in UCI."""
    return san_name(move), uci_name(move)


def legal_uci_names(position: Snapshot) -> list[str]:
    moves = declare(Move[MAX_MOVES])
    count: Count = engine_moves.legal_moves(snapshots.position_in(position), moves, MAX_MOVES)
    return [uci_name(moves[index]) for index in range(count)]


def uci_names(moves: Iterable[int]) -> list[str]:
    return [uci_name(move) for move in moves]
