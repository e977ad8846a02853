"""What the commands are built on. Only the names in `rokade.__all__` are supported for good."""

from rokade.api.board import Board, MateVerdict
from rokade.api.datasets import batches, export
from rokade.api.game import Game
from rokade.api.games import parse, read
from rokade.api.positions import show, show_fen
from rokade.api.repairs import Repair, repair, repair_files
from rokade.api.translation import translate, translate_files, write
from rokade.api.tree import Line, Move
from rokade.api.validation import FORMATS, validate
from rokade.diagnostics.diagnostic import Diagnostic, PlacedDiagnostic
from rokade.diagnostics.messages import CATALOGUES, Messages, language_by_locale
from rokade.diagnostics.summary import Summary
from rokade.engine.endings import ENDINGS
from rokade.errors import ReadError, WriteError
from rokade.game.headers.time_controls import SPEEDS
from rokade.game.model.findings import WARNING_CODES
from rokade.game.model.records import RESULTS
from rokade.notation.languages import LANGUAGES
from rokade.notation.move_names import MOVE_NAMES
from rokade.notation.san import NOTATIONS
from rokade.pipeline.observer import InvalidGameError, Observer
from rokade.repairs.search import Edit, Proposal
from rokade.reports.terminal import as_text, printable, wants_color

Notice = PlacedDiagnostic  # as the first release called it

__all__ = [
    "CATALOGUES",
    "ENDINGS",
    "FORMATS",
    "LANGUAGES",
    "MOVE_NAMES",
    "NOTATIONS",
    "RESULTS",
    "SPEEDS",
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
    "Notice",
    "Observer",
    "PlacedDiagnostic",
    "Proposal",
    "ReadError",
    "Repair",
    "Summary",
    "WriteError",
    "as_text",
    "batches",
    "export",
    "language_by_locale",
    "parse",
    "printable",
    "read",
    "repair",
    "repair_files",
    "show",
    "show_fen",
    "translate",
    "translate_files",
    "validate",
    "wants_color",
    "write",
]
