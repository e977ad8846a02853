"""Compares the names of players, however they are spelled."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from rokade.selection.tag_tests import Condition

# These have no accent that Unicode can take off.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th", "ĳ": "ij"}
)
_BETWEEN = b" \t\n\v\f\r\x1c\x1d\x1e\x1f.,'`-"
Name = tuple[str, tuple[str, ...]]  # a surname without its spaces, and given names or initials


def plain_words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_LETTERS))
    return re.sub(r"[\u0300-\u036f'’`\-‐–]", "", letters).replace(".", " ").split()


@lru_cache(maxsize=1 << 16)
def readings(name: str) -> tuple[Name, ...]:
    """Lists the ways to part `name`. Without a comma it does not show where the surname begins."""
    before, comma, after = name.partition(",")
    words = plain_words(before)
    if comma:
        return (("".join(words), tuple(plain_words(after.replace(",", " ")))),) if words else ()
    found = [("".join(words[place:]), tuple(words[:place])) for place in range(len(words))]
    # As in "Ivanchuk V".
    found += [
        ("".join(words[:place]), tuple(words[place:]))
        for place in range(1, len(words))
        if all(len(word) == 1 for word in words[place:])
    ]
    return tuple(found)


def _are_same_given_names(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """One or two letters stand for a name that begins so, and a second name may be left out."""
    if "".join(ours) == "".join(theirs):
        return True
    pairs = [sorted(pair, key=len) for pair in zip(ours, theirs, strict=False)]
    return bool(pairs) and all(
        long == short or (len(short) <= 2 and long.startswith(short)) for short, long in pairs
    )


def is_asked_for(asked: str, name: str) -> bool:
    """A surname alone finds all who have it."""
    whole = "".join(plain_words(asked.replace(",", " ")))
    return any(
        whole in (surname, surname + "".join(given))
        or any(
            family == surname and first and _are_same_given_names(first, given)
            for family, first in readings(asked)
        )
        for surname, given in readings(name)
    )


def player_condition(tags: Sequence[str], asked: Sequence[str]) -> Condition:
    """As `is_asked_for` any of them, but quick to refuse the millions of other names in a dump."""
    clues = {"".join(plain_words(player.replace(",", " "))) for player in asked}
    clues |= {surname for player in asked for surname, first in readings(player) if first}
    find_clue = re.compile("|".join(map(re.escape, clues)).encode()).search

    def is_wanted(name: str | None) -> bool:
        name = name or ""
        # Doubled, because the surname may be put before the given names.
        if name.isascii() and not find_clue(name.encode().lower().translate(None, _BETWEEN) * 2):
            return False
        return any(is_asked_for(player, name) for player in asked)

    return Condition(tags, is_wanted, sorted(clues))


def may_be_same(name: str, other: str) -> bool:
    """Either may lack the given names."""
    return is_asked_for(name, other) or is_asked_for(other, name)
