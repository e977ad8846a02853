"""A replayed game as a Python object."""

from dataclasses import dataclass

from rokade.diagnostics.diagnostic import Diagnostic, Notice, by_game
from rokade.reading.scanner import Batch
from rokade.replay.facts import facts_of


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


def games_in(batch: Batch, notices: list[Notice]) -> list[Game]:
    diagnostics = by_game(notices)
    return [
        Game(batch.block.source, **facts, diagnostics=diagnostics[facts["game"]])
        for facts in facts_of(batch)
    ]
