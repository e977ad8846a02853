"""Follows a run: keeps its totals, and passes on what a person should hear of."""

import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from typing import TypeVar

from rokade.diagnostics.diagnostic import PlacedDiagnostic, bears_on_output
from rokade.diagnostics.messages import Messages
from rokade.diagnostics.summary import Summary
from rokade.errors import ReadError
from rokade.formats.discovery import Sources
from rokade.pipeline.run import Step
from rokade.storage.output_files import Output, output_name

T = TypeVar("T")


class InvalidGameError(ValueError):
    """Ends an export that was told to fail at an invalid game."""


class Observer:
    """By default a file that cannot be read raises its error. Commands report it and go on."""

    wants_pictures = False

    def __init__(self) -> None:
        self.summary = Summary()

    def may_replace(self, output: Output, holds_games: bool = True) -> Callable[[], bool]:
        """An existing file stays as it is if an input has failed, or if no game was found."""

        def answer() -> bool:
            if not self.summary.problems and (self.summary.games or not holds_games):
                return True
            self.summary.left_as_it_was.append(output_name(output))
            if holds_games:
                self.summary.add(
                    [("withheld", "", self.summary.written), ("written", "", -self.summary.written)]
                )
            return False

        return answer

    def begin(self, total_bytes: int | None) -> None:
        """None if the size of the input is not known."""

    def advance(self, size: int) -> None:
        """`size` more bytes of the input are done."""

    def notify(self, diagnostics: Sequence[PlacedDiagnostic]) -> None:
        """Errors, and the warnings that bear on what is written, unless they go into a report."""

    def no_games(self, problem: ReadError) -> None:
        """For an input that should hold games. Unless it is empty, `problem` says what it holds."""
        warnings.warn(f"{problem.source}: no games found", stacklevel=2)

    def remark(self, line: str) -> None:
        """For what is about no one place in a file, such as two copies that disagree."""
        warnings.warn(line, stacklevel=2)

    def no_workers(self, address: str) -> None:
        warnings.warn(Messages()("no-workers", address=address), stacklevel=2)

    def unreadable(self, problem: ReadError) -> None:
        raise problem

    def follow(
        self, sources: Sources, steps: Generator[Step[T], None, None], notify: bool = True
    ) -> Iterator[Step[T]]:
        sizes = [source.size() for source in sources]
        self.begin(None if None in sizes else sum(size or 0 for size in sizes))
        with closing(steps):
            for step in steps:
                self.summary.add(step.tally)
                if notify and (told := [*filter(bears_on_output, step.diagnostics)]):
                    self.notify(told)
                yield step
                self.advance(step.progress)
                if step.problem:
                    self._note(step.problem)
        self.summary.passed_over += sources.passed_over
        for folder in sources.empty_folders:
            self.no_games(ReadError(folder, "no-games"))

    def _note(self, problem: ReadError) -> None:
        if problem.is_lack_of_games:
            self.no_games(problem)
        # Each task of a cluster after the one that failed says so again.
        elif str(problem) not in map(str, self.summary.problems[-1:]):
            self.summary.problems.append(problem)
            self.unreadable(problem)
