"""Shows one position of one game."""

from typing import Any

from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.explain import move_number
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.summary import Summary
from rokade.engine.snapshot import FenError, Snapshot
from rokade.formats.discovery import find_sources
from rokade.game.model.batch import Batch
from rokade.game.model.values import fields_of, played_moves, start_position
from rokade.notation.languages import LANGUAGES, Language
from rokade.notation.san import MoveWriter
from rokade.pipeline.job import Job, job_with
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import Run, all_blocks
from rokade.reports.position import describe
from rokade.reports.terminal import printable


def _describe(start: Snapshot, moves: list[int], ply: int, language: Language, job: Job) -> str:
    say = job.say
    heading = say("start-position")
    if ply:
        number = move_number(2 * start.fullmove_number + start.turn + ply - 1)
        last = f"{number} {MoveWriter(language)(moves[ply - 1])}"
        heading = say("after-move", move=last, ply=ply, plies=len(moves))
    return "\n".join(
        [heading, "", *describe(start, moves[:ply], language, say, job.options.thorough)]
    )


def show_fen(fen: str, variant: str = "Standard", **options: Any) -> str:
    job = job_with(options, selects=False)
    try:
        start = Snapshot(fen, variant=variant)
    except FenError as error:
        raise ValueError(job.say(error.args[0])) from None
    language = LANGUAGES.get(job.options.language) or LANGUAGES[job.say.code]
    return "\n".join(describe(start, [], language, job.say, job.options.thorough))


def show(path: str, game: int, ply: int | None, observer: Observer, **options: Any) -> str | None:
    """The board after `ply`, or after the last legal move. None if the game has no position."""
    job = job_with({**options, "limit": game}, pictures=observer.wants_pictures)
    sources = find_sources(path)
    del sources[1:]

    def work(
        batch: Batch, diagnostics: list[PlacedDiagnostic]
    ) -> tuple[dict[str, Any], Snapshot | None, list[int]] | None:
        index = game - batch.first_game
        if not 0 <= index < len(batch):
            return None
        return (
            fields_of(batch)[index],
            start_position(batch, index),
            played_moves(batch, index),
        )

    for step in observer.follow(
        sources, Run(job, work).steps(all_blocks(sources, job)), notify=False
    ):
        if not step.product:
            continue
        found, start, moves = step.product
        if (ply or 0) > len(moves) and start:
            raise ValueError(f"game {game} has {len(moves)} legal plies, so there is no ply {ply}")
        observer.notify([placed for placed in step.diagnostics if placed.game == game])
        observer.summary = Summary(games=1, invalid=found["valid"] is False)
        players = " - ".join(found["tags"].get(side, "?") for side in ("White", "Black"))
        title = printable(f"{job.say('game', game=game)}: {players}, {found['result']}")
        language = LANGUAGES[found["language"]]
        ply = len(moves) if ply is None else ply
        return f"{title}\n{_describe(start, moves, ply, language, job)}" if start else None
    if observer.summary.problems:
        return None
    games = Messages().count("games", observer.summary.games)
    raise ValueError(f"{path} has {games}, so there is no game {game}")
