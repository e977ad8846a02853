"""What every command shows on standard error, and the status that it ends with."""

import errno
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

import click

from rokade.api import (
    InvalidGameError,
    Messages,
    Observer,
    PlacedDiagnostic,
    ReadError,
    WriteError,
    as_text,
    printable,
    wants_color,
)

SOME_INVALID = 1
TROUBLE = 2
CLOSED_PIPE = 141  # as a shell reports SIGPIPE


class Console(Observer):
    def __init__(self, say: Messages, quiet: bool) -> None:
        super().__init__()
        self.wants_pictures = sys.stderr.isatty()
        self._say = say
        self._quiet = quiet
        self._shows_progress = sys.stderr.isatty() and not quiet
        self._total: int | None = None
        self._done = 0
        self._began = time.monotonic()
        self._bar: Any = None
        self._warnings_told = 0

    def begin(self, total_bytes: int | None) -> None:
        self._total = total_bytes

    def advance(self, size: int) -> None:
        self._done += size
        if self._bar is not None:
            self._bar.update(size)
        elif self._shows_progress and time.monotonic() - self._began > 0.2:
            from tqdm import tqdm

            self._bar = tqdm(
                total=self._total, initial=self._done, unit="B", unit_scale=True, leave=False
            )

    def clear_bar(self) -> None:
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def tell(self, line: str) -> None:
        self.clear_bar()
        click.echo(printable(line), err=True)

    def notify(self, diagnostics: Sequence[PlacedDiagnostic]) -> None:
        errors = [placed for placed in diagnostics if placed.diagnostic.severity == "error"]
        self._warnings_told += len(diagnostics) - len(errors)
        self.clear_bar()
        text = as_text(errors if self._quiet else diagnostics, self._say, wants_color())
        click.echo(text, err=True, nl=False)

    def no_games(self, problem: ReadError) -> None:
        severity = "warning" if problem.cause == "no-games" else "error"
        if severity == "error" or not self._quiet:
            message = self._say(problem.cause, words=problem.detail)
            self.tell(f"{problem.source}: {severity}: {message}")

    def remark(self, line: str) -> None:
        self._warnings_told += 1
        if not self._quiet:
            self.tell(f"warning[conflict]: {line}")

    def no_workers(self, address: str) -> None:
        self.tell(self._say("no-workers", address=address))

    def unreadable(self, problem: ReadError) -> None:
        detail = f" ({problem.detail})" if problem.detail else ""
        self.tell(f"{problem.source}: error: {self._say(problem.cause)}{detail}")

    def output(self, path: str | None) -> Any:
        """Standard output, unless a file is named."""
        return path if path and path != "-" else _StandardOutput(self)

    def sum_up(self, accounting: bool = False, details: bool = False) -> None:
        self.close()
        for name in self.summary.left_as_it_was:
            self.tell(f"{name}: {self._say('left-as-it-was')}")
        if not self._quiet and (self.summary.games or not self.summary.problems):
            untold = 0 if details else self.summary.warnings.total() - self._warnings_told
            self.tell(self.summary.headline(self._say, accounting, untold))
            for line in self.summary.details(self._say) if details else ():
                self.tell(line)


class _StandardOutput:
    """Takes the progress bar off the screen before it writes there."""

    name = "standard output"

    def __init__(self, console: Console) -> None:
        if sys.stdout is None:
            raise WriteError(errno.EBADF, "it is closed", self.name)
        self._console = console
        self.fileno = sys.stdout.fileno
        self.flush = sys.stdout.buffer.flush
        self.isatty = sys.stdout.isatty

    def write(self, text: bytes) -> None:
        if self.isatty():
            self._console.clear_bar()
        sys.stdout.buffer.write(text)


@contextmanager
def console_for(options: dict[str, Any]) -> Iterator[Console]:
    """Takes `quiet` out of `options`, turns errors into one line, and exits."""
    say = Messages(options["messages"])
    console = Console(say, options.pop("quiet"))
    try:
        with closing(console):
            yield console
    except InvalidGameError:
        console.tell(say("stopped"))
        sys.exit(SOME_INVALID)
    except BrokenPipeError:
        sys.exit(CLOSED_PIPE)
    except WriteError as error:
        console.tell(f"{error.filename}: error: {say('cannot-write')} ({error.strerror})")
        sys.exit(TROUBLE)
    except ReadError as error:
        console.unreadable(error)
        sys.exit(TROUBLE)
    except (ValueError, OSError) as error:
        console.tell(f"error: {error}")
        sys.exit(TROUBLE)
    summary = console.summary
    sys.exit(
        TROUBLE
        if summary.problems
        else SOME_INVALID
        if summary.invalid or summary.without_games
        else 0
    )
