"""The options that shape a table's rows, beside the choice of its columns."""

import re
from typing import NamedTuple

Plies = str | tuple[int | None, int | None]
_LAST_PLY = 2**31 - 1


class Layout(NamedTuple):
    with_pgn: bool = False
    flips: bool = False  # Black's moves are shown as White's
    first_ply: int = 1
    last_ply: int = _LAST_PLY


def layout_with(with_pgn: bool, perspective: str, plies: Plies | None) -> Layout:
    if perspective not in ("white", "mover"):
        raise ValueError("perspective must be white or mover")
    if not isinstance(plies, str):
        plies = ":".join("" if bound is None else str(bound) for bound in plies or (None, None))
    found = re.fullmatch(r"(\d{1,9})?:(\d{1,9})?", plies)
    first, last = (int(found[1] or 1), int(found[2] or _LAST_PLY)) if found else (1, 0)
    if first > last:
        raise ValueError(f"plies must be FIRST:LAST, as in 11:300, and not {plies!r}")
    return Layout(with_pgn, perspective == "mover", max(1, first), last)
