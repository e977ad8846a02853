"""Finds the players in a title or a caption."""

import re

from rokade.typed.words import DASHES

_DASHES = re.escape(DASHES)
_NAME = r"[^\W\d_][^\d()\[\]:]{0,60}?"
_RATING = r"(?:\s?\(\d{3,4}\))?"
_PAIRING = re.compile(
    rf"[*#\s]*(?:(?:partij|game|bord|board)[^:]{{0,20}}:\s*|\d{{1,3}}[.)]\s*)?"
    rf"(?P<white>{_NAME}){_RATING}(?:\s[{_DASHES}]\s|\s?[–—]\s?|\s(?:vs\.?|tegen)\s)"
    rf"(?P<black>{_NAME}){_RATING}(?P<rest>\s*(?:[\d(:½*]|\s[{_DASHES}]\s).*)?",
    re.IGNORECASE,
)
_ONE_SIDE = re.compile(
    rf"(?:wit|white)\s?:\s*(?P<white>{_NAME})[\s,;{_DASHES}]*(?=$|[\d(]|zwart|black)"
    rf"|(?:zwart|black)\s?:\s*(?P<black>{_NAME})\s*(?=$|[\d(])",
    re.IGNORECASE,
)


def players_in(line: str) -> dict[str, tuple[int, int]]:
    """Where in `line` the names of "white" and "black" stand."""
    if len(line) > 300:
        return {}
    sides = {
        str(found.lastgroup): found.span(found.lastgroup or 0) for found in _ONE_SIDE.finditer(line)
    }
    pairing = _PAIRING.fullmatch(line)
    if sides or not pairing:
        return sides
    start, end = pairing.span("black")
    # "Jansen - Smit, Utrecht 1998", but not "Jansen, A. - Smit, B."
    if "," not in pairing["white"]:
        end = start + len(pairing["black"].partition(",")[0])
    return {"white": pairing.span("white"), "black": (start, end)}
