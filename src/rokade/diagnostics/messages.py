"""Looks up messages in the catalogue of the reader's language."""

import locale
import os
from collections.abc import Iterable

from rokade.diagnostics import dutch, english
from rokade.engine.pieces import Color, Piece, PlacedPiece, square_name
from rokade.notation.languages import Language

CATALOGUES = {"en": english.MESSAGES, "nl": dutch.MESSAGES}


def language_by_locale() -> str:
    """The variables are those of gettext, in its order."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return "nl" if name.lower().startswith(("nl", "dutch")) else "en"


class Messages:
    def __init__(self, code: str = "en") -> None:
        if code not in CATALOGUES:
            raise ValueError(f"no messages in {code!r}; choose from {', '.join(CATALOGUES)}")
        self.code = code
        self._catalogue = CATALOGUES[code]

    def __call__(self, key: str, /, **values: object) -> str:
        return self._catalogue[key].format(**values)

    def count(self, key: str, count: int) -> str:
        """The entry holds the singular and the plural, with a bar between them."""
        return self(key, count=self.number(count)).split("|")[0 if count == 1 else -1]

    def number(self, count: int) -> str:
        return f"{count:,}".replace(",", self("thousands"))

    def listing(self, items: Iterable[str], last: str = "and") -> str:
        *others, final = items
        return f"{', '.join(others)} {self(last)} {final}" if others else final

    def side(self, color: int) -> str:
        return self(Color(color).name.lower())

    def piece(self, piece: int) -> str:
        return self(Piece(piece).name.lower())

    def placed(self, placed: PlacedPiece) -> str:
        return self(f"the-{placed.piece.name.lower()}-on", square=square_name(placed.square))

    def pieces(self, pieces: Iterable[PlacedPiece]) -> str:
        return self.listing(map(self.placed, pieces))

    def language(self, language: Language) -> str:
        return self._catalogue.get(f"language-{language.code}", language.name)
