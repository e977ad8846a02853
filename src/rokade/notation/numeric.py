"""ICCF's numeric notation, in which e2-e4 is 5254 and a fifth digit names a promotion."""

import re

from rokade.notation.written_move import FILES

FIRST_MOVES = frozenset(
    [*(f"{file}2{file}{rank}" for file in FILES for rank in "34"), "b1a3", "b1c3", "g1f3", "g1h3"]
)
_PROMOTIONS = {"": "", "1": "♕", "2": "♖", "3": "♗", "4": "♘"}


def in_letters(digits: str) -> str | None:
    """Returns None unless some piece could make that move."""
    if not re.fullmatch("[1-8]{4}[1-4]?", digits):
        return None
    file, rank, to_file, to_rank = map(int, digits[:4])
    near, far = sorted((abs(to_file - file), abs(to_rank - rank)))
    if not far or (near not in (0, far) and (near, far) != (1, 2)):
        return None
    return f"{FILES[file - 1]}{rank}{FILES[to_file - 1]}{to_rank}{_PROMOTIONS[digits[4:]]}"
