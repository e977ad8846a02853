"""Translates the moves that a comment quotes. There is no board to go by, only the letters."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rokade.notation.languages import FIGURINES, PIECES, Language
from rokade.notation.written_move import Form, parse_move

# Commands such as [%cal Ge2e4], addresses and FENs are matched so as to be left alone.
_WORD = re.compile(r"\[%[^\]]*\]?|\w+://\S*|(?:\w{1,8}/){7}\w+|(?<![\w♔-♟])([\w♔-♟][\w♔-♟=×+#–-]*)")
_PROMOTION = re.compile("=?([A-Z♔-♟])([+#]*)$")


@lru_cache(maxsize=1 << 14)
def _translate_word(word: str, source: Language, target: Language) -> str:
    written = parse_move(word)
    if written is None or written.form is Form.DESCRIPTIVE:
        # A route such as Pb1-d2-f1, or a move with a dash after it.
        parts = re.split("([–-])", word)
        is_route = len(parts) > 1 and parse_move(parts[0]) and len(word) < 100
        return (
            "".join(_translate_word(part, source, target) for part in parts) if is_route else word
        )
    if written.form in (Form.KINGSIDE, Form.QUEENSIDE):
        return re.sub("[O0]", target.castling, word) if "-" in word else word
    if "LOWER_CASE" in written.marks or not written.letters <= set(source.letters + FIGURINES):
        return word
    if written.promotion:
        word = _PROMOTION.sub(rf"{target.promotion}\1\2", word)
    signs = source.letters + "♔♕♖♗♘♚♛♜♝♞"
    letters = str.maketrans(dict(zip(signs, map(target.letter, 3 * PIECES), strict=True)))
    return (
        word.replace(source.letter(PIECES[0]), source.letters[0])
        .translate(letters)
        .replace("#", target.mate)
    )


def quoted_moves(
    text: str, sources: Sequence[Language], target: Language
) -> Iterator[tuple[int, int, str]]:
    """The words that change, each read in the first of `sources` in which it does."""
    for found in _WORD.finditer(text):
        for source in sources if found[1] else ():
            if (word := _translate_word(found[1], source, target)) != found[1]:
                yield *found.span(), word
                break
            if found[1][0] in source.letters:
                break


def translate_quoted(comment: bytes, source: Language, target: Language) -> bytes:
    def translate(found: re.Match[str]) -> str:
        return _translate_word(found[1], source, target) if found[1] else found[0]

    text = comment.decode(errors="surrogateescape")
    return _WORD.sub(translate, text).encode(errors="surrogateescape")
