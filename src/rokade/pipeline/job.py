"""What a run is asked to do."""

import codecs
import os
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from rokade.diagnostics.messages import Messages
from rokade.formats.options import BLOCK_SIZE, InputOptions
from rokade.game.model.findings import WARNING_CODES
from rokade.game.openings import Openings
from rokade.notation.languages import NOTATION_LETTERS, language_coded
from rokade.replay.replayer import Replayer
from rokade.selection.selection import Selection
from rokade.selection.tag_tests import Condition


@dataclass(frozen=True)
class ReadOptions:
    """How games are read. Every function of the API takes these as keywords."""

    language: str = "auto"
    encoding: str | None = None
    jobs: int | None = None
    allow_null_moves: bool = False
    strict: bool = False
    ignore: Collection[str] = ()
    messages: str = "en"
    prose: bool | None = None
    moves_column: str | None = None
    thorough: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "language", NOTATION_LETTERS.get(self.language, self.language))
        if self.language != "auto":
            language_coded(self.language)
        Messages(self.messages)
        try:
            "".encode(self.encoding or "utf-8")
            codecs.getincrementaldecoder(self.encoding or "utf-8")
        except LookupError:
            raise ValueError(f"unknown encoding {self.encoding!r}") from None
        if self.jobs is not None and self.jobs < 1:
            raise ValueError("jobs must be at least 1")
        for code in self.ignored:
            if code not in WARNING_CODES:
                raise ValueError(
                    f"{code!r} is not a warning's code; choose from {', '.join(WARNING_CODES)}"
                )

    @property
    def ignored(self) -> list[str]:
        return [self.ignore] if isinstance(self.ignore, str) else sorted(self.ignore)

    def replayer(self, describe: bool = True, target: str = "en") -> Replayer:
        language = None if self.language == "auto" else self.language
        return Replayer(
            language,
            self.allow_null_moves,
            self.strict,
            self.ignored,
            describe,
            self.thorough,
            target,
        )

    @property
    def threads(self) -> int:
        usable = (
            len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        )
        return self.jobs or usable or 1


@dataclass(frozen=True)
class Job:
    options: ReadOptions = field(default_factory=ReadOptions)
    selection: Selection = field(default_factory=Selection)
    describe: bool = True  # the work needs each move's SAN
    explain: bool = True  # the work, or the observer, needs diagnostics
    target: str = "en"  # the language whose letters the work writes
    pictures: bool = False
    skip_invalid: bool = False
    openings: Openings | None = None
    block_size: int = BLOCK_SIZE

    @property
    def input_options(self) -> InputOptions:
        options = self.options
        language = None if options.language == "auto" else options.language
        return InputOptions(
            options.encoding,
            self.block_size,
            options.moves_column,
            options.prose,
            language,
            options.threads,
        )

    @property
    def say(self) -> Messages:
        return Messages(self.options.messages)


def column_tests_of(selection: Selection) -> list[Condition]:
    """For the tags whose column always wins over the text that the game had."""
    tests = [
        condition
        for condition in selection.tag_conditions()
        if set(condition.tags) <= {"white", "black", "event", "site", "eco"}
    ]
    if selection.min_elo is not None or selection.max_elo is not None:
        least, most = selection.min_elo or 0, selection.max_elo
        ratings = range(least, 10_000 if most is None else most + 1)
        tests += [
            Condition([name], lambda cell: (cell or "").isdecimal() and int(cell or 0) in ratings)
            for name in ("white_elo", "black_elo")
        ]
    return tests


def job_with(options: Mapping[str, Any], selects: bool = True, **details: Any) -> Job:
    """Divides a caller's keywords between `ReadOptions` and `Selection`."""
    selecting = {field.name for field in fields(Selection)} if selects else set()
    how = ReadOptions(**{name: value for name, value in options.items() if name not in selecting})
    selection = Selection(**{name: value for name, value in options.items() if name in selecting})
    return Job(how, selection, **details)


def for_worker(job: Job) -> Job:
    """A cluster shares out the cores itself, so a task takes one thread unless told otherwise."""
    return replace(job, options=replace(job.options, jobs=job.options.jobs or 1))
