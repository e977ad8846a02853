"""Validate, translate and export chess games written in Dutch, English and other languages."""

from typing import TYPE_CHECKING

from rokade import api
from rokade.version import VERSION as __version__  # noqa: F401

__all__ = [
    "MOVE_NAMES",
    "Board",
    "Diagnostic",
    "Edit",
    "Game",
    "InvalidGameError",
    "Line",
    "MateVerdict",
    "Move",
    "Proposal",
    "ReadError",
    "Repair",
    "Summary",
    "TreeMove",
    "WriteError",
    "batches",
    "export",
    "merge",
    "parse",
    "read",
    "repair",
    "select",
    "translate",
    "tree",
    "validate",
    "write",
]

if TYPE_CHECKING:
    from rokade.api import (
        MOVE_NAMES,
        Board,
        Diagnostic,
        Edit,
        Game,
        InvalidGameError,
        Line,
        MateVerdict,
        Move,
        Proposal,
        ReadError,
        Repair,
        Summary,
        TreeMove,
        WriteError,
        batches,
        export,
        merge,
        parse,
        read,
        repair,
        select,
        translate,
        tree,
        validate,
        write,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(api, name)
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
