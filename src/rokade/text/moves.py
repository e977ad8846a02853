"""Builds a move from the tokens that it is written in. Typed scores and prose both use this."""

from collections.abc import Sequence
from itertools import pairwise

from rokade.notation.languages import PIECE_LETTERS
from rokade.notation.written_move import WrittenMove
from rokade.text.tokens import Word, byte_size
from rokade.text.words import DASHES, as_sign, halves_of, written_move

NAGS = {
    "!": 1, "?": 2, "!!": 3, "‼": 3, "??": 4, "⁇": 4, "!?": 5, "⁉": 5, "?!": 6, "⁈": 6, "□": 7,
    "=": 10, "∞": 13, "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15,
    "+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18, "-+": 19, "+--": 20, "+/--": 20,
    "--+": 21, "--/+": 21, "⨀": 22, "⟳": 32, "↑": 36, "→": 40, "=∞": 44, "=/∞": 44,
    "⇆": 132, "∆": 140,
}  # fmt: skip
LETTER_NAGS = {"N": 146, "TN": 146, "D": 201}  # a novelty, and Scid's sign for a diagram
_PLAIN_DASHES = str.maketrans(DASHES, "-" * len(DASHES))


def nag_of(sign: Word) -> int:
    if sign.type == "NAG":
        return int(sign.text[1:])
    return LETTER_NAGS.get(sign.text) or NAGS[sign.text.translate(_PLAIN_DASHES)]


def joined(parts: Sequence[Word]) -> Word:
    """Makes one word of "P f3", "e2 - e4", "e5 x d4" or "exd6 e.p."."""
    return Word("WORD", "".join(map(as_sign, parts)), parts[0].start, parts[-1].end)


def is_spaced_move(letter: Word, square: object) -> bool:
    """Whether they are as in "P f3"."""
    if letter.text not in PIECE_LETTERS or not isinstance(square, Word) or square.type != "WORD":
        return False
    return bool(written_move(letter.text + square.text)) and square.start - letter.end <= 2


def is_two_moves(word: Word) -> bool:
    """Once a dash stands between the moves of two sides, "e4-e5" may be two moves as well."""
    return word.type == "WORD" and not written_move(word.text) and bool(halves_of(word.text))


def dashes_separate(words: Sequence[Word]) -> bool:
    """Also if nearly every number has one word, as in "1. e4-e5 2. d4-d5"."""
    if any(map(is_two_moves, words)):
        return True
    numbers = [place for place, word in enumerate(words) if word.type == "NUMBER"]
    alone = sum(
        after == place + 2
        and words[place].text != words[after].text
        and bool(halves_of(words[place + 1].text))
        for place, after in pairwise(numbers)
    )
    return alone > max(1, 0.75 * (len(numbers) - 1))


def split_in_two(word: Word) -> list[Word]:
    """Returns the two moves and the dash that `word` may consist of, or else `word` alone."""
    if not (parts := halves_of(word.text)):
        return [word]
    first, dash, second = parts
    middle = word.start + byte_size(first)
    after = middle + byte_size(dash)
    return [
        Word("WORD", first, word.start, middle),
        Word("DASH", dash, middle, after),
        Word("WORD", second, after, word.end),
    ]


def split_novelty(word: Word) -> tuple[Word, Word] | None:
    """Parts "h4N" into the move and its sign."""
    if not word.text.endswith("N") or written_move(word.text) or not written_move(word.text[:-1]):
        return None
    return Word("WORD", word.text[:-1], word.start, word.end - 1), Word(
        "WORD", "N", word.end - 1, word.end
    )


def with_mark(written: WrittenMove, mark: str) -> WrittenMove:
    return written._replace(marks=written.marks | {mark})
