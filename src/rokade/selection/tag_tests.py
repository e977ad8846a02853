"""The tests that need a game's tags as text."""

import operator
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rokade.game.headers.dates import standard_date

_TEST = re.compile(r"\s*([\w+#:-]+?)\s*(!=|!~|<=|>=|==|[=~<>])(?![<>])(.*)", re.DOTALL)
_COMPARISONS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}

# What PGN writes for a tag that every game has. A table keeps none of these.
_UNKNOWN = dict.fromkeys(["event", "site", "round", "white", "black"], "?") | {"date": "????.??.??"}


def span_of(tag: str, value: str) -> tuple[tuple[float, ...], tuple[float, ...]] | None:
    """Returns the least and the greatest that a date, a round or a number may stand for."""
    value = value.strip()
    if tag.endswith("date"):
        parts = (standard_date(value) or "").split(".")
        known = tuple(int(part) for part in parts if part.isdecimal())
        return ((*known, 1, 1)[:3], (*known, *(12, 31)[len(known) - 1 :])[:3]) if known else None
    if tag == "round" and re.fullmatch(r"\d+(\.\d+)*", value):
        known = tuple(map(int, value.split(".")))
        return (*known, 0, 0)[:3], (*known, 1e9, 1e9)[:3]
    return ((float(value),),) * 2 if re.fullmatch(r"[-+]?\d+(\.\d+)?", value) else None


class TagTest(NamedTuple):
    """Passes if any of the values fits, or with a ! if none does."""

    name: str  # in lower case
    sign: str
    values: Sequence[str]

    def passes(self, actual: str | None) -> bool:
        actual = _UNKNOWN.get(self.name) if actual is None else actual
        fits = actual is not None and any(self._fits(actual, value) for value in self.values)
        return fits != self.sign.startswith("!")

    def condition(self) -> "Condition":
        clues = [""] if self.sign in _COMPARISONS else [value.casefold() for value in self.values]
        return Condition([self.name], self.passes, clues)

    def _fits(self, actual: str, value: str) -> bool:
        if self.sign not in _COMPARISONS:
            return value.casefold() in actual.casefold() if "~" in self.sign else actual == value
        ours, bound = span_of(self.name, actual), span_of(self.name, value)
        if not ours or not bound or (self.name.endswith("elo") and ours[0] <= (0,)):
            return False
        # All that the tag may stand for has to pass.
        limit = bound[self.sign in (">", "<=")]
        return all(_COMPARISONS[self.sign](end, limit) for end in ours)


def tag_tests_in(tests: Sequence[str]) -> dict[str, list[str]]:
    """Groups the values by their tag and sign, which together make the key."""
    tags: dict[str, list[str]] = {}
    for test in tests:
        if not (found := _TEST.fullmatch(test)):
            raise ValueError(
                f"{test!r} is not NAME=VALUE; for = there may stand !=, <, <=, >, >=, ~ or !~"
            )
        sign = {"=": "", "==": "", "!=": "!"}.get(found[2], found[2])
        value = found[3].lstrip() if test[found.start(2) - 1] == " " else found[3]
        tags.setdefault(found[1].lower() + sign, []).append(value)
    return tags


def tag_test(key: str, values: Sequence[str]) -> TagTest:
    name = key.rstrip("!~=<> ")
    test = TagTest(name.lower(), key[len(name) :].strip(), values)
    for value in values if test.sign in _COMPARISONS else ():
        if not span_of(test.name, value):
            raise ValueError(f"{name}{test.sign} needs a number or a date, and not {value!r}")
    return test


class Condition(NamedTuple):
    """A game meets it if the value of any of the tags passes. A missing tag is None."""

    tags: Sequence[str]
    passes: Callable[[str | None], bool]
    # An ASCII value fares as the empty one, unless it has all the letters and digits of a clue.
    clues: Sequence[str] = ("",)


def is_wanted_eco(ranges: Sequence[tuple[str, str]], code: str) -> bool:
    return any(first <= code[:3].upper() <= last for first, last in ranges)


def eco_condition(ranges: Sequence[tuple[str, str]]) -> Condition:
    """A game without an ECO code passes for now: a book of openings may give it one."""
    return Condition(["eco"], lambda code: not code or code == "?" or is_wanted_eco(ranges, code))
