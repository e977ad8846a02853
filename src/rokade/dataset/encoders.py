"""Encodes rows on other threads, and gives the results back in order."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

T = TypeVar("T")


class Encoders(Generic[T]):
    def __init__(self, threads: int) -> None:
        """Encoding is up to two thirds of the work. With one thread, the caller does it."""
        self._most = -(-2 * threads // 3) if threads > 1 else 0
        self._pool = ThreadPoolExecutor(self._most or 1)
        self._pending: deque[Future[T]] = deque()

    def add(self, task: Callable[[], T]) -> None:
        if self._most:
            self._pending.append(self._pool.submit(task))
        else:
            self._pending.append(Future())
            self._pending[-1].set_result(task())

    def results(self, to_the_end: bool = False) -> Iterator[T]:
        """Those that are ready, and as many more as it takes to make room."""
        pending = self._pending
        while pending and (to_the_end or len(pending) > self._most or pending[0].done()):
            yield pending.popleft().result()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
