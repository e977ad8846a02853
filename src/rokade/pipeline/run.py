"""Takes blocks through scanning, selection, replay and the caller's work, keeping their order."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from rokade.diagnostics.diagnostic import Notice
from rokade.diagnostics.notices import Explainer
from rokade.pipeline.crew import Crew
from rokade.pipeline.job import Job
from rokade.pipeline.turnstile import Turnstile
from rokade.reading.block import SMALL_BLOCK, Block
from rokade.reading.blocks import read_blocks
from rokade.reading.scanner import Batch
from rokade.reading.sources import ReadError, Source
from rokade.reading.text import extent_of
from rokade.replay.admission import Admission
from rokade.replay.replayer import Replayer
from rokade.replay.selector import Selector
from rokade.replay.tally import tally

T = TypeVar("T")
Work = Callable[[Batch, list[Notice]], T | None]
_MOST_IN_BUNDLE = 128
# These hold most of the new spellings. Threads would only take the GIL from each other there.
_BLOCKS_ALONE = 2


class Numbering(NamedTuple):
    """Of the next block."""

    game: int = 1
    line: int = 1
    column: int = 1


@dataclass
class Step(Generic[T]):
    """What came of one block, or a problem with a file."""

    tally: Sequence[tuple[str, str, int]] = ()
    notices: Sequence[Notice] = ()
    product: T | None = None
    progress: int = 0
    reached: tuple[int, int] = (0, 0)  # the file's place among the inputs, and the last game
    problem: ReadError | None = None


class _Tools(threading.local):
    def __init__(self, job: Job) -> None:
        reading = job.reading
        self.batch = Batch()
        self.replayer = Replayer(
            None if reading.language == "auto" else reading.language,
            reading.allow_null_moves,
            reading.strict,
            reading.ignored,
            job.describe,
            job.selection.position_key(),
        )
        self.explainer = Explainer(job.say, job.pictures)


def blocks_of(source: Source, job: Job) -> Iterator[Block]:
    if source.suffix == ".parquet" and job.tables:
        from rokade.dataset.way_back import table_blocks

        blocks = table_blocks(source)
    else:
        blocks = read_blocks(source, job.reading.encoding, job.block_size)
    return (block._replace(ordinal=source.ordinal) for block in blocks)


def all_blocks(sources: Iterable[Source], job: Job) -> Iterator[Block | ReadError]:
    for source in sources:
        try:
            yield from blocks_of(source, job)
        except ReadError as error:
            yield error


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
    """

    def __init__(
        self,
        job: Job,
        work: Work[T],
        numbering: Numbering | None = None,
        collect: Callable[[], T] | None = None,
    ) -> None:
        self._job = job
        self._work = work
        self._collect = collect
        self._numbering = numbering or Numbering()
        self._tools = _Tools(job)
        self._selector = Selector(job.selection, job.skip_invalid)
        self._admission = Admission(job.selection)
        self._after_scan = Turnstile()
        self._after_replay = Turnstile()

    def steps(self, blocks: Iterable[Block | ReadError]) -> Generator[Step[T], None, None]:
        crew: Crew[Step[T]] = Crew(self._job.reading.threads)
        ticket = 0
        try:
            for bundle in _bundles(blocks):
                if isinstance(bundle, ReadError):
                    # Whether the limit comes before this problem must not depend on the threads.
                    yield from crew.results(to_the_end=True)
                    if not self._has_enough():
                        yield Step(problem=bundle)
                else:
                    at_once = bundle[0].size < SMALL_BLOCK or ticket < _BLOCKS_ALONE
                    crew.add(partial(self._process, bundle, ticket), at_once)
                    ticket += len(bundle)
                    yield from crew.results()
                if self._has_enough():
                    break
            yield from crew.results(to_the_end=True)
        finally:
            self._give_up_after(-1)
            crew.close()

    def _has_enough(self) -> bool:
        return bool(self._admission.is_full() and not self._admission.last_is_cut_short)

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
        batch = tools.batch
        batch.scan(block)
        lines, columns = extent_of(batch)

        self._after_scan.wait_for(ticket)
        game, line, column = Numbering() if block.is_first else self._numbering
        self._numbering = Numbering(
            game + len(batch), line + lines, (1 if lines else column) + columns
        )
        self._after_scan.let_next()

        batch.number_from(game, line, column)
        self._selector.before_replay(batch, block.ordinal)
        tools.replayer.run(batch)
        self._selector.after_replay(batch)

        self._after_replay.wait_for(ticket)
        is_past_limit = self._admission.is_full()
        is_wanted = self._admission.admit(batch)
        self._after_replay.let_next()

        notices = tools.explainer.notices(batch) if self._job.explain else []
        last_game = game + len(batch) - 1
        is_empty = block.is_last and not last_game
        return Step(
            tally(batch),
            notices,
            self._work(batch, notices) if is_wanted else None,
            block.progress,
            (block.ordinal, last_game),
            ReadError(block.source, "no-games") if is_empty and not is_past_limit else None,
        )
