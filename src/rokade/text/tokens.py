"""Cuts a line into the tokens of `game.lark`."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import cython

from rokade.notation.patterns import expanded, pattern, patterns

IGNORED = frozenset({"SPACING", "SEPARATOR", "EMPHASIS"})
LONGEST_CHUNK = 24
# A token may reach over the space beside these, or look over it: as in "1 - 0", "e8 (D)" or "e. p."
_LEANS = (
    r"(?<![a-hA-Z\d])(?:[01O½ОΟo]|\d{4}|1[/⁄]2|0[.,]50?|e\.)\W?\Z"
    r"|^\W?[^\w(\[]|^\([A-Z♔-♟]\)|^\d{4}|[=:-]\Z|[^\0-\x7f]|\W[^\W\d]{2,}\Z"
)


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


@cython.cfunc
def lexed(text: str, done: cython.Py_ssize_t, start: cython.Py_ssize_t, words: list[Word]) -> int:
    """Adds the token at `done`, which is `start` in bytes, and returns where the next begins."""
    found = lexer().match(text, done)
    assert found and found.lastgroup
    if (kind := found.lastgroup) not in IGNORED:
        word = text[done : found.end(kind)]
        kind = "WORD" if kind == "SPACED_CASTLING" else kind
        words.append(Word(kind, word, start, start + byte_size(word)))
    return found.end()


@lru_cache(maxsize=1 << 16)
def words_in_chunk(chunk: str) -> list[Word] | None:
    """Cuts what stands between two spaces, or returns None if that depends on its neighbours."""
    if (
        chunk.isalpha()
        and chunk.isascii()
        and len(chunk) > 2
        and chunk.lower() not in words_of_phrases()
        and not chunk.endswith("mat")
    ):
        return [Word("WORD", chunk, 0, len(chunk))]
    if (first := re.match(r"[1-9]\d{0,2}\.(?=[A-Za-z]\w)", chunk)) and (
        rest := words_in_chunk(chunk[first.end() :])
    ):
        size = first.end()
        return [
            Word("NUMBER", chunk[: size - 1], 0, size - 1),
            *(Word(*own[:2], own[2] + size, own[3] + size) for own in rest),
        ]
    if pattern(_LEANS).search(chunk) or chunk.lower().lstrip("([") in words_of_phrases():
        return None
    words: list[Word] = []
    done = 0
    while done < len(chunk):
        done = lexed(f"{chunk} ", done, byte_size(chunk[:done]), words)
    return words


def words_of(text: str, start: cython.Py_ssize_t) -> list[Word]:
    """`text` is one line at most, decoded from the bytes at `start`.

    Most chunks between spaces come again and again, and the lexer tries every terminal on each.
    """
    words: list[Word] = []
    new = tuple.__new__
    is_ascii: cython.bint = text.isascii()
    done: cython.Py_ssize_t = 0
    size: cython.Py_ssize_t = len(text)
    after: cython.Py_ssize_t
    while done < size:
        after = done
        while after < size and text[after] not in " \n\r" and after - done < LONGEST_CHUNK:
            after += 1
        is_chunk: cython.bint = (
            done < after < size and text[after] in " \n\r" and (not done or text[done - 1] == " ")
        )
        leans: cython.bint = after + 1 < size and text[after + 1] in ".…"
        known = words_in_chunk(text[done:after]) if is_chunk and not leans else None
        if known is None:
            after = lexed(text, done, start, words)
        else:
            for kind, word, first, last in known:
                words.append(new(Word, (kind, word, start + first, start + last)))
            after += 1
        start += after - done if is_ascii else byte_size(text[done:after])
        done = after
    return words


def byte_size(text: str) -> int:
    return len(text.encode(errors="surrogateescape"))
