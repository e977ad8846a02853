"""What the search has found of one game."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from rokade.text.search.beam import Search
from rokade.text.search.doubts import Doubt, doubts_about
from rokade.text.search.letters import Letters
from rokade.text.search.mention import Mention


class MainLine(NamedTuple):
    steps: list[Any]  # of a path
    mentions: list[Mention]  # from its first move up to the next game
    following: Mention | None  # that game's first move
    doubts: list[Doubt]
    letters: Letters

    @property
    def is_fragment(self) -> bool:
        """Problems are numbered from 1 too, and a first move or two may be legal by chance."""
        start, faults = self.steps[0].beginning, [step for step in self.steps[:8] if not step.move]
        is_early = faults and faults[0].mention.written and faults[0].length <= 3
        is_lost = is_early and len(faults) >= min(2, len(self.steps))
        return not start.fen and bool(not start.position or is_lost)

    def between(self, first: Mention, last: Mention | None = None) -> list[Mention]:
        """Without `last`, up to the next game."""
        offset = self.mentions[0].index
        return self.mentions[first.index - offset : last.index - offset if last else None]


def main_lines(beginnings: Any, index: int) -> Iterator[MainLine]:
    for number, ended in Search(beginnings).games(index):
        last, later = ended[0].end_of_game(number), ended[0].end_of_game(number + 1)
        steps = [*last.backwards()][::-1]
        following = None if later is last else later.beginning.mention
        found = beginnings.mentions.found[steps[0].mention.index : following and following.index]
        letters = steps[0].beginning.letters or Letters(found[:40], beginnings.language)
        yield MainLine(steps, found, following, doubts_about(ended, number), letters)
        last.parent = last.beginning.parent = ended[0].end_of_game(0)  # frees its moves
