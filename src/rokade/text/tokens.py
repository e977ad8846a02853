"""Cuts a line into the tokens of `game.lark`."""

import re
from functools import cache
from typing import NamedTuple

import cython

from rokade.notation.patterns import expanded, patterns

IGNORED = frozenset({"SPACING", "SEPARATOR", "EMPHASIS"})
MOST_KNOWN = 1 << 16


class Word(NamedTuple):
    """A token. Its places are byte offsets into the block."""

    type: str
    text: str
    start: int
    end: int


@cache
def lexer() -> re.Pattern[str]:
    """Joins the terminals in Lark's order. Its own lexer takes several times as long."""
    names = [name.removeprefix("game.") for name in patterns() if name.startswith("game.")]
    # Each group that is entered slows `re` down, so the only ones are empty and come last.
    kinds = "|".join(f"<game.{name}>(?P<{name}>)" for name in names)
    return re.compile(expanded(f"(?:{kinds})<game.SPACING>?"))


@cache
def words_of_phrases() -> frozenset[str]:
    """Lists the words that may begin a token of several, and some more."""
    source = " ".join(own for name, own in patterns().items() if name.startswith("game."))
    return frozenset(re.findall(r"[a-z]+", re.sub(r"\\.", " ", source.lower())))


# By a run of letters and digits: whether it is a WORD, whatever follows the space after it.
IS_WORD: dict[str, bool] = {}


def stands_alone(run: str) -> bool:
    found = lexer().match(f"{run} ")
    is_whole = found is not None and found.lastgroup == "WORD" and found.end("WORD") == len(run)
    if len(IS_WORD) > MOST_KNOWN:
        IS_WORD.clear()
    is_word = IS_WORD[run] = is_whole and run.lower() not in words_of_phrases()
    return is_word


@cython.cfunc
def is_letter(character: cython.Py_UCS4) -> cython.bint:
    code: cython.int = cython.cast(cython.int, character)
    return bool(ord("a") <= code | 32 <= ord("z"))


@cython.cfunc
def plain_token_end(text: str, start: cython.Py_ssize_t) -> cython.Py_ssize_t:
    """Returns the end of a move number or of a run of letters and digits, or else 0.

    Most tokens are these, and the regular expression would try every terminal on each.
    """
    size: cython.Py_ssize_t = len(text)
    end: cython.Py_ssize_t = start
    if "1" <= text[start] <= "9":
        while end < size and "0" <= text[end] <= "9":
            end += 1
        is_dotted: cython.bint = (
            end + 1 < size and text[end] == "." and not "0" <= text[end + 1] <= "9"
        )
        return end if is_dotted and end - start < 4 else 0
    while end < size and (is_letter(text[end]) or (end > start and text[end] in "12345678+")):
        end += 1
    if end in (start, size) or text[end] not in " ,\n\r":
        return 0
    run = text[start:end]
    is_word = IS_WORD.get(run)
    return end if is_word or (is_word is None and stands_alone(run)) else 0


def words_of(text: str, start: cython.Py_ssize_t) -> list[Word]:
    """`text` is one line at most, decoded from the bytes at `start`."""
    words = []
    match, new = lexer().match, tuple.__new__
    is_ascii: cython.bint = text.isascii()
    done: cython.Py_ssize_t = 0
    size: cython.Py_ssize_t = len(text)
    after: cython.Py_ssize_t
    while done < size:
        if text[done] == " " or (
            text[done] == "." and done + 1 < size and is_letter(text[done + 1])
        ):
            done, start = done + 1, start + 1
            continue
        if after := plain_token_end(text, done):
            kind = "WORD" if is_letter(text[done]) else "NUMBER"
            words.append(new(Word, (kind, text[done:after], start, start + after - done)))
            done, start = after, start + after - done
            continue
        found = match(text, done)
        assert found and found.lastgroup
        kind, after = found.lastgroup, found.end()
        if kind not in IGNORED:
            word = text[done : found.end(kind)]
            end = start + (len(word) if is_ascii else byte_size(word))
            words.append(
                new(Word, ("WORD" if kind == "SPACED_CASTLING" else kind, word, start, end))
            )
        start += after - done if is_ascii else byte_size(found[0])
        done = after
    return words


def byte_size(text: str) -> int:
    return len(text.encode(errors="surrogateescape"))
