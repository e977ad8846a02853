"""One thing that is wrong with a game, and where."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rokade.engine.snapshot import Snapshot

# These are about the play or about marks that are written anew, and leave no doubt about the game.
_ONLY_FOR_VALIDATE = frozenset(
    [
        "check-mark",
        "capture-mark",
        "play-after-draw",
        "win-without-material",
        "draw-with-material",
        "unfounded-claim",
    ]
)


class Diagnostic(NamedTuple):
    """The fields are the keys of the JSON Lines report."""

    severity: str
    code: str
    reason: str
    line: int
    column: int
    ply: int | None
    token: str | None
    message: str
    suggestions: Sequence[str]


class Picture(NamedTuple):
    """What a terminal or a page shows beside a diagnostic."""

    before: str  # a window on the source line, in three parts
    marked: str
    after: str
    position: Snapshot | None
    squares: Sequence[int]
    span: tuple[int, int] = (0, 0)  # of the token, in its block


class PlacedDiagnostic(NamedTuple):
    """A diagnostic with the game that it is about."""

    source: str
    game: int
    diagnostic: Diagnostic
    picture: Picture | None = None


def bears_on_output(placed: PlacedDiagnostic) -> bool:
    """A mate that is none may be all that the result rests on."""
    return placed.diagnostic.code not in _ONLY_FOR_VALIDATE or placed.diagnostic.reason == "no-mate"


def by_game(diagnostics: Iterable[PlacedDiagnostic]) -> dict[int, list[Diagnostic]]:
    """For those of one batch."""
    of_game = defaultdict(list)
    for placed in diagnostics:
        of_game[placed.game].append(placed.diagnostic)
    return of_game
