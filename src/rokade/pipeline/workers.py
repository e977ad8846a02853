"""Shares out tasks among threads, and gives their results back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Generic, TypeVar

T = TypeVar("T")
Task = Callable[[], list[T]]


class Workers(Generic[T]):
    """The caller counts as one of the threads: it works instead of waiting for the others.

    That way no thread sleeps between two tasks, and waking one is what costs most.
    """

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads - 1) if threads > 1 else None
        self._backlog = 3 * threads
        self._pending: deque[tuple[Future[list[T]], Task[T]]] = deque()

    def add(self, task: Task[T], at_once: bool) -> None:
        """Tasks begin in order. `at_once` has the caller do this one, unless others are waiting."""
        if self._pool is None or (at_once and not self._pending):
            self._pending.append((_run(task), task))
        else:
            self._pending.append((self._pool.submit(task), task))

    def results(self, to_the_end: bool = False) -> Iterator[T]:
        """Those that are ready, and as many more as it takes to make room."""
        pending = self._pending
        while pending:
            if not pending[0][0].done():
                if len(pending) < self._backlog and not to_the_end:
                    return
                if self._take_over():
                    continue
            yield from pending.popleft()[0].result()

    def _take_over(self) -> bool:
        for place, (future, task) in enumerate(self._pending):
            if future.cancel():
                self._pending[place] = _run(task), task
                return True
        return False

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(cancel_futures=True)


def in_order(tasks: Iterable[Task[T]], threads: int) -> Iterator[T]:
    """Unlike `Executor.map`, it begins only a few tasks ahead."""
    with closing(Workers[T](threads)) as workers:
        for task in tasks:
            workers.add(task, at_once=False)
            yield from workers.results()
        yield from workers.results(to_the_end=True)


def _run(task: Task[T]) -> Future[list[T]]:
    future: Future[list[T]] = Future()
    try:
        future.set_result(task())
    except Exception as error:  # an earlier task's error goes first
        future.set_exception(error)
    return future
