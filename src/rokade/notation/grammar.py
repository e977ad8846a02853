"""Loads a Lark grammar, keeping its parse tables in the user's cache folder."""

import re
from itertools import groupby
from string import ascii_lowercase
from typing import Any

import lark

from rokade.notation.cache import GRAMMARS, cache_folder
from rokade.notation.languages import words_in


def _starts(phrases: str) -> list[str]:
    """The first three Latin letters of each. It finds a few too many, which does no harm."""
    text = re.sub(r"\\.", "|", phrases.lower())
    return sorted({*re.findall("(?<![a-z ])[a-z]{1,3}", text)})


def _no_phrase(phrases: str) -> str:
    """Sorted by the first letter, since `re` then tries only one branch."""
    branches = []
    for letter, alike in groupby(_starts(phrases), key=lambda start: start[0]):
        rests = (start[1:] if len(start) == 3 else rf"{start[1:]}\b" for start in alike)
        branches.append(f"[{letter}{letter.upper()}](?:{'|'.join(rests)})")
    return f"(?!{'|'.join(branches)})"


def _terminal(key: str, phrases: str) -> str:
    """Where case is ignored, `re` would try every phrase at a word that can begin none."""
    others = "".join(sorted({*ascii_lowercase} - {start[0] for start in _starts(phrases)}))
    return f"_{key.upper()}_WORDS: /(?![{others}])({phrases})/i\n"


def _words_of_languages() -> str:
    closing = {key: "|".join(words) for key, words in words_in("closing").items()}
    terminals = "".join(_terminal(key, phrases) for key, phrases in closing.items())
    return f"{terminals}_NO_PHRASE: /{_no_phrase('|'.join(closing.values()))}/\n"


def load_grammar(name: str, lexer: str = "basic", **options: Any) -> lark.Lark:
    source = (GRAMMARS / f"{name}.lark").read_text(encoding="utf-8")
    source += _words_of_languages() if name == "game" else ""
    return lark.Lark(
        source,
        parser="lalr",
        lexer=lexer,
        cache=str(cache_folder() / name),
        import_paths=[str(GRAMMARS)],
        **options,
    )
