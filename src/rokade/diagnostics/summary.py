"""The totals of a run."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from rokade.diagnostics.messages import Messages
from rokade.errors import ReadError


@dataclass
class Summary:
    """Every game read is `written`, `filtered`, one of the `duplicates`, or `skipped` as invalid.

    `valid`, `invalid` and `unsupported` divide those that were written, skipped or found invalid.
    """

    games: int = 0
    plies: int = 0
    valid: int = 0
    invalid: int = 0
    unsupported: int = 0
    written: int = 0
    filtered: int = 0
    duplicates: int = 0
    skipped: int = 0
    repaired: int = 0
    withheld: int = 0  # not written after all, since an input failed and the old output was kept
    without_games: int = 0  # files that should hold games, and hold other text
    passed_over: Counter[str] = field(default_factory=Counter)  # in folders and archives, by reason
    left_as_it_was: list[str] = field(default_factory=list)
    errors: Counter[str] = field(default_factory=Counter)
    warnings: Counter[str] = field(default_factory=Counter)
    endings: Counter[str] = field(default_factory=Counter)
    problems: list[ReadError] = field(default_factory=list)

    def add(self, tally: Iterable[tuple[str, str, int]]) -> None:
        totals = vars(self)
        for name, key, count in tally:
            if key:
                totals[name][key] += count
            else:
                totals[name] += count

    def as_tally(self) -> list[tuple[str, str, int]]:
        """All but the problems, as `add` takes it."""
        return [
            (name, key, count)
            for name, total in vars(self).items()
            if not isinstance(total, list)
            for key, count in (total.items() if isinstance(total, Counter) else [("", total)])
        ]

    def headline(self, say: Messages, accounting: bool = False, untold: int = 0) -> str:
        """With `accounting`, it begins with what became of the games. `untold` counts warnings."""
        others = ["unsupported", "repaired"] + ["filtered", "duplicates"] * (not accounting)
        parts = self._counts(say, ("valid", "invalid"), others)
        if accounting:
            parts = (
                self._counts(say, ["written"], ["withheld", "filtered", "duplicates", "skipped"])
                + f" ({parts})"
            )
        line = f"{say.count('games', self.games)}: {parts}"
        line += f"; {say.count('untold', untold)}" * bool(untold)
        passed = [
            say.count(f"passed-{reason}", count) for reason, count in ranked(+self.passed_over)
        ]
        return f"{line}; {say('passed-over', files=', '.join(passed))}" if passed else line

    def _counts(self, say: Messages, always: Sequence[str], if_any: Sequence[str]) -> str:
        names = [*always, *(name for name in if_any if getattr(self, name))]
        return ", ".join(say.count(name, getattr(self, name)) for name in names)

    def details(self, say: Messages) -> list[str]:
        endings = Counter({say(name): count for name, count in self.endings.items()})
        return [
            f"{say(title)}: "
            + ", ".join(f"{name} {say.number(count)}" for name, count in ranked(counts))
            for title, counts in (
                ("errors", self.errors),
                ("warnings", self.warnings),
                ("endings", endings),
            )
            if counts
        ]


def ranked(counts: Counter[str]) -> list[tuple[str, int]]:
    """Ties go by name, since the order of counting depends on where the blocks were cut."""
    return sorted(counts.items(), key=lambda item: (-item[1], item[0]))
