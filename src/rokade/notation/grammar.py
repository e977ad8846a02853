"""Loads a Lark grammar, keeping its parse tables in the user's cache folder."""

from contextlib import suppress
from typing import Any

import lark
import platformdirs

from rokade.notation.languages import GRAMMARS
from rokade.version import VERSION


def load_grammar(name: str, **options: Any) -> lark.Lark:
    folder = platformdirs.user_cache_path("rokade", version=VERSION)
    # Lark carries on without a cache that it cannot read or write.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    source = (GRAMMARS / f"{name}.lark").read_text(encoding="utf-8")
    return lark.Lark(
        source,
        parser="lalr",
        lexer="basic",
        cache=str(folder / name),
        import_paths=[str(GRAMMARS)],
        **options,
    )
