"""Shares out tasks among threads, and gives their results back in order."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

T = TypeVar("T")
Task = Callable[[], T]


class Workers(Generic[T]):
    """An error is raised in its task's turn. No more than `backlog` tasks stay under way.

    A caller that `helps` works instead of waiting. That way no thread sleeps between two tasks,
    and waking one is what costs most. Without `threads`, it does each task when the result is due.
    """

    def __init__(self, threads: int, backlog: int, helps: bool = False) -> None:
        self.backlog = backlog
        self._pool = ThreadPoolExecutor(threads) if threads else None
        self._helps = helps or not threads
        self._pending: deque[tuple[Future[T], Task[T]]] = deque()

    def add(self, task: Task[T], at_once: bool = False) -> None:
        """Tasks begin in order. `at_once` has the caller do this one, unless others are waiting."""
        if at_once and not self._pending:
            future = _run(task)
        else:
            future = self._pool.submit(task) if self._pool else Future()
        self._pending.append((future, task))

    def results(self, to_the_end: bool = False) -> Iterator[T]:
        """Those that are ready, and as many more as it takes to make room."""
        pending = self._pending
        while pending and (to_the_end or len(pending) > self.backlog or pending[0][0].done()):
            yield self._next_result()

    def map(self, tasks: Iterable[Task[T]]) -> Iterator[T]:
        """Keeps the backlog full, so the threads go on while the caller uses a result."""
        for task in tasks:
            self.add(task)
            if len(self._pending) > self.backlog:
                yield self._next_result()
        yield from self.results(to_the_end=True)

    def _next_result(self) -> T:
        while self._helps and not self._pending[0][0].done() and self._take_over():
            pass
        return self._pending.popleft()[0].result()

    def _take_over(self) -> bool:
        for place, (future, task) in enumerate(self._pending):
            if future.cancel():
                self._pending[place] = _run(task), task
                return True
        return False

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def sharing(threads: int) -> Workers[T]:
    """The caller counts as one of the `threads`."""
    return Workers(threads - 1, 3 * threads - 1 if threads > 1 else 0, helps=True)


def _run(task: Task[T]) -> Future[T]:
    future: Future[T] = Future()
    try:
        future.set_result(task())
    except Exception as error:  # an earlier task's error goes first
        future.set_exception(error)
    return future
