"""Loads a Lark grammar, keeping its parse tables in the user's cache folder."""

from typing import Any

import lark

from rokade.notation.cache import GRAMMARS, cache_folder
from rokade.notation.languages import words_in


def load_grammar(name: str, lexer: str = "basic", **options: Any) -> lark.Lark:
    source = (GRAMMARS / f"{name}.lark").read_text(encoding="utf-8")
    for key, words in words_in("closing").items() if name == "game" else ():
        source += f"_{key.upper()}_WORDS: /{'|'.join(words)}/i\n"
    return lark.Lark(
        source,
        parser="lalr",
        lexer=lexer,
        cache=str(cache_folder() / name),
        import_paths=[str(GRAMMARS)],
        **options,
    )
