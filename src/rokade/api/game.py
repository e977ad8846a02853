"""A replayed game as a Python object."""

from dataclasses import dataclass

from rokade.diagnostics.diagnostic import Diagnostic, PlacedDiagnostic, by_game
from rokade.game.batch import Batch
from rokade.game.facts import facts_of


@dataclass(frozen=True)
class Game:
    """The main line as far as it is legal, with the keys of the JSON Lines report."""

    source: str
    game: int
    line: int
    valid: bool | None
    language: str
    plies: int
    final_fen: str | None
    result: str
    ending: str | None
    draw_reason: str | None
    diagnostics: list[Diagnostic]
    tags: dict[str, str]
    san: list[str]
    uci: list[str]


def games_in(batch: Batch, diagnostics: list[PlacedDiagnostic]) -> list[Game]:
    of_game = by_game(diagnostics)
    return [
        Game(batch.block.source, **facts, diagnostics=of_game[facts["game"]])
        for facts in facts_of(batch)
    ]
