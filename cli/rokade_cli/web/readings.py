"""What Rokade makes of a draft, as plain values that a page can show."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from rokade.api.games import parse
from rokade.diagnostics.diagnostic import Diagnostic, Picture, PlacedDiagnostic
from rokade.diagnostics.explain import move_number
from rokade.diagnostics.messages import Messages
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.game.model.batch import Batch
from rokade.game.model.values import Node, nodes_of, start_position
from rokade.notation.languages import LANGUAGES
from rokade.notation.san import MoveWriter
from rokade.objects.game import Game, games_in
from rokade.pipeline.job import Job, ReadOptions
from rokade.pipeline.run import Run
from rokade.reports.diagram import diagram
from rokade_cli.web.drafts import Draft

_ABOUT_THE_RESULT = {
    "result-contradicts-board",
    "result-contradicts-tag",
    "missing-result",
    "win-without-material",
    "draw-with-material",
    "unfounded-claim",
}


class ReadGame(NamedTuple):
    game: Game  # with the draft's corrections
    span: tuple[int, int]
    start: Snapshot | None
    nodes: list[Node]
    faults: list[tuple[Diagnostic, Picture]]

    @property
    def main_line(self) -> list[Node]:
        return [node for node in self.nodes if node.kind == "move"]

    @property
    def anchor(self) -> int:
        """A place that stays in this game when the text around it changes."""
        return next((node.start for node in self.main_line), self.span[0])


def _corrected(read: ReadGame, draft: Draft, messages: Any) -> ReadGame:
    game, result = read.game, read.game.tags.get("Result")
    for place, tags in draft.corrections:
        if read.span[0] <= place < read.span[1]:
            game.tags.update(tags)
    if game.tags.get("Result") == result:
        return read
    ruled = parse(game.pgn(), messages=messages)
    faults = [fault for fault in read.faults if fault[0].code not in _ABOUT_THE_RESULT]
    nowhere = Picture("", "", "", None, (), (read.anchor, read.anchor))
    faults += [(found, nowhere) for found in ruled.diagnostics if found.code in _ABOUT_THE_RESULT]
    return read._replace(game=ruled, faults=faults)


def read_draft(draft: Draft, messages: str = "en", most_games: int | None = None) -> list[ReadGame]:
    """Raises `OverflowError` if there are more games than that."""
    job = Job(ReadOptions(jobs=1, messages=messages), pictures=True)

    def work(batch: Batch, diagnostics: list[PlacedDiagnostic]) -> list[ReadGame]:
        if most_games and len(batch) > most_games:
            raise OverflowError(len(batch))
        games = [
            ReadGame(
                game, batch.span(index), start_position(batch, index), nodes_of(batch, index), []
            )
            for index, game in enumerate(games_in(batch, diagnostics, job.options))
        ]
        for _, number, diagnostic, picture in diagnostics:
            assert picture
            games[number - 1].faults.append((diagnostic, picture))
        return games

    steps = Run(job, work).steps([draft.block()])
    return [_corrected(read, draft, messages) for step in steps for read in step.product or ()]


def _board(position: Snapshot) -> str:
    """As much of the FEN as a diagram needs."""
    return " ".join([*position.fen().split()[:2], "- - 0 1"])


def board_svg(fen: str, faults: Sequence[int], last_move: Sequence[int], flipped: bool) -> str:
    return diagram(Snapshot(fen), faults, last_move, flipped)


def _steps(read: ReadGame, say: Messages) -> list[dict[str, Any]]:
    """The start, and the position after each move. `next` has the main continuation first."""
    if not read.start:
        return []
    write = MoveWriter(LANGUAGES[say.code])
    steps: list[dict[str, Any]] = [
        {
            "board": _board(read.start),
            "name": say("start-position"),
            "last": [],
            "next": [],
            "back": 0,
        }
    ]

    def follow(nodes: Sequence[Node], position: Snapshot, at: int, depth: int) -> None:
        before, back = position, at
        for kind, start, end, value in nodes:
            if kind == "variation":
                follow(value, before, back, depth + 1)
            elif kind == "move":
                before, back, at, played = position, at, len(steps), LegalMove(value)
                position = before.after(value)
                number = move_number(2 * before.fullmove_number + before.turn)
                steps[back]["next"].append(at)
                steps.append(
                    {
                        "board": _board(position),
                        "name": f"{number} {write(value)}",
                        "last": [] if played.is_null else [played.origin, played.destination],
                        "next": [],
                        "back": back,
                        "depth": depth,
                        "span": (start, end),
                    }
                )

    follow(read.nodes, read.start, 0, 0)
    return steps


def _ending(game: Game, say: Messages) -> str:
    if game.valid is None:
        return ""
    cause = game.draw_reason if game.result == "1/2-1/2" else game.ending
    words = say(f"said-{game.result}")
    if cause and (game.draw_reason or cause == "checkmate"):
        return say("said-by", result=words, cause=say(cause))
    return (
        f"{words}. {say('said-on-board', ending=say(game.ending))}" if game.ending else f"{words}."
    )


def _game_view(read: ReadGame, say: Messages) -> dict[str, Any]:
    faults = [
        {
            "severity": found.severity,
            "code": found.code,
            "message": found.message,
            "span": picture.span,
            "board": picture.position and _board(picture.position),
            "squares": list(picture.squares),
            "suggestions": list(found.suggestions),
        }
        for found, picture in read.faults
    ]
    return {
        "tags": {**read.game.tags, "Result": read.game.result},
        "anchor": read.anchor,
        "ending": _ending(read.game, say),
        "needsAttention": any(fault["code"] not in ("prose", "missing-tag") for fault in faults),
        "steps": _steps(read, say),
        "faults": faults,
    }


def _marks(games: Sequence[dict[str, Any]]) -> Iterator[tuple[tuple[int, int], dict[str, int]]]:
    for number, game in enumerate(games):
        for index, step in enumerate(game["steps"][1:], 1):
            yield step["span"], {"game": number, "step": index}
        for index, fault in enumerate(game["faults"]):
            if fault["code"] not in ("prose", "missing-tag", "missing-result"):
                yield fault["span"], {"game": number, "fault": index}


def view_of(draft: Draft, read: Sequence[ReadGame], messages: str) -> dict[str, Any]:
    """The games, and the whole text in `pieces`, each with the move or the fault that it is."""
    games = [_game_view(game, Messages(messages)) for game in read]
    text = draft.text.encode()
    marks = [
        (min(start, len(text)), min(end, len(text)), mark) for (start, end), mark in _marks(games)
    ]
    edges = sorted({0, len(text), *(edge for mark in marks for edge in mark[:2])})
    pieces: list[dict[str, Any]] = [
        {"text": text[start:end].decode(errors="replace"), "start": start}
        for start, end in pairwise(edges)
    ]
    index_of = {edge: index for index, edge in enumerate(edges)}
    for start, end, mark in marks:
        for piece in pieces[index_of[start] : index_of[end]]:
            piece |= mark | piece if piece.get("game", mark["game"]) == mark["game"] else {}
    return {"games": games, "pieces": pieces}
