"""ICCF's numeric notation, in which e2-e4 is 5254 and a fifth digit names a promotion."""

import re

from rokade.notation.written_move import FILES

_FILES = str.maketrans("12345678", FILES)
_PROMOTIONS = {"": "", "1": "♕", "2": "♖", "3": "♗", "4": "♘"}
_FIGURES = re.compile(r"(\d)(\d)(\d)(\d)([1-4]?)", re.ASCII)


def as_squares(digits: str) -> str | None:
    """Also for a miswritten move. A file that does not exist stays a figure."""
    if not (found := _FIGURES.fullmatch(digits)):
        return None
    file, to_file = found[1].translate(_FILES), found[3].translate(_FILES)
    return f"{file}{found[2]}{to_file}{found[4]}{_PROMOTIONS[found[5]]}"


def possible_move(digits: str) -> str | None:
    """As squares, if some piece could make that move."""
    if not (squares := as_squares(digits)) or {"0", "9"} & set(digits):
        return None
    file, rank, to_file, to_rank = map(int, digits[:4])
    near, far = sorted((abs(to_file - file), abs(to_rank - rank)))
    return squares if far and (near in (0, far) or (near, far) == (1, 2)) else None
