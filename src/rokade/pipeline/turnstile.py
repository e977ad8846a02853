"""Lets threads through a short stretch of code in the order of their blocks."""

import sys
import threading
from concurrent.futures import CancelledError


class Turnstile:
    def __init__(self) -> None:
        self._next = 0
        self._last = sys.maxsize
        self._waiting = 0
        self._changed = threading.Condition(threading.Lock())

    def wait_for(self, ticket: int) -> None:
        if self._next != ticket:
            with self._changed:
                self._waiting += 1
                self._changed.wait_for(lambda: self._next == ticket or ticket > self._last)
                self._waiting -= 1
        if self._next != ticket:
            raise CancelledError

    def let_next(self) -> None:
        self._next += 1
        # A thread that comes later sees the new number, since it counts itself before it looks.
        if self._waiting:
            with self._changed:
                self._changed.notify_all()

    def give_up_after(self, ticket: int) -> None:
        """A block has failed, so nothing after it will get its turn."""
        with self._changed:
            self._last = min(self._last, ticket)
            self._changed.notify_all()
