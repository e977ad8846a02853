"""Pieces, colours and squares for ordinary Python. The numbers are those of `pieces.pxd`."""

from enum import IntEnum
from typing import NamedTuple


class Color(IntEnum):
    WHITE = 0
    BLACK = 1

    @property
    def opponent(self) -> "Color":
        return Color(1 - self)


class Piece(IntEnum):
    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6


class PlacedPiece(NamedTuple):
    """A piece on the board."""

    color: Color
    piece: Piece
    square: int


def square_name(square: int) -> str:
    return "abcdefgh"[square % 8] + str(square // 8 + 1)
