"""What one word spells: a move, two of them, a move with a slip in it, or prose."""

import re
from functools import lru_cache
from itertools import islice

from rokade.limits import MAX_WORD_LENGTH
from rokade.notation.patterns import expanded, pattern
from rokade.notation.written_move import Form, WrittenMove, parse_move
from rokade.text.cues import CUES
from rokade.text.tokens import Token, byte_size, outside_brackets

DASHES = expanded("<move.DASH>").removeprefix("(?:[").removesuffix("])")
QUOTES = "\"'“”‘’„«»‹›*_`"
FEW_LETTERS = 4  # of unknown words: so many are a slip among the moves, and more are prose
_FOOTNOTE = re.compile(f"[{QUOTES}⁰¹²³⁴-⁹⁾]+:?$")
_NO_SLIP = re.compile(r"[^\W\d]{5}|-[a-z]{3}|['’/]|^[A-E]\d\d:?$")
_SCANNED = str.maketrans("lIó^", "116-")
_remembered = lru_cache(maxsize=1 << 16)


@_remembered
def written_move(word: str) -> WrittenMove | None:
    return parse_move(word) or (None if word.isalnum() else parse_move("".join(word.split())))


@_remembered
def halves_of(word: str) -> tuple[str, str] | None:
    """Returns the two moves in "Pf3-Pc6" or "e4/e5"."""
    for sign in () if word.isalnum() else islice(pattern("<move.DASH>|/").finditer(word), 8):
        first, second = word[: sign.start()], word[sign.end() :]
        if written_move(first) and written_move(second):
            return first, second
    return None


@_remembered
def is_clear_move(word: str) -> bool:
    """A move that is not also an everyday word, as "de" is."""
    if written := written_move(word):
        return written.form not in (Form.RANKLESS, Form.EITHER_SIDE)
    return bool(halves_of(word))


def has_clear_move(tokens: list[Token]) -> bool:
    return any(token.kind == "WORD" and is_clear_move(token.text) for token in tokens)


def is_unknown(token: Token) -> bool:
    if token.kind == "WORD":
        return not written_move(token.text) and not halves_of(token.text)
    return token.kind in ("FIGURE", "STRAY", "POSITION")


def has_prose(tokens: list[Token]) -> bool:
    return any(map(is_unknown, outside_brackets(tokens)))


@_remembered
def is_miswritten_move(word: str) -> bool:
    """Whether one slip of the writer separates `word` from a move."""
    if not 2 <= len(word) <= 8 or word.isdigit() or re.fullmatch("[a-zçé]+|.+[a-z]{2}:", word):
        return False
    if len(word) > 2 and pattern(r"<square>|[A-Z]\d$").search(word):
        return True
    fillers = ("e", "4", "0", "")
    mended = (word[:at] + one + word[at + 1 :] for at in range(len(word) + 1) for one in fillers)
    is_move = pattern("<move>").fullmatch
    return any(is_clear_move(near) for near in mended if is_move(near) or not near.isalnum())


@_remembered
def letters_of_prose(word: str) -> int:
    """How much a word that is no move weighs as prose. A footnote's mark is as good as a word."""
    if re.search("[1-8+][⁰¹²³⁴-⁹]", word):
        return FEW_LETTERS + 1
    is_word = re.fullmatch(r"[\w'’-]*[^\W\d]{3}[\w'’ -]*|[^\W\d]+", word.strip(QUOTES + ":")[:40])
    return len(word) if is_word and len(word) <= MAX_WORD_LENGTH else 0


@_remembered
def may_be_slip(word: str) -> bool:
    """Among prose, where many words are one slip away from a move."""
    if _NO_SLIP.search(word) or any(word.lower() in words for words in CUES.values()):
        return False
    is_scanned = ("x" in word or not word.isalpha()) and written_move(word.translate(_SCANNED))
    return bool(is_scanned or is_miswritten_move(word) or re.fullmatch("[A-Z]?x[a-h]?", word))


def trimmed(word: Token) -> Token:
    """Takes off quotes and the mark of a footnote."""
    inner = word.text.lstrip(QUOTES)
    start = word.start + byte_size(word.text[: len(word.text) - len(inner)])
    inner = _FOOTNOTE.sub("", inner)
    return word if inner == word.text else Token("WORD", inner, start, start + byte_size(inner))
