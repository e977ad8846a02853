"""Which games are wanted. Every command and function that selects takes these."""

import datetime
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import compress
from typing import TYPE_CHECKING

from rokade.engine.endings import ENDINGS
from rokade.engine.variants.names import VARIANT_NAMES, squeezed, variant_named
from rokade.game.headers.time_controls import SPEEDS
from rokade.game.model.records import RESULTS
from rokade.selection.players import player_condition
from rokade.selection.tag_tests import Condition, eco_condition, tag_test, tag_tests_in

if TYPE_CHECKING:
    from rokade.selection.search import Search

_DATE = re.compile(r"(\d{4})(?:[-./](\d\d?)(?:[-./](\d\d?))?)?")

_ECO = re.compile(r"([A-E]\d{0,2})(?:-([A-E]\d{0,2}))?")
ANNOTATIONS = ("evals", "clocks", "comments", "variations")

Choice = str | Sequence[str]


def choices(choice: Choice) -> list[str]:
    return [choice] if isinstance(choice, str) else list(choice)


def day_number(date: str | datetime.date, latest: bool) -> int:
    """YYYYMMDD. A year or a month alone stands for its first or its latest day."""
    found = _DATE.fullmatch(date if isinstance(date, str) else f"{date:%Y-%m-%d}")
    try:
        year, month, day = (int(part or 0) for part in found.groups()) if found else (0, 0, 0)
        datetime.date(year, month if found and found[2] else 1, day if found and found[3] else 1)
    except ValueError:
        raise ValueError(f"{date!r} is not a date; write 2024, 2024-03 or 2024-03-31") from None
    return 10_000 * year + 100 * (month or (12 if latest else 1)) + (day or (31 if latest else 1))


@dataclass(frozen=True)
class Selection:
    """A game must pass every field. Where a field lists several values, any of them will do."""

    min_elo: int | None = None
    max_elo: int | None = None
    player: Choice = ()
    since: str | datetime.date | None = None
    until: str | datetime.date | None = None
    result: Choice = ()
    speed: Choice = ()
    tag: Mapping[str, Choice] | Choice = field(default_factory=dict)
    ending: Choice = ()
    min_plies: int = 0
    position: str | None = None
    sample: float = 1.0
    seed: int = 0
    limit: int | None = None
    unique: bool = False
    unique_by: str | None = None
    white: Choice = ()
    black: Choice = ()
    eco: Choice = ()
    has: Choice = ()  # all of these
    material: Choice = ()
    shard: tuple[int, int] | None = None
    pattern: Choice = ()
    played: Choice = ()
    either_colour: bool = False
    variant: Choice = ()

    def __post_init__(self) -> None:
        for name, known in (
            ("result", RESULTS),
            ("speed", SPEEDS),
            ("ending", ENDINGS),
            ("has", ANNOTATIONS),
            ("unique_by", ["moves"]),
        ):
            for value in choices(getattr(self, name) or ()):
                if value not in known:
                    raise ValueError(f"unknown {name} {value!r}; choose from {', '.join(known)}")
        if not 0 <= self.sample <= 1:
            raise ValueError("sample is a fraction, from 0 to 1")
        for name in ("min_elo", "max_elo", "min_plies", "limit"):
            if not 0 <= (getattr(self, name) or 0) < 2**31:
                raise ValueError(f"{name} must be from 0 to {2**31 - 1}")
        if self.shard and not 0 <= self.shard[0] < self.shard[1] < 2**31:
            raise ValueError("a shard is its number, counted from 0, and the number of shards")
        if not isinstance(self.tag, Mapping):
            object.__setattr__(self, "tag", tag_tests_in(choices(self.tag)))
        self.days()
        self.variants()
        self.searches()
        self.tag_conditions()
        self.materials()

    def tag_conditions(self) -> list[Condition]:
        assert isinstance(self.tag, Mapping)
        players = [
            (["white", "black"], self.player),
            (["white"], self.white),
            (["black"], self.black),
        ]
        tests = [tag_test(key, choices(values)) for key, values in self.tag.items()]
        return [
            *(player_condition(sides, choices(who)) for sides, who in players if choices(who)),
            *(test.condition() for test in tests),
            *([eco_condition(self.eco_ranges())] if self.eco_ranges() else []),
        ]

    def eco_ranges(self) -> list[tuple[str, str]]:
        ranges = []
        for text in choices(self.eco):
            if not (found := _ECO.fullmatch(text.upper())):
                raise ValueError(f"{text!r} is no ECO code or range; write B90, B9 or B90-B99")
            ranges.append((found[1].ljust(3, "0"), (found[2] or found[1]).ljust(3, "9")))
        return ranges

    def materials(self) -> list[list[str]]:
        """The letters of each side, without its king."""
        for text in choices(self.material):
            if not re.fullmatch("K[QRBNP]{0,15}VK[QRBNP]{0,15}", text.upper()):
                raise ValueError(f"{text!r} is no material; write it in English, as in KRPvKR")
        return [text.upper().replace("K", "").split("V") for text in choices(self.material)]

    def variants(self) -> list[str]:
        return [
            "Chess960" if squeezed(name) == "chess960" else VARIANT_NAMES[variant_named(name)]
            for name in choices(self.variant)
        ]

    def days(self) -> tuple[int, int]:
        """0 for no bound."""
        return (
            day_number(self.since, latest=False) if self.since else 0,
            day_number(self.until, latest=True) if self.until else 0,
        )

    def searches(self, language: str | None = None) -> list["Search"]:
        """Gives one for each kind of query that is asked."""
        if self.position is None and not (self.pattern or self.played):
            return []
        from rokade.selection import queries
        from rokade.selection.search import Search

        position, pattern, played = Search(), Search(), Search()
        for is_mirrored in {False, bool(self.either_colour)}:
            for variant in self.variants() or ["Standard"] if self.position is not None else ():
                wanted = queries.position_in(self.position or "", language, variant)
                position.add_position(queries.mirrored(wanted) if is_mirrored else wanted)
            for terms in map(queries.terms_in, choices(self.pattern)):
                pattern.add_pattern([term.mirrored() if is_mirrored else term for term in terms])
            for text in choices(self.played):
                moves = queries.moves_in(text, language)
                played.add_run([move.mirrored() if is_mirrored else move for move in moves])
        asked = (self.position is not None, self.pattern, self.played)
        return list(compress((position, pattern, played), asked))
