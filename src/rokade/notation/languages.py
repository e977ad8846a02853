"""The letters and words of each language, from its file in `grammars/languages/`."""

import marshal
from typing import Any, NamedTuple

from rokade.engine.pieces import Piece
from rokade.notation.cache import GRAMMARS, cached_bytes, notation_source

PIECES = (Piece.KING, Piece.QUEEN, Piece.ROOK, Piece.BISHOP, Piece.KNIGHT)
FIGURINES = "♔♕♖♗♘♙"
# Compiled code knows a letter by its place here. Place 0 is no letter: a pawn.
ALPHABET = " ABCDEFGHIJKLMNOPQRSTUVWXYZŞЌФЛСКТЦДОΡΒΠΑΙ" + FIGURINES
TWO_LETTER_KING = {"Ќ": "Кр"}  # one place in the alphabet stands for both letters


class Language(NamedTuple):
    code: str
    name: str
    letters: str
    castling: str = "O"
    promotion: str = "="
    mate: str = "#"
    capture: str = "x"
    look_alikes: str = ""  # Latin letters that are typed for its own, in their order

    @property
    def alphabet(self) -> str:
        return self.letters + self.look_alikes.replace("-", "")

    def piece(self, letter: str) -> Piece | None:
        """What `letter` stands for. Figurines mean the same in every language."""
        if not letter or (letter == "P" and self.code == "en"):
            return Piece.PAWN
        if letter in FIGURINES:
            return (*PIECES, Piece.PAWN)[FIGURINES.index(letter)]
        return (
            PIECES[(self.letters + self.look_alikes).index(letter) % 5]
            if letter in self.alphabet
            else None
        )

    def letter(self, piece: int) -> str:
        letter = self.letters[PIECES.index(piece)] if piece in PIECES else ""
        return TWO_LETTER_KING.get(letter, letter)


def _parsed(_: bytes) -> bytes:
    import tomllib

    paths = sorted(GRAMMARS.glob("languages/*.toml"))
    files = {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in paths}
    return marshal.dumps(dict(sorted(files.items(), key=lambda file: file[1].get("rank", 1000))))


def words_in(section: str) -> dict[str, list[str]]:
    """Joins that section of all languages, since texts mix them."""
    joined: dict[str, list[str]] = {}
    for file in _FILES.values():
        for key, words in file.get(section, {}).items():
            joined.setdefault(key, []).extend([words] if isinstance(words, str) else words)
    return joined


_FILES: dict[str, dict[str, Any]] = marshal.loads(
    cached_bytes("languages", notation_source(), _parsed)
)
LANGUAGES = {
    code: Language(code, **{key: file[key] for key in Language._fields if key in file})
    for code, file in _FILES.items()
}
# A notation shows itself. Naming it says which letters go with it.
NOTATION_LETTERS = {"descriptive": "en", "descriptive-es": "es", "numeric": "en"}
# Compiled code knows a language by its row.
LANGUAGE_CODES = list(LANGUAGES)
LANGUAGE_ROWS = list(LANGUAGES.values())
PIECE_LETTERS = frozenset("".join(language.letters for language in LANGUAGES.values()) + FIGURINES)


def language_coded(code: str) -> Language:
    if code not in LANGUAGES:
        raise ValueError(f"unknown language {code!r}; choose from {', '.join(LANGUAGES)}")
    return LANGUAGES[code]
