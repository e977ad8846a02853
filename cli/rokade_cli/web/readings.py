"""Reads the text on the page, and keeps the place of every move and fault in it."""

from typing import NamedTuple

from rokade.diagnostics.diagnostic import Diagnostic, Picture, PlacedDiagnostic
from rokade.engine.snapshot import Snapshot
from rokade.game.model.batch import Batch
from rokade.game.model.block import Block, block_of
from rokade.game.model.values import Node, nodes_of, start_position
from rokade.notation.patterns import byte_pattern
from rokade.objects.game import Game, games_in
from rokade.pipeline.job import Job, ReadOptions
from rokade.pipeline.run import Run
from rokade_cli.web import guards

# Not the whole tag section: the form finds its fields only in plainly written tags.
_PLAIN_TAGS = r'\s*(?:<pgn.TAG_START>[^\n]*"\]\s*?\n?)+'


class ReadGame(NamedTuple):
    """Places count bytes of UTF-8."""

    game: Game
    span: tuple[int, int]
    start: Snapshot | None
    nodes: list[Node]
    faults: list[tuple[Diagnostic, Picture]]
    head: int  # where the form writes: below the tags, or above the line of the first move
    is_tagged: bool
    printed_result: tuple[int, int] | None

    @property
    def main_line(self) -> list[Node]:
        return [node for node in self.nodes if node.kind == "move"]


def _read_game(batch: Batch, index: int, game: Game) -> ReadGame:
    text, nodes, (start, end) = batch.block.text, nodes_of(batch, index), batch.span(index)
    first = next((node.start for node in nodes if node.kind == "move"), start)
    tags = byte_pattern(_PLAIN_TAGS).match(text, start, end)
    head = tags.end() if tags else max(start, text.rfind(b"\n", 0, first) + 1)
    told = batch.transcripts.get(index)
    if told:
        result = told.printed_result and (told.printed_result.start, told.printed_result.end)
    else:
        last = byte_pattern(r"<pgn.RESULT>(?=\s*\Z)").search(text, start, end)
        result = last and last.span()
    position = start_position(batch, index)
    return ReadGame(game, (start, end), position, nodes, [], head, bool(tags), result or None)


def read_block(block: Block, messages: str = "en") -> list[ReadGame]:
    job = Job(ReadOptions(jobs=1, messages=messages), pictures=True)

    def work(batch: Batch, diagnostics: list[PlacedDiagnostic]) -> list[ReadGame]:
        if len(batch) > guards.MAX_GAMES:
            raise guards.RefusalError(413, "too-many", guards.MAX_GAMES)
        games = games_in(batch, diagnostics, job.options)
        read = [_read_game(batch, index, game) for index, game in enumerate(games)]
        for _, number, diagnostic, picture in diagnostics:
            assert picture
            read[number - 1].faults.append((diagnostic, picture))
        return read

    steps = Run(job, work).steps([block._replace(is_first=True, is_last=True)])
    return [read for step in steps for read in step.product or ()]


def read_text(text: str, messages: str = "en") -> list[ReadGame]:
    return read_block(block_of(text.encode() + b"\n"), messages)
