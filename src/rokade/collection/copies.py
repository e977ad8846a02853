"""Decides whether two games with the same moves are one game. In doubt they are two."""

import re
from difflib import SequenceMatcher
from typing import NamedTuple

from rokade.game.headers.dates import dated, standard_date
from rokade.pgn.tag_text import tags_and_movetext
from rokade.selection.players import may_be_same, plain_words, readings

LONG_GAME = 40  # plies; players repeat a shorter game, and others happen to play it too
SIDES = ("White", "Black")


class Copy(NamedTuple):
    """A valid game, as Rokade writes it."""

    tags: dict[str, str]  # still escaped
    movetext: str
    plies: int

    @classmethod
    def of(cls, pgn: bytes, plies: int) -> "Copy":
        return cls(*tags_and_movetext(pgn), plies)

    def known(self, name: str) -> str:
        value = self.tags.get(name, "").strip()
        return value if value.strip("?.*-") and value not in ("NN", "N.N.") else ""

    @property
    def date(self) -> list[str]:
        """Has an empty part for each that is unknown."""
        parts = (standard_date(dated(self.tags).get("Date", "")) or "..").split(".")
        return [part.strip("?") for part in parts]


def surname_of(name: str) -> str:
    """Returns its last word, which spellings with and without a comma have in common."""
    words = plain_words(name.partition(",")[0])
    return next((word for word in reversed(words) if len(word) > 1), "")


def is_same_player(name: str, other: str, allows_slips: bool) -> bool:
    if may_be_same(name, other) or sorted(plain_words(name.replace(",", " "))) == sorted(
        plain_words(other.replace(",", " "))
    ):
        return True
    # As Kortchnoi and Korchnoi, but not two players of one family.
    return allows_slips and any(
        SequenceMatcher(None, ours, theirs).ratio() > 0.75
        and (not (given and others) or given[0][0] == others[0][0])
        for ours, given in readings(name)
        for theirs, others in readings(other)
        if bool(given) == bool(others) or "," in name + other
    )


def _numbers(text: str) -> list[int]:
    return [int(digits) for digits in re.findall(r"\d{1,9}", text)]


def _are_told_apart(one: Copy, other: Copy) -> bool:
    pairs = [*zip(one.date, other.date, strict=True)]
    pairs += [(one.known(name), other.known(name)) for name in ("UTCTime", "GameId", "Link")]
    sites = one.known("Site"), other.known("Site")
    pairs += [sites] * all("://" in site and site.count("/") > 2 for site in sites)
    rounds = zip(_numbers(one.known("Round")), _numbers(other.known("Round")), strict=False)
    return any(ours and theirs and ours != theirs for ours, theirs in pairs) or any(
        ours != theirs for ours, theirs in rounds
    )


def _share_occasion(one: Copy, other: Copy) -> bool:
    """Whether a short game is tied to one day or one event."""
    if all(one.date) and one.date == other.date:
        return True
    events = [
        {word for word in plain_words(copy.known("Event")) if len(word) > 3}
        for copy in (one, other)
    ]
    return (
        bool(events[0] & events[1])
        or not (one.known("Event") and other.known("Event"))
        or one.known("Event") == other.known("Event")
    )


def are_one_game(one: Copy, other: Copy) -> bool:
    """The moves of one must be those of the other, or their beginning."""
    is_long = min(one.plies, other.plies) >= LONG_GAME
    for side in SIDES:
        names = one.known(side), other.known(side)
        if not (is_same_player(*names, is_long) if all(names) else is_long):
            return False
    if _are_told_apart(one, other):
        return False
    if is_long:
        return True
    results = {one.known("Result"), other.known("Result")} - {""}
    is_dated = bool(one.date[0] and other.date[0])
    is_same_board = is_dated and (
        all(one.date + other.date) or bool(one.known("Round") and other.known("Round"))
    )
    if one.plies != other.plies:
        return len(results) < 2 and is_dated and _share_occasion(one, other)
    return (len(results) < 2 or is_same_board) and _share_occasion(one, other)
