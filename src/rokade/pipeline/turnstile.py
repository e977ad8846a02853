"""Lets threads through a short stretch of code in the order of their blocks."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError


class Turnstile:
    def __init__(self) -> None:
        self._next = 0
        self._last = sys.maxsize
        self._left: dict[int, Callable[[], None] | None] = {}
        self._waiting = 0  # mostly none, and many small files would notice the cost of waking them
        self._lock = threading.Lock()
        self._changed = threading.Condition(self._lock)

    def wait_for(self, ticket: int) -> None:
        if self._next != ticket:
            with self._lock:
                self._waiting += 1
                self._changed.wait_for(lambda: self._next == ticket or ticket > self._last)
                self._waiting -= 1
        if self._next != ticket:
            raise CancelledError

    def let_next(self) -> None:
        self.leave(self._next)

    def leave(self, ticket: int, errand: Callable[[], None] | None = None) -> None:
        """For a thread that need not wait: its errand is done when its turn comes."""
        with self._lock:
            self._left[ticket] = errand
            while self._next in self._left:
                if errand := self._left.pop(self._next):
                    errand()
                self._next += 1
            if self._waiting:
                self._changed.notify_all()

    def give_up_after(self, ticket: int) -> None:
        """A block has failed, so nothing after it will get its turn."""
        with self._lock:
            self._last = min(self._last, ticket)
            self._changed.notify_all()
