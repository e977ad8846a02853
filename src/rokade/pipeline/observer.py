"""Follows a run: keeps its totals, and passes on what a person should hear of."""

import warnings
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from typing import TypeVar

from rokade.diagnostics.diagnostic import PlacedDiagnostic
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.summary import Summary
from rokade.errors import ReadError
from rokade.pipeline.run import Step
from rokade.storage.sources import Source

T = TypeVar("T")


class InvalidGameError(ValueError):
    """Ends an export that was told to fail at an invalid game."""


class Observer:
    """By default a file that cannot be read raises its error. Commands report it and go on."""

    wants_pictures = False

    def __init__(self) -> None:
        self.summary = Summary()

    def has_seen_games(self) -> bool:
        """Without any, an existing output is left as it is."""
        return self.summary.games > 0

    def begin(self, total_bytes: int | None) -> None:
        """None if the size of the input is not known."""

    def advance(self, size: int) -> None:
        """`size` more bytes of the input are done."""

    def notify(self, diagnostics: Sequence[PlacedDiagnostic]) -> None:
        """Faults in games, unless they go into a report."""

    def no_games(self, source: str) -> None:
        warnings.warn(f"{source}: no games found", stacklevel=2)

    def no_workers(self, address: str) -> None:
        warnings.warn(Messages()("no-workers", address=address), stacklevel=2)

    def unreadable(self, problem: ReadError) -> None:
        raise problem

    def follow(
        self, sources: Sequence[Source], steps: Generator[Step[T], None, None], notify: bool = True
    ) -> Iterator[Step[T]]:
        sizes = [source.size() for source in sources]
        self.begin(None if None in sizes else sum(size or 0 for size in sizes))
        with closing(steps):
            for step in steps:
                self.summary.add(step.tally)
                if notify and step.diagnostics:
                    self.notify(step.diagnostics)
                yield step
                self.advance(step.progress)
                if step.problem and step.problem.cause == "no-games":
                    self.no_games(step.problem.source)
                elif step.problem:
                    self.summary.problems.append(step.problem)
                    self.unreadable(step.problem)
