"""Takes blocks through scanning, selection, replay and the caller's work, keeping their order."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.explainer import Explainer
from rokade.errors import ReadError
from rokade.formats.inputs import read_blocks
from rokade.game.model.batch import Batch
from rokade.game.model.block import NOWHERE, SMALL_BLOCK, Block, Reached
from rokade.game.model.text import extent_of
from rokade.game.openings import OpeningBook
from rokade.pipeline.job import Job
from rokade.pipeline.tally import tally
from rokade.pipeline.turnstile import Turnstile
from rokade.pipeline.workers import Workers
from rokade.selection.selector import Selector
from rokade.selection.unique import UniqueAndLimit
from rokade.storage.sources import Source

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
        self.scanner = job.input_options.scanner()
        self.replayer = job.options.replayer(job.describe, job.selection.position_key())
        self.explainer = Explainer(job.say, job.pictures)


def all_blocks(sources: Iterable[Source], job: Job) -> Iterator[Block | ReadError]:
    return read_blocks(sources, job.input_options)


def games_up_to(done: Reached, batch: Batch) -> int:
    if batch.block.origin != done.origin:
        return len(batch) if batch.block.origin < done.origin else 0
    return max(0, min(done.game - batch.first_game + 1, len(batch)))


def _bundles(blocks: Iterable[Block | ReadError]) -> Iterator[list[Block] | ReadError]:
    """Small blocks go together, so that many small files share the fixed costs of a task."""
    small: list[Block] = []
    for block in blocks:
        is_small = isinstance(block, Block) and block.size < SMALL_BLOCK
        if small and (not is_small or len(small) == _MOST_IN_BUNDLE):
            yield small
            small = []
        if isinstance(block, ReadError):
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
        self._tools = _Tools(job)
        self._selector = Selector(job.selection, job.skip_invalid)
        self._book = OpeningBook(job.openings) if job.openings else None
        self._unique_and_limit = UniqueAndLimit(job.selection)
        self._after_scan = Turnstile()
        self._after_replay = Turnstile()

    def steps(self, blocks: Iterable[Block | ReadError]) -> Generator[Step[T], None, None]:
        workers: Workers[Step[T]] = Workers(self._job.options.threads)
        ticket = 0
        try:
            for bundle in _bundles(blocks):
                if isinstance(bundle, ReadError):
                    # Whether the limit comes before this problem must not depend on the threads.
                    yield from workers.results(to_the_end=True)
                    if not self._has_enough():
                        yield Step(problem=bundle)
                else:
                    at_once = bundle[0].size < SMALL_BLOCK or ticket < _BLOCKS_ALONE
                    workers.add(partial(self._process, bundle, ticket), at_once)
                    ticket += len(bundle)
                    yield from workers.results()
                if self._has_enough():
                    break
            yield from workers.results(to_the_end=True)
        finally:
            self._give_up_after(-1)
            workers.close()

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

    def _replay(self, block: Block, ticket: int) -> Step[T]:
        tools = self._tools
        batch = tools.scanner.scan(block)
        lines, columns = extent_of(batch)

        self._after_scan.wait_for(ticket)
        game, line, column = _FROM_THE_START if block.is_first else self._numbering
        self._numbering = Numbering(
            game + len(batch), line + lines, (1 if lines else column) + columns
        )
        self._after_scan.let_next()

        reached = Reached(block.origin, game + len(batch) - 1)
        batch.number_from(game, line, column)
        self._selector.before_replay(batch)
        if block.origin <= self._done.origin:
            batch.pass_over(games_up_to(self._done, batch))
        tools.replayer.run(batch)
        if self._book:
            self._book.name_games(batch)
        self._selector.after_replay(batch)

        self._after_replay.wait_for(ticket)
        is_past_limit = self._unique_and_limit.is_full()
        is_wanted = self._unique_and_limit.admit(batch)
        self._after_replay.let_next()

        diagnostics = tools.explainer.diagnostics(batch) if self._job.explain else []
        is_empty = block.is_last and not reached.game
        return Step(
            tally(batch),
            diagnostics,
            self._work(batch, diagnostics) if is_wanted else None,
            block.progress,
            reached,
            ReadError(block.source, "no-games") if is_empty and not is_past_limit else None,
        )
