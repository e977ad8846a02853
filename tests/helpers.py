"""What many tests need."""

import sys
import warnings
from pathlib import Path

import rokade

PROJECT = Path(__file__).parent.parent
FIXTURES = PROJECT / "fixtures"
CLUB = FIXTURES / "club.pgn"
FAULTS = FIXTURES / "faults.pgn"
ROKADE = str(Path(sys.executable).with_name("rokade"))


def saved(text, name="games.pgn"):
    Path(name).write_bytes(text.encode() if isinstance(text, str) else text)
    return name


def games_of(text, **options):
    return list(rokade.read(saved(text), **options))


def codes(game):
    return [diagnostic.code for diagnostic in game.diagnostics]


def translated(text, **options):
    with warnings.catch_warnings(action="ignore"):
        return rokade.translate(text, **options)


def movetext(text, **options):
    """Of one translated game, on one line."""
    return " ".join(translated(text, **options).split("\n\n")[1].split("\n"))
