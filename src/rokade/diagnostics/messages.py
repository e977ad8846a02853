"""Looks up messages in the catalogue of the reader's language."""

import gettext
import io
import locale
import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from rokade.engine.pieces import Color, Piece, PlacedPiece, square_name
from rokade.notation.cache import cached_bytes
from rokade.notation.languages import Language

CATALOGUES = {
    path.stem: path for path in sorted(Path(__file__).with_name("catalogues").glob("*.po"))
}


def _compiled(source: bytes) -> bytes:
    from babel.messages import mofile, pofile

    compiled = io.BytesIO()
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(source), abort_invalid=True))
    return compiled.getvalue()


@cache
def _catalogue(code: str) -> gettext.GNUTranslations:
    source = CATALOGUES[code].read_bytes()
    return gettext.GNUTranslations(io.BytesIO(cached_bytes(f"{code}.mo", source, _compiled)))


def language_by_locale() -> str:
    """The variables are those of gettext, in its order."""
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    code = locale.normalize(name.partition(":")[0].partition("_")[0].lower())[:2]
    return code if code in CATALOGUES else "en"


class Messages:
    def __init__(self, code: str = "en") -> None:
        if code not in CATALOGUES:
            raise ValueError(f"no messages in {code!r}; choose from {', '.join(CATALOGUES)}")
        self.code = code

    def __call__(self, key: str, /, **values: object) -> str:
        return _catalogue(self.code).gettext(key).format(**values)

    def starting_with(self, prefix: str) -> dict[str, str]:
        """Returns those messages unfilled, by the rest of their keys."""
        keys = re.findall(rf'(?m)^msgid "{prefix}(.*)"', CATALOGUES[self.code].read_text("utf-8"))
        return {key: _catalogue(self.code).gettext(prefix + key) for key in keys}

    def count(self, key: str, count: int) -> str:
        return _catalogue(self.code).ngettext(key, key, count).format(count=self.number(count))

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
        key = f"language-{language.code}"
        return language.name if self(key) == key else self(key)
