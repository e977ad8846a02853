"""The conversions that `sites.toml` names. Each takes a cell, and gives None if it has no value."""

import re
from collections.abc import Callable

from rokade.engine.pieces import square_name
from rokade.engine.variants.names import STARTING_FEN
from rokade.formats.tables.dates import time_of_day, utc_date, utc_time

# In chess.com's TCN a move is two of these: squares from a1, then promotions, then drops.
_TCN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789!?{~}(^)[_]@#$,./&-*++="
_TCN_PIECES = "qnrbkp"
_FIRST_PROMOTION, _FIRST_DROP = 64, 79


def _tcn_move(pair: str) -> str:
    origin, target = map(_TCN.find, pair.ljust(2))
    if origin >= _FIRST_DROP and 0 <= target < 64:
        return f"{_TCN_PIECES[origin - _FIRST_DROP].upper()}@{square_name(target)}"
    promotion = ""
    if _FIRST_PROMOTION <= target < _FIRST_PROMOTION + 12:
        piece, step = divmod(target - _FIRST_PROMOTION, 3)
        promotion, target = _TCN_PIECES[piece], origin + (-8 if origin < 16 else 8) + step - 1
    if not (0 <= origin < 64 and 0 <= target < 64):
        return "no-TCN"  # which replay reports
    return square_name(origin) + square_name(target) + promotion


def tcn(text: str) -> str:
    return " ".join(_tcn_move(text[place : place + 2]) for place in range(0, len(text), 2))


def signed(text: str) -> str:
    return f"+{text}" if text.isdecimal() else text


def base_in_minutes(text: str) -> str | None:
    found = re.fullmatch(r"(\d{1,6})(\+\d+)", text)
    return found and f"{60 * int(found[1])}{found[2]}"


def unusual_start(fen: str) -> str | None:
    return None if fen.split()[:3] == STARTING_FEN.split()[:3] else fen


CONVERSIONS: dict[str, Callable[[str], str | None]] = {
    function.__name__: function
    for function in (tcn, signed, base_in_minutes, unusual_start, utc_date, utc_time, time_of_day)
}
