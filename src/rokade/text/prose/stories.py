"""Finds the games that a text tells, each with its main line."""

import re
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from rokade.engine.snapshot import FenError, Snapshot
from rokade.text.cues import any_of
from rokade.text.headings import title_in
from rokade.text.preface import HEADING_REACH, LINE
from rokade.text.prose import evidence
from rokade.text.prose.evidence import Emphasis, is_in_run, look
from rokade.text.prose.letters import Letters
from rokade.text.prose.mention import Mention
from rokade.text.prose.mentions import Mentions
from rokade.text.prose.search import Path, Search

_SAMPLE = 200  # mentions from which a game's letters and emphasis are learnt
_PATIENCE = 800  # mentions in a row that may be notes
_NEAR = 20  # likewise, after a few moves that may only be quoted
_QUOTED = 10  # a line of fewer plies in a sentence is an opening, and no game
_SLIPS_IN_DIAGRAM = 4  # squares: two pieces out of place
_DIAGRAM = re.compile(rf"\b{any_of('diagram')}\b".encode())
# Where another game may begin, with the main lines up to there and the best score among them.
_Fork = tuple[Mention, list[Path], float]


@dataclass
class Story:
    """A game, or without a path a fragment that starts from a position that is not given."""

    first: Mention
    letters: Letters
    path: Path | None = None
    start: Snapshot | None = None
    fen: str | None = None
    emphasis: Emphasis | None = None
    rivals: list[Path] = field(default_factory=list)  # other main lines, the best first

    @property
    def last(self) -> Mention:
        return self.path.mention if self.path else self.first


def run_length(mention: Mention, most: int) -> int:
    length = 1
    while length < most and mention.following and is_in_run(mention.following):
        mention, length = mention.following, length + 1
    return length


class Stories:
    def __init__(self, mentions: Mentions, language: str | None) -> None:
        self.mentions = mentions
        self._language = language
        self._tell = lru_cache(maxsize=8)(self._weigh_starts)
        self.has_heading = lru_cache(maxsize=256)(self._has_heading)

    def index_at(self, place: int) -> int:
        found = self.mentions.found
        while (not found or found[-1].head < place) and self.mentions.get(len(found)):
            pass
        return bisect_left(found, place, key=lambda mention: mention.head)

    def _has_heading(self, mention: Mention) -> bool:
        """Players are named, in a line of their own, since the last numbered move."""
        if mention.previous or mention.depth or not (mention.breaks or mention.is_first_move):
            return False
        earlier = self.mentions.found[max(0, mention.index - 20) : mention.index]
        floor = max((other.end for other in earlier if other.ply), default=0)
        text = self.mentions.text
        start = max(self.mentions.start, mention.head - HEADING_REACH)
        if floor > start:
            start = text.find(b"\n", floor, mention.head) + 1 or mention.head
        lines = LINE.findall(text, start, mention.head)[-6:]
        return any("White" in title_in(line.decode(errors="replace")).tags for line in lines)

    def _opens_game(self, mention: Mention) -> bool:
        """Plainly so, by its place in the text."""
        if mention.position:
            return True
        if not mention.is_first_move or mention.depth:
            return False
        is_set_off = mention.breaks and (mention.is_on_own_line or run_length(mention, 4) == 4)
        return bool(is_set_off and mention.cue != "side_line") or self.has_heading(mention)

    def _sample(self, first: Mention) -> list[Mention]:
        sample = [first]
        for mention in islice(self.mentions.since(first.index + 1), _SAMPLE):
            is_next = len(sample) > 3 and mention.is_first_move and not mention.depth
            if mention.position or (is_next and (len(sample) > _NEAR or self._opens_game(mention))):
                break
            sample.append(mention)
        return sample

    def follow(self, first: Mention, fen: str | None, weighs_rivals: bool = True) -> Story:
        start, ply = None, first.ply or 2
        with suppress(FenError):  # replay reports it
            start = Snapshot(fen) if fen else Snapshot()
            ply = 2 * start.fullmove_number + start.turn
        search = Search(first, start, ply, self._sample(first), self._language)
        forks = self._search(search, first, bool(fen), weighs_rivals)
        ranked = self._cut(search.ranked(), forks if weighs_rivals else [])
        best = ranked[0] if ranked else None
        return Story(first, search.letters, best, start, fen, search.emphasis, ranked[1:20])

    def _search(
        self, search: Search, first: Mention, has_fen: bool, weighs_rivals: bool
    ) -> list[_Fork]:
        """Feeds it the mentions until the game is surely over."""
        patience = _PATIENCE if self._opens_game(first) else _NEAR
        longest, grown_at = 0, first.index
        forks: list[_Fork] = []
        for mention in self.mentions.since(first.index):
            leader = search.leader
            if leader.length > longest:
                longest, grown_at = leader.length, mention.index
            elif mention.index - grown_at > (_PATIENCE if longest >= _QUOTED else patience):
                break
            if (
                (mention.number == 1 or mention.position)
                and mention is not first
                and self._opens_game(mention)
            ):
                is_under_way = longest >= 4 or has_fen or _is_set_apart(leader, mention)
                is_second = not weighs_rivals or bool(
                    forks and forks[-1][0].index > leader.mention.index
                )
                if self._is_surely_next(mention, leader, is_under_way, is_second):
                    break
                if is_under_way and (ranked := search.ranked()):
                    forks.append((mention, ranked[:20], ranked[0].final_score))
            elif mention.breaks and leader.length and self._is_other_fragment(mention, leader):
                break
            search.meet(mention)
        return forks

    def _is_surely_next(
        self, mention: Mention, leader: Path, is_under_way: bool, is_second: bool
    ) -> bool:
        is_over = evidence.ending(leader.mention) >= evidence.CITED_RESULT
        is_in_step = mention.position and mention.ply == leader.ply and not is_over
        if is_in_step and not _starts_elsewhere(mention, [leader]):
            return False  # a diagram of the game itself
        return (is_under_way and (is_over or is_second)) or self.has_heading(mention)

    def _cut(self, ranked: list[Path], forks: list[_Fork]) -> list[Path]:
        """The main lines up to where another game begins."""
        for place, (fork, before, score) in enumerate(forks):
            if ranked[0].mention.index >= fork.index and (
                _loses_game(ranked[0], before[0]) or self._is_better_apart(ranked[0], fork, score)
            ):
                # The best line before the cut may reach over an earlier fork.
                return self._cut(before, forks[:place])
        return ranked

    def _is_other_fragment(self, mention: Mention, leader: Path) -> bool:
        is_out_of_step = mention.ply and not 0 <= leader.ply - mention.ply <= 1
        return bool(mention.breaks and is_out_of_step) and self.has_heading(mention)

    def _is_better_apart(self, whole: Path, fork: Mention, before: float) -> bool:
        """Whether the moves from `fork` on are another game, or a note in this one."""
        steps = whole.steps()
        is_foreign = _starts_elsewhere(fork, steps)
        later = [step for step in steps if step.mention.index >= fork.index]
        if fork.position and not is_foreign and later[0].mention is fork and later[0].move:
            return False  # a diagram of the game itself
        other = self._tell(fork, weighs_rivals=False).path
        if not other:
            return False
        if is_foreign and later[0].mention.index <= other.mention.index:
            # After a diagram of a side line, the game's own board explains more moves.
            return _legal_count(other.steps()) >= _legal_count(later)
        if whole.mention.index > other.mention.index:
            return whole.final_score + evidence.RESUMES_AFTER_GAME < before
        return before + other.final_score + evidence.NEW_GAME > whole.final_score

    def _weigh_starts(self, first: Mention, weighs_rivals: bool = True) -> Story:
        stories = []
        if first.position:
            fen = first.position.fen(first.number, first.sides == (1,))
            stories.append(self.follow(first, fen, weighs_rivals))
        if first.is_first_move:
            stories.append(self.follow(first, None, weighs_rivals))
        own, usual = stories[0], stories[-1]
        # A position above a whole game may be an illustration of it.
        whole = usual.path if own.start and usual.path and not usual.path.faults else None
        if whole and whole.length >= 4 and not (own.path and own.path.score + 1 >= whole.score):
            own = usual
        if own.path and not own.fen and _is_from_diagram(own.path):
            return Story(first, own.letters)
        return own

    def story_at(self, mention: Mention, is_after_game: bool) -> Story | None:
        """The game that begins with this move, unless the move is only quoted."""
        if not (mention.ply or mention.previous or mention.depth) and run_length(mention, 6) == 6:
            return self._unnumbered(mention, is_after_game)
        if mention.depth or not (mention.position or mention.is_first_move):
            return None
        if not mention.position and self._is_lone(mention):
            return None
        story = self._tell(mention)
        path = story.path
        if not path:
            return story if self.is_fragment(mention) or mention.position else None
        is_game = (
            mention.position
            or self.has_heading(mention)
            or self._is_told(mention, path, is_after_game)
        )
        return story if is_game else None

    def _is_told(self, mention: Mention, path: Path, is_after_game: bool) -> bool:
        """Whether the moves are a game of their own, and no opening that a sentence quotes."""
        has_ended = evidence.ending(path.mention) >= evidence.CITED_RESULT
        if mention.breaks and mention.is_on_own_line:
            return path.length > 1 or has_ended or not is_after_game
        is_mate = path.position is not None and path.position.ending() == "checkmate"
        if (has_ended or is_mate) and path.length > 2:
            return True
        runs = sum(step.run == 1 for step in path.steps())
        weight = look(mention) + 2 * ("bold" in mention.labels)
        needed = _QUOTED * (2 if is_after_game and weight < evidence.OPENS_PARAGRAPH else 1)
        is_announced = weight >= evidence.OPENS_PARAGRAPH or self._opens_game(mention)
        is_long = path.length >= (needed // 2 if runs > 1 else needed)
        return is_long or (
            path.length >= 4 and (is_announced or (mention.cue == "played" and not is_after_game))
        )

    def _is_lone(self, mention: Mention) -> bool:
        """A first move that no second follows is not worth a search."""
        later = islice(self.mentions.since(mention.index + 1), _NEAR)
        return not self._opens_game(mention) and not any(3 <= other.ply <= 4 for other in later)

    def _unnumbered(self, mention: Mention, is_after_game: bool) -> Story | None:
        fen = mention.position.fen() if mention.position else None
        story = self.follow(mention, fen)
        steps = story.path.steps() if story.path else []
        if fen or (len(steps) >= 6 and all(step.move for step in steps[:6])):
            return story if fen or len(steps) >= _QUOTED or mention.breaks else None
        return None if is_after_game else Story(mention, story.letters)

    def is_fragment(self, mention: Mention) -> bool:
        if mention.depth or not mention.number or (mention.previous and is_in_run(mention)):
            return False
        is_set_off = (mention.is_on_own_line and mention.breaks) or "bold" in mention.labels
        if (is_set_off and mention.written) or self.has_heading(mention):
            return True
        return run_length(mention, 3) >= (2 if self.has_diagram(mention) else 3)

    def has_diagram(self, mention: Mention) -> bool:
        earlier = self.mentions.found[mention.index - 1].end if mention.index else 0
        start = max(earlier, self.mentions.start, mention.head - 200)
        return bool(_DIAGRAM.search(self.mentions.text, start, mention.head))

    def fragment_at(self, mention: Mention) -> Story:
        sample = list(islice(self.mentions.since(mention.index), 2 * _NEAR))
        return Story(mention, Letters(sample, self._language))

    def slight_story(self, mention: Mention) -> Story | None:
        """A few moves that open a line. They count as a game in a text that has no other."""
        if (
            not (mention.is_first_move and mention.breaks)
            or mention.depth
            or self._is_lone(mention)
        ):
            return None
        story = self._tell(mention)
        return story if story.path and story.path.length > 1 else None


def _is_set_apart(leader: Path, mention: Mention) -> bool:
    return bool(evidence.ending(leader.mention) or mention.position)


def _loses_game(whole: Path, earlier: Path) -> bool:
    """Whether it passes over all of an earlier game, which is not its own opening quoted."""
    steps, own = whole.steps(), earlier.steps()
    is_quoted = [step.move for step in steps[: len(own)]] == [step.move for step in own]
    return steps[0].mention.index > earlier.mention.index and not is_quoted


def _legal_count(steps: list[Path]) -> int:
    return sum(bool(step.move) for step in steps)


def _starts_elsewhere(mention: Mention, steps: list[Path]) -> bool:
    """No move of the game leads to its position, which may have slips if the numbers go on."""
    if not mention.position:
        return False
    allowed = _SLIPS_IN_DIAGRAM if mention.number > 1 else 0
    reached = (step.position.fen().split()[0] for step in steps if step.position)
    return all(mention.position.distance_to(board) > allowed for board in reached)


def _is_from_diagram(path: Path) -> bool:
    """Problems are numbered from 1 too, and a first move or two may be legal by chance."""
    steps = path.steps()[:8]
    fault = next((place for place, step in enumerate(steps) if not step.move), None)
    if fault is None or fault > 2 or not steps[fault].mention.written:
        return False
    later = steps[fault + 1 :]
    return not all(step.move for step in later) if later else fault == 0
