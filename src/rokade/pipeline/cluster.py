"""Runs the pipeline as Dask tasks, over a file system that every worker sees."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from rokade.addresses import is_address
from rokade.game.block import Block
from rokade.game.boundaries import certain_boundary
from rokade.game.text import extent_of
from rokade.pipeline.job import Job
from rokade.pipeline.observer import Observer
from rokade.pipeline.run import Numbering, Step, all_blocks
from rokade.sources.blocks import file_encoding
from rokade.sources.paths import Source
from rokade.sources.streams import open_file

T = TypeVar("T")
RANGE_SIZE = 32 << 20
_WINDOW = 1 << 20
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


def _ranges(source: Source, job: Job) -> list[Source]:
    """A large plain file is cut at certain boundaries, where any reader would begin a game."""
    if not is_address(source.path):
        source = source._replace(path=os.path.abspath(source.path))
    size = source.size() or 0
    if not source.is_plain or size < 2 * RANGE_SIZE or job.options.encoding:
        return [source]
    cuts = [0]
    with suppress(OSError), open_file(source, seeks=True) as file:
        for place in range(RANGE_SIZE, 0 if file_encoding(file.read(4096)) else size, RANGE_SIZE):
            file.seek(place)
            window = file.read(min(_WINDOW, RANGE_SIZE))
            if boundary := certain_boundary(window, 0, len(window)):
                cuts.append(place + boundary)
    return [
        source._replace(start=start, end=end)
        for start, end in zip(cuts, [*cuts[1:], None], strict=True)
    ]


def _count(source: Source, job: Job) -> tuple[int, int]:
    """The games and the lines in a range, from which those after it are numbered."""
    scanner = job.intake.scanner()
    games = lines = 0
    for block in all_blocks([source], job):
        if isinstance(block, Block):
            batch = scanner.scan(block)
            games += len(batch)
            lines += extent_of(batch)[0]
    return games, lines


def _run_task(
    task: Task[T], source: Source, number: int, *earlier: tuple[int, int]
) -> list[Step[T]]:
    games, lines = _add(*earlier)
    return task(source, Numbering(games + 1, lines + 1), number)


def _add(*counts: tuple[int, int]) -> tuple[int, int]:
    return sum(games for games, _ in counts), sum(lines for _, lines in counts)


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

        pending: deque[Any] = deque()
        number = 0

        def next_steps() -> list[Step[T]]:
            has_told = False
            while True:
                if not has_told and not client.nthreads():
                    observer.no_workers(address)
                    has_told = True
                with suppress(TimeoutError):
                    steps: list[Step[T]] = pending[0].result(timeout=_PATIENCE)
                    pending.popleft()
                    return steps

        try:
            for source in sources:
                before: list[Any] = []
                for piece in _ranges(source, job):
                    pending.append(
                        client.submit(_run_task, task, piece, number, *before, pure=False)
                    )
                    number += 1
                    if piece.end is not None:
                        own = client.submit(_count, piece, job, pure=False)
                        before = [client.submit(_add, own, *before, pure=False)]
                    # Results wait on the workers until their turn, so keep few of them under way.
                    if number % 16 == 0:
                        ahead = max(16, 4 * sum(client.nthreads().values()))
                        while len(pending) > ahead:
                            yield from next_steps()
            while pending:
                yield from next_steps()
        except (KilledWorker, CancelledError) as error:
            raise ClusterError(f"the Dask cluster gave up on a task: {error}") from error
