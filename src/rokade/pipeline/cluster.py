"""Runs the pipeline as Dask tasks, over a file system that every worker sees."""

from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from rokade.errors import ReadError
from rokade.game.model.block import Block
from rokade.game.model.text import extent_of
from rokade.pipeline.job import Job
from rokade.pipeline.observer import Observer
from rokade.pipeline.ranges import ranges_of
from rokade.pipeline.run import Numbering, Step, all_blocks
from rokade.storage.sources import Source
from rokade.workers import Workers

T = TypeVar("T")
RANGE_SIZE = 32 << 20
_PATIENCE = 5  # seconds, before the client looks again whether there are workers

# A task: the steps for one source, given its numbering and the task's own number.
Task = Callable[[Source, Numbering, int], list[Step[T]]]


class ClusterError(OSError):
    pass


def refuse_on_cluster(job: Job, sources: Iterable[Source], **others: object) -> None:
    """These need one process to see all games in order."""
    given = {
        "unique": job.selection.unique,
        "unique_by": job.selection.unique_by,
        "limit": job.selection.limit is not None,
        **others,
    }
    for name, value in given.items():
        if value:
            raise ValueError(f"--{name.replace('_', '-')} cannot be used with --scheduler")
    if any(source.is_stream for source in sources):
        raise ValueError("standard input (-) and open files cannot be used with --scheduler")


class _Extent(NamedTuple):
    games: int = 0
    lines: int = 0
    size: int = 0
    problem: ReadError | None = None  # the games after it cannot be numbered


def _count(source: Source, job: Job) -> _Extent:
    """Of a range, from which those after it are numbered."""
    game_reader, extent = job.input_options.game_reader(), _Extent()
    # Its true offset is not known yet, only whether it is the first.
    for block in all_blocks([source._replace(offset=source.start)], job):
        if isinstance(block, Block):
            batch = game_reader.read(block, skims=True)
            extent = _add(
                extent,
                _Extent(
                    len(batch) + block.left_out,
                    extent_of(batch)[0],
                    block.encoding.size_of(block.text, 0, block.size),
                ),
            )
        elif isinstance(block, ReadError):
            return _Extent(problem=block)
    return extent


def _run_task(task: Task[T], source: Source, number: int, *earlier: _Extent) -> list[Step[T]]:
    games, lines, size, problem = _add(*earlier)
    if problem:
        return [Step(problem=problem)]
    return task(source._replace(offset=size), Numbering(games + 1, lines + 1), number)


def _add(*extents: _Extent) -> _Extent:
    games, lines, size = (sum(extent[place] for extent in extents) for place in range(3))  # type: ignore[misc]
    return _Extent(
        games, lines, size, next((extent.problem for extent in extents if extent.problem), None)
    )


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise ValueError("--scheduler needs Dask: install Rokade with the extra [dask]") from None
    try:
        return Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except OSError as error:
        raise ClusterError(f"no Dask scheduler answers at {address}") from error


def cluster_steps(
    address: str, sources: Sequence[Source], job: Job, task: Task[T], observer: Observer
) -> Generator[Step[T], None, None]:
    """Steps come in input order. A task runs again if its worker dies, so must be repeatable."""
    with _connect(address) as client:
        from concurrent.futures import CancelledError

        from distributed import KilledWorker

        def steps_of(future: Any) -> list[Step[T]]:
            has_told = False
            while True:
                if not has_told and not client.nthreads():
                    observer.no_workers(address)
                    has_told = True
                with suppress(TimeoutError):
                    steps: list[Step[T]] = future.result(timeout=_PATIENCE)
                    return steps

        # The cluster does the work. What is left to do here is to fetch each result in its turn.
        fetches = Workers[list[Step[T]]](threads=0, backlog=0)
        number = 0
        try:
            for source in sources:
                if source.download:  # a host is asked for one thing at a time, by all workers
                    source.download.hang_up()
                    yield from chain.from_iterable(fetches.results(to_the_end=True))
                before: list[Any] = []
                pieces = ranges_of(source, RANGE_SIZE, job.options.encoding)
                for piece in pieces:
                    future = client.submit(_run_task, task, piece, number, *before, pure=False)
                    fetches.add(partial(steps_of, future))
                    number += 1
                    if piece is not pieces[-1]:
                        extent = client.submit(_count, piece, job, pure=False)
                        before = [client.submit(_add, extent, *before, pure=False)]
                    # Results wait on the workers until their turn, so keep few of them under way.
                    if number % 16 == 0:
                        fetches.backlog = max(16, 4 * sum(client.nthreads().values()))
                        yield from chain.from_iterable(fetches.results())
            yield from chain.from_iterable(fetches.results(to_the_end=True))
        except (KilledWorker, CancelledError) as error:
            raise ClusterError(f"the Dask cluster gave up on a task: {error}") from error
