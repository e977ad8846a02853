"""What the commands are built on. Only the names in `rokade.__all__` are supported for good.

A name is imported when it is first used, so that a command loads only what it needs.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = {
    "api.collections": "merge tree",
    "api.datasets": "batches export",
    "api.games": "parse read write",
    "api.repairs": "repair",
    "api.selection": "select",
    "api.translation": "translate",
    "api.validation": "validate",
    "collection.opening_tree": "TreeMove",
    "collection.tree_output": "TREE_FORMATS write_tree",
    "diagnostics.diagnostic": "Diagnostic PlacedDiagnostic",
    "diagnostics.messages": "CATALOGUES Messages language_by_locale",
    "diagnostics.summary": "Summary",
    "engine.endings": "ENDINGS",
    "errors": "ReadError WriteError",
    "game.headers.time_controls": "SPEEDS",
    "game.model.findings": "WARNING_CODES",
    "game.model.records": "RESULTS",
    "notation.languages": "LANGUAGES NOTATION_LETTERS",
    "notation.move_names": "MOVE_NAMES",
    "notation.san": "NOTATIONS",
    "objects.board": "Board MateVerdict",
    "objects.game": "Game",
    "objects.tree": "Line Move",
    "pipeline.observer": "InvalidGameError Observer",
    "pipeline.repair": "Repair repair_files",
    "pipeline.show": "show show_fen",
    "pipeline.translate": "translate_files",
    "pipeline.validate": "FORMATS",
    "repairs.search": "Edit Proposal",
    "reports.terminal": "as_text printable wants_color",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

if TYPE_CHECKING:
    from rokade.api.collections import merge as merge, tree as tree
    from rokade.api.datasets import batches as batches, export as export
    from rokade.api.games import parse as parse, read as read, write as write
    from rokade.api.repairs import repair as repair
    from rokade.api.selection import select as select
    from rokade.api.translation import translate as translate
    from rokade.api.validation import validate as validate
    from rokade.collection.opening_tree import TreeMove as TreeMove
    from rokade.collection.tree_output import TREE_FORMATS as TREE_FORMATS, write_tree as write_tree
    from rokade.diagnostics.diagnostic import (
        Diagnostic as Diagnostic,
        PlacedDiagnostic as PlacedDiagnostic,
    )
    from rokade.diagnostics.messages import (
        CATALOGUES as CATALOGUES,
        Messages as Messages,
        language_by_locale as language_by_locale,
    )
    from rokade.diagnostics.summary import Summary as Summary
    from rokade.engine.endings import ENDINGS as ENDINGS
    from rokade.errors import ReadError as ReadError, WriteError as WriteError
    from rokade.game.headers.time_controls import SPEEDS as SPEEDS
    from rokade.game.model.findings import WARNING_CODES as WARNING_CODES
    from rokade.game.model.records import RESULTS as RESULTS
    from rokade.notation.languages import (
        LANGUAGES as LANGUAGES,
        NOTATION_LETTERS as NOTATION_LETTERS,
    )
    from rokade.notation.move_names import MOVE_NAMES as MOVE_NAMES
    from rokade.notation.san import NOTATIONS as NOTATIONS
    from rokade.objects.board import Board as Board, MateVerdict as MateVerdict
    from rokade.objects.game import Game as Game
    from rokade.objects.tree import Line as Line, Move as Move
    from rokade.pipeline.observer import InvalidGameError as InvalidGameError, Observer as Observer
    from rokade.pipeline.repair import Repair as Repair, repair_files as repair_files
    from rokade.pipeline.show import show as show, show_fen as show_fen
    from rokade.pipeline.translate import translate_files as translate_files
    from rokade.pipeline.validate import FORMATS as FORMATS
    from rokade.repairs.search import Edit as Edit, Proposal as Proposal
    from rokade.reports.terminal import (
        as_text as as_text,
        printable as printable,
        wants_color as wants_color,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"rokade.{_HOMES[name]}"), name)
