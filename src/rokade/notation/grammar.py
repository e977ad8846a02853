"""Loads a Lark grammar, keeping its parse tables in the user's cache folder."""

import re
from itertools import groupby
from typing import Any

import lark

from rokade.notation.cache import GRAMMARS, cache_folder
from rokade.notation.languages import words_in


def _no_phrase(phrases: list[str]) -> str:
    """Looks at three letters. Sorted by the first, since `re` then tries only one branch."""
    text = re.sub(r"\\.", "|", "|".join(phrases).lower())
    starts = sorted({*re.findall("(?<![a-z ])[a-z]{1,3}", text)})
    branches = []
    for letter, alike in groupby(starts, key=lambda start: start[0]):
        rests = (start[1:] if len(start) == 3 else rf"{start[1:]}\b" for start in alike)
        branches.append(f"[{letter}{letter.upper()}](?:{'|'.join(rests)})")
    return f"(?!{'|'.join(branches)})"


def _words_of_languages() -> str:
    closing = {key: "|".join(words) for key, words in words_in("closing").items()}
    terminals = "".join(f"_{key.upper()}_WORDS: /{words}/i\n" for key, words in closing.items())
    return f"{terminals}_NO_PHRASE: /{_no_phrase([*closing.values()])}/\n"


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
