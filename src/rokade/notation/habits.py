"""Tells which notation a writer uses."""

from collections.abc import Iterable
from statistics import mode

from rokade.notation.numeric import as_squares
from rokade.notation.written_move import Form, parse_move


def _notation_of(word: str) -> str | None:
    if as_squares(word):
        return "numeric"
    written = parse_move(word)
    if written is None or written.form in (Form.KINGSIDE, Form.QUEENSIDE):
        return None
    if written.form is Form.DESCRIPTIVE:
        return "san" if "SPANISH" in written.marks else "descriptive"  # written in English only
    if written.origin_file is None or written.origin_rank is None:
        return "san"
    return "uci" if word.isalnum() and not written.letter and "x" not in word else "long"


def usual_notation(words: Iterable[str]) -> str:
    """That of most moves among them, by the name that `translate` has for it."""
    return mode([*filter(None, map(_notation_of, words))] or ["san"])
