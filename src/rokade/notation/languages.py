"""The piece letters of each language, from `grammars/languages.tsv`."""

import csv
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from rokade.engine.pieces import Piece

GRAMMARS = Path(import_module("rokade.grammars").__path__[0])
PIECES = (Piece.KING, Piece.QUEEN, Piece.ROOK, Piece.BISHOP, Piece.KNIGHT)
FIGURINES = "♔♕♖♗♘♙"
# Compiled code knows a letter by its place here. Place 0 is no letter: a pawn.
ALPHABET = " ABCDEFGHIJKLMNOPQRSTUVWXYZ" + FIGURINES


class Language(NamedTuple):
    code: str
    name: str
    letters: str
    castling: str
    promotion: str
    mate: str

    def piece(self, letter: str) -> Piece | None:
        """What `letter` stands for. Figurines mean the same in every language."""
        if not letter or (letter == "P" and self.code == "en"):
            return Piece.PAWN
        if letter in FIGURINES:
            return (*PIECES, Piece.PAWN)[FIGURINES.index(letter)]
        return PIECES[self.letters.index(letter)] if letter in self.letters else None

    def letter(self, piece: int) -> str:
        return self.letters[PIECES.index(piece)] if piece in PIECES else ""


def _read_languages() -> dict[str, Language]:
    lines = (GRAMMARS / "languages.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t")
    return {row["code"]: Language(**row) for row in rows}


LANGUAGES = _read_languages()
# Compiled code knows a language by its row.
LANGUAGE_CODES = list(LANGUAGES)
LANGUAGE_ROWS = list(LANGUAGES.values())
PIECE_LETTERS = frozenset("".join(language.letters for language in LANGUAGES.values()) + FIGURINES)


def language_coded(code: str) -> Language:
    if code not in LANGUAGES:
        raise ValueError(f"unknown language {code!r}; choose from {', '.join(LANGUAGES)}")
    return LANGUAGES[code]
