"""Reads the pieces that a document shows as pictures, or in a chess font."""

import re
from collections.abc import Mapping
from functools import lru_cache

from rokade.notation.languages import FIGURINES

UNKNOWN_PIECE = "\ufffd"  # leaving it out would make a pawn's move of it
_BY_LETTER = dict(zip("KQRBNP", FIGURINES, strict=True))
_NAMES = (
    "king koning könig roi", "queen dame", "rook toren turm tour", "bishop loper läufer fou",
    "knight paard springer cavalier", "pawn pion bauer",
)  # fmt: skip
_BY_NAME = {
    name: piece for piece, names in zip(FIGURINES, _NAMES, strict=True) for name in names.split()
}
_BY_SIGN = dict(zip("¢£¦¥¤§", FIGURINES, strict=True))  # ChessBase's, and many fonts after it
_IN_TEXT_FONT = str.maketrans(_BY_LETTER | _BY_SIGN)
_BLACK_IN_DIAGRAM_FONT = dict(zip("LWTVMO", FIGURINES, strict=True))
_CHESS_FONT = re.compile("(?i)chess|skak|diagram|figurin|merida|leipzig|zurich|linares|hastings")
_SAYS_PIECE = re.compile(r"(?i)figurine|(?<![a-z])piece(?![a-z])")


def piece_shown_by(tag: str, attributes: Mapping[str, str]) -> str:
    """Returns the figurine that an empty element or a picture stands for, or nothing."""
    if re.fullmatch("[A-Z♔-♟]", attributes.get("alt", "")):
        return attributes["alt"]
    if key := attributes.get("data-figurine") or attributes.get("data-piece"):
        return _BY_LETTER.get(key[-1].upper(), "") if len(key) < 3 else _named(key) or UNKNOWN_PIECE
    names = (attributes.get(name, "") for name in ("alt", "aria-label", "title", "class", "href"))
    said = " ".join([*names, attributes.get("src", "").rpartition("/")[2]])
    is_picture = tag in ("img", "svg") or bool(_SAYS_PIECE.search(said))
    return _named(said) or UNKNOWN_PIECE * is_picture


def _named(said: str) -> str:
    for word in re.findall(r"[^\W\d_]+|[♔-♟]", said):
        short = re.fullmatch(r"[wb]([kqrbnKQRBN])|([KQRBN])|([kqrbn])[ld]t", word)
        if piece := _BY_NAME.get(word.lower()) or (
            short and _BY_LETTER[short[short.lastindex or 0].upper()]
        ):
            return piece
    return ""


@lru_cache(maxsize=256)
def is_chess_font(font: str) -> bool:
    return bool(_CHESS_FONT.search(font))


def in_chess_font(text: str, font: str) -> str:
    """Returns what a run of text shows. One letter is a piece, and more are a diagram's row."""
    # Symbol fonts keep their letters in Unicode's private area.
    text = re.sub("[\uf020-\uf0ff]", lambda found: chr(ord(found[0]) & 0xFF), text)
    if re.search("(?i)figurin", font):
        return text.translate(_IN_TEXT_FONT)
    if len(letter := text.strip()) != 1:
        return " "
    known = _BY_LETTER | _BY_SIGN | ({} if "skak" in font.lower() else _BLACK_IN_DIAGRAM_FONT)
    return text.replace(
        letter, known.get(letter.upper(), UNKNOWN_PIECE if letter.isalpha() else " ")
    )
