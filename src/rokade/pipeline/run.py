"""Takes blocks through scanning, selection, replay and the caller's work, keeping their order."""

import re
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import chain, count
from typing import Generic, NamedTuple, TypeVar

from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.explainer import Explainer
from rokade.errors import ReadError
from rokade.formats.inputs import PassedOver, Reading, read_blocks
from rokade.formats.plain_text import BlockReader
from rokade.game.model.batch import Batch
from rokade.game.model.block import NOWHERE, SMALL_BLOCK, Block, Origin, Reached
from rokade.game.model.text import extent_of
from rokade.game.openings import OpeningBook
from rokade.pipeline.job import Job, column_tests_of
from rokade.pipeline.tally import tally
from rokade.pipeline.turnstile import Turnstile
from rokade.selection.selection import choices
from rokade.selection.selector import Selector
from rokade.selection.unique import UniqueAndLimit
from rokade.storage.sources import Source
from rokade.workers import Workers, sharing

T = TypeVar("T")
Work = Callable[[Batch, list[PlacedDiagnostic]], T | None]
_MOST_IN_BUNDLE = 128
# These hold most of the new spellings. Threads would only take the GIL from each other there.
_BLOCKS_ALONE = 2


class Numbering(NamedTuple):
    """Of the next block."""

    game: int = 1
    line: int = 1
    column: int = 1


_FROM_THE_START = Numbering()


@dataclass
class Step(Generic[T]):
    """What came of one block, or a problem with a file."""

    tally: Sequence[tuple[str, str, int]] = ()
    diagnostics: Sequence[PlacedDiagnostic] = ()
    product: T | None = None
    progress: int = 0
    reached: Reached = NOWHERE
    problem: ReadError | None = None


class _Tools(threading.local):
    def __init__(self, job: Job) -> None:
        self.game_reader = job.input_options.game_reader()
        self.replayer = job.options.replayer(job.describe, job.target)
        self.explainer = Explainer(job.say, job.pictures)
        self.selector = Selector(job.selection, job.skip_invalid, job.input_options.language)
        self.skims = False  # it pays if a quarter of the games are unwanted, as in the last block


def all_blocks(sources: Iterable[Source], job: Job) -> Iterator[Reading]:
    options = job.input_options._replace(
        column_tests=column_tests_of(job.selection),
        needs_notes=bool({"comments", "variations"} & {*choices(job.selection.has)}),
    )
    return read_blocks(sources, options)


def text_blocks(text: str, job: Job) -> Iterator[Block]:
    data, step = text.encode(errors="replace"), job.block_size
    chunks = (data[place : place + step] for place in range(0, len(data), step))
    return BlockReader(chunks, "<text>", job.input_options._replace(encoding="utf-8")).blocks()


def games_up_to(done: Reached, batch: Batch) -> int:
    if batch.block.origin != done.origin:
        return len(batch) if batch.block.origin < done.origin else 0
    return max(0, min(done.game - batch.first_game + 1, len(batch)))


def _bundles(blocks: Iterable[Reading]) -> Iterator[list[Block] | ReadError | PassedOver]:
    """Small blocks go together, so that many small files share the fixed costs of a task."""
    small: list[Block] = []
    for block in blocks:
        is_small = isinstance(block, Block) and block.size < SMALL_BLOCK
        if small and (not is_small or len(small) == _MOST_IN_BUNDLE):
            yield small
            small = []
        if not isinstance(block, Block):
            yield block
        elif is_small:
            small.append(block)
        else:
            yield [block]
    if small:
        yield small


class Run(Generic[T]):
    """`work` is called on a worker's thread, and must not keep the batch.

    It may save up its product for `collect`, which that thread calls after one or more blocks.
    Games up to `done` are only numbered.
    """

    def __init__(
        self,
        job: Job,
        work: Work[T],
        numbering: Numbering | None = None,
        collect: Callable[[], T] | None = None,
        done: Reached = NOWHERE,
    ) -> None:
        self._done = done
        self._job = job
        self._work = work
        self._collect = collect
        self._numbering = numbering or _FROM_THE_START
        self._first_words = ""  # of a file that has had no game so far
        self._tools = _Tools(job)
        self._book = OpeningBook(job.openings) if job.openings else None
        self._unique_and_limit = UniqueAndLimit(job.selection)
        self._after_scan = Turnstile()
        self._after_replay = Turnstile()

    def steps(self, blocks: Iterable[Reading]) -> Generator[Step[T], None, None]:
        workers: Workers[list[Step[T]]] = sharing(self._job.options.threads)
        ticket = 0
        try:
            for bundle in _bundles(blocks):
                if not isinstance(bundle, list):
                    # Whether the limit comes before this problem must not depend on the threads.
                    yield from chain.from_iterable(workers.results(to_the_end=True))
                    if not self._has_enough():
                        yield self._without_games(bundle)
                else:
                    at_once = bundle[0].size < SMALL_BLOCK or ticket < _BLOCKS_ALONE
                    workers.add(partial(self._process, bundle, ticket), at_once)
                    ticket += len(bundle)
                    yield from chain.from_iterable(workers.results())
                if self._has_enough():
                    break
            yield from chain.from_iterable(workers.results(to_the_end=True))
        finally:
            self._give_up_after(-1)
            workers.close()

    def _without_games(self, reading: ReadError | PassedOver) -> Step[T]:
        if isinstance(reading, ReadError):
            return Step(
                [("without_games", "", reading.cause == "no-game-in-archive")], problem=reading
            )
        is_new = not self._was_counted(reading.origin)
        return Step([("passed_over", reading.reason, reading.files)] * is_new)

    def _tally_of_left_out(self, block: Block, reached: Reached) -> list[tuple[str, str, int]]:
        done = self._done.game if block.origin == self._done.origin else 0
        games = min(block.left_out, reached.game - done) * (reached > self._done)
        return [("games", "", games), ("filtered", "", games)]

    def _was_counted(self, origin: Origin) -> bool:
        return self._done != NOWHERE and origin <= self._done.origin

    def _has_enough(self) -> bool:
        return bool(
            self._unique_and_limit.is_full() and not self._unique_and_limit.last_is_cut_short
        )

    def _give_up_after(self, ticket: int) -> None:
        self._after_scan.give_up_after(ticket)
        self._after_replay.give_up_after(ticket)

    def _process(self, bundle: list[Block], first_ticket: int) -> list[Step[T]]:
        try:
            steps = [self._replay(*pair) for pair in zip(bundle, count(first_ticket))]
            if self._collect:
                steps[-1].product = self._collect()
        except BaseException:
            self._give_up_after(first_ticket)
            raise
        return steps

    def _admit(self, batch: Batch, ticket: int) -> tuple[bool, bool]:
        """Returns whether the limit was reached before this batch, and whether it is wanted."""
        if self._unique_and_limit.is_indifferent_to(batch):
            self._after_replay.leave(ticket, self._unique_and_limit.pass_by)
            return False, True
        self._after_replay.wait_for(ticket)
        answers = self._unique_and_limit.is_full(), self._unique_and_limit.admit(batch)
        self._after_replay.let_next()
        return answers

    def _replay(self, block: Block, ticket: int) -> Step[T]:
        tools = self._tools
        batch = tools.game_reader.read(block, skims=tools.skims)
        lines, columns = extent_of(batch)

        self._after_scan.wait_for(ticket)
        game, line, column = _FROM_THE_START if block.is_first else self._numbering
        game += block.left_out
        self._numbering = Numbering(
            game + len(batch), line + lines, (1 if lines else column) + columns
        )
        if game + len(batch) == 1:
            self._first_words = (not block.is_first and self._first_words) or _first_words(block)
        first_words = self._first_words
        self._after_scan.let_next()

        reached = Reached(block.origin, game + len(batch) - 1)
        batch.number_from(game, line, column)
        tools.selector.before_replay(batch)
        if block.origin <= self._done.origin:
            batch.pass_over(games_up_to(self._done, batch))
        tools.skims = 4 * tools.game_reader.read_moves() < 3 * len(batch)
        tools.replayer.run(batch)
        if self._book:
            self._book.name_games(batch)
        tools.selector.after_replay(batch)

        is_past_limit, is_wanted = self._admit(batch, ticket)
        diagnostics = tools.explainer.diagnostics(batch) if self._job.explain else []
        product = self._work(batch, diagnostics) if is_wanted else None
        step = Step(tally(batch), diagnostics, product, block.progress, reached)
        if block.left_out and not is_past_limit:
            step.tally = self._tally_of_left_out(block, reached)
        if block.unread and not self._was_counted(block.origin):
            step.tally = [*step.tally, *(("passed_over", kind, 1) for kind in block.unread)]
        if block.is_last and not (reached.game or is_past_limit or self._was_counted(block.origin)):
            _note_lack_of_games(step, block, first_words)
        return step


def _first_words(block: Block) -> str:
    found = re.search(rb"(?!\xef\xbb\xbf)[!-~\xc0-\xff][^\r\n]{0,200}", block.text[: block.size])
    return " ".join(found[0].decode(errors="ignore").split())[:60] if found else ""


def _note_lack_of_games(step: Step[T], block: Block, first_words: str) -> None:
    if not block.is_sought:
        step.tally = [*step.tally, ("passed_over", "no-game", 1)]
    elif first_words or block.is_text_table:
        step.tally = [*step.tally, ("without_games", "", 1)]
        cause = "no-game-in-text" if first_words else "no-game-in-table"
        step.problem = ReadError(block.source, cause, first_words)
    else:
        step.problem = ReadError(block.source, "no-games")
