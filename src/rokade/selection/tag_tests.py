"""The tests that need a game's tags as text."""

from collections.abc import Mapping

from rokade.selection.selection import Selection, choices


def surnames(name: str) -> set[str]:
    """The ways in which a player may be asked for: "Euwe, Max" as that, "Max Euwe" or "Euwe"."""
    name = " ".join(name.casefold().split())
    surname, comma, given = name.partition(",")
    if comma:
        return {name, surname.strip(), f"{given.strip()} {surname.strip()}"}
    return {name, name.partition(" ")[2], name.rpartition(" ")[2]} - {""}


class TagTests:
    def __init__(self, selection: Selection) -> None:
        self._players = [
            (sides, {" ".join(name.casefold().split()) for name in choices(names)})
            for sides, names in (
                (["white", "black"], selection.player),
                (["white"], selection.white),
                (["black"], selection.black),
            )
            if names
        ]
        self._tests = selection.tag_tests()
        self.eco_ranges = selection.eco_ranges()
        self.are_any = bool(self._players or self._tests or self.eco_ranges)

    def is_wanted_eco(self, code: str) -> bool:
        return any(first <= code[:3].upper() <= last for first, last in self.eco_ranges)

    def __call__(self, tags: Mapping[str, str]) -> bool:
        """A game without an ECO code passes for now: a book of openings may give it one."""
        tags = {name.lower(): value for name, value in tags.items()}
        for sides, names in self._players:
            if not any(names & surnames(tags.get(side, "")) for side in sides):
                return False
        for name, is_negated, is_part, values in self._tests:
            own = tags.get(name)
            if is_part:
                fits = own is not None and any(part.casefold() in own.casefold() for part in values)
            else:
                fits = own in values
            if fits == is_negated:
                return False
        eco = tags.get("eco", "")
        return not self.eco_ranges or eco in ("", "?") or self.is_wanted_eco(eco)
