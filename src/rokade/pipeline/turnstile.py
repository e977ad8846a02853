"""Lets threads through a short stretch of code in the order of their blocks."""

import sys
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError


class Turnstile:
    def __init__(self) -> None:
        self._next = 0
        self._last = sys.maxsize
        self._left: dict[int, Callable[[], None]] = {}
        self._changed = threading.Condition(threading.Lock())

    def wait_for(self, ticket: int) -> None:
        if self._next != ticket:
            with self._changed:
                self._changed.wait_for(lambda: self._next == ticket or ticket > self._last)
        if self._next != ticket:
            raise CancelledError

    def let_next(self) -> None:
        self.leave(self._next, lambda: None)

    def leave(self, ticket: int, errand: Callable[[], None]) -> None:
        """For a thread that need not wait: its errand is done when its turn comes."""
        with self._changed:
            self._left[ticket] = errand
            while self._next in self._left:
                self._left.pop(self._next)()
                self._next += 1
            self._changed.notify_all()

    def give_up_after(self, ticket: int) -> None:
        """A block has failed, so nothing after it will get its turn."""
        with self._changed:
            self._last = min(self._last, ticket)
            self._changed.notify_all()
