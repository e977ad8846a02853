"""What the commands are built on. Only the names in `rokade.__all__` are supported for good."""

from rokade.api.collections import merge, select, tree
from rokade.api.datasets import batches, export
from rokade.api.games import parse, read, repair, translate, validate, write
from rokade.collection.opening_tree import TreeMove
from rokade.collection.tree_output import TREE_FORMATS, write_tree
from rokade.diagnostics.diagnostic import Diagnostic, PlacedDiagnostic
from rokade.diagnostics.messages import CATALOGUES, Messages, language_by_locale
from rokade.diagnostics.summary import Summary
from rokade.engine.endings import ENDINGS
from rokade.errors import ReadError, WriteError
from rokade.game.headers.time_controls import SPEEDS
from rokade.game.model.findings import WARNING_CODES
from rokade.game.model.records import RESULTS
from rokade.notation.languages import LANGUAGES, NOTATION_LETTERS
from rokade.notation.move_names import MOVE_NAMES
from rokade.notation.san import NOTATIONS
from rokade.objects.board import Board, MateVerdict
from rokade.objects.game import Game
from rokade.objects.tree import Line, Move
from rokade.pipeline.observer import InvalidGameError, Observer
from rokade.pipeline.repair import Repair, repair_files
from rokade.pipeline.show import show, show_fen
from rokade.pipeline.translate import translate_files
from rokade.pipeline.validate import FORMATS
from rokade.repairs.search import Edit, Proposal
from rokade.reports.terminal import as_text, printable, wants_color

__all__ = [
    "CATALOGUES",
    "ENDINGS",
    "FORMATS",
    "LANGUAGES",
    "MOVE_NAMES",
    "NOTATIONS",
    "NOTATION_LETTERS",
    "RESULTS",
    "SPEEDS",
    "TREE_FORMATS",
    "WARNING_CODES",
    "Board",
    "Diagnostic",
    "Edit",
    "Game",
    "InvalidGameError",
    "Line",
    "MateVerdict",
    "Messages",
    "Move",
    "Observer",
    "PlacedDiagnostic",
    "Proposal",
    "ReadError",
    "Repair",
    "Summary",
    "TreeMove",
    "WriteError",
    "as_text",
    "batches",
    "export",
    "language_by_locale",
    "merge",
    "parse",
    "printable",
    "read",
    "repair",
    "repair_files",
    "select",
    "show",
    "show_fen",
    "translate",
    "translate_files",
    "tree",
    "validate",
    "wants_color",
    "write",
    "write_tree",
]
