"""Finds the main line: the best-supported path through the moves that a text mentions.

Paths wait under the number of the move that they need next. A mention extends those that wait for
it, and costs them something if they let it pass. Only a few wait under each number, so the work
grows in step with the text.
"""

from collections import defaultdict
from dataclasses import dataclass

from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.notation.closeness import closest_moves
from rokade.text.prose import evidence
from rokade.text.prose.evidence import Emphasis, is_in_run, look
from rokade.text.prose.letters import Letters
from rokade.text.prose.mentions import Mention

_BEAM = 10
_HOPELESS = 14.0  # a path this far behind another is given up


@dataclass(slots=True, eq=False)
class Path:
    parent: "Path | None"
    mention: Mention
    move: LegalMove | None  # None at a fault, and after one that leaves no board
    language: int
    position: Snapshot | None
    ply: int  # of the next move, as the text numbers it
    score: float
    length: int = 0
    run: int = 0  # moves since the last note
    habit: int = 0
    faults: int = 0
    passed: float = 0.0
    missed: float = 0.0  # how played the likeliest next move looked

    @property
    def standing(self) -> float:
        return self.score + self.passed

    @property
    def final_score(self) -> float:
        following = self.mention.following
        stops_short = (
            following is not None
            and not self.mention.closing
            and following.labels == self.mention.labels
            and (is_in_run(following) or 0 < following.ply - self.ply <= 4)
            and not (
                following.next_word[:1].islower() and following.breaks + (not following.number)
            )
        )
        ending = evidence.ending(self.mention) or evidence.STOPS_BEFORE * self.missed
        is_last_word = self.mention.written and not (self.mention.next_word or following)
        if (
            is_last_word
            and self.parent
            and self.faults > self.parent.faults
            and not self.parent.faults
            and (not self.mention.number or self.mention.ply == self.parent.ply)
        ):
            ending += evidence.ENDS_IN_FAULT * (self.run == 1 and self.mention.cue != "side_line")
        return self.standing + ending + evidence.STOPS_IN_RUN * stops_short

    def let_pass(self, weight: float) -> None:
        if not evidence.ending(self.mention) and weight > 0:
            self.passed += evidence.PASSES_OVER * weight
            self.missed = max(self.missed, weight)

    def steps(self) -> list["Path"]:
        steps, path = [], self
        while path.parent:
            steps.append(path)
            path = path.parent
        return steps[::-1]


class Search:
    def __init__(
        self,
        first: Mention,
        start: Snapshot | None,
        ply: int,
        sample: list[Mention],
        told: str | None,
    ) -> None:
        self.letters = Letters(sample, told)
        self.emphasis = Emphasis(sample)
        self.leader = self._root = Path(None, first, None, 0, start, ply, 0.0)
        self._waiting: dict[int, list[Path]] = defaultdict(list, {ply: [self._root]})
        self._ending_on: dict[Mention | None, list[Path]] = {}
        self._new: list[Path] = []

    def ranked(self) -> list[Path]:
        paths = [path for paths in self._waiting.values() for path in paths if path.parent]
        return sorted(paths, key=lambda path: -path.final_score)

    def meet(self, mention: Mention) -> None:
        self._new = []
        adjacent = self._ending_on.pop(mention.previous, [])
        plies = [2 * mention.number + side for side in mention.sides] or [mention.ply]
        waiting = [path for ply in plies for path in self._waiting.get(ply, ())]
        if not mention.number and mention.previous:
            waiting = []
        others = [] if self.leader in waiting or self.leader in adjacent else [self.leader]
        weight = look(mention, self.emphasis)
        previous = mention.previous
        is_alike = previous is not None and self.emphasis.is_alike(mention, previous)
        goes_on = is_alike and is_in_run(mention)
        for path in dict.fromkeys([*adjacent, *waiting, *others]):
            is_adjacent = is_alike and path in adjacent
            is_in_step = path.ply in plies or (is_adjacent and not mention.number)
            own = weight + evidence.by_habit(path.habit, mention)
            # A bracket that the writer never closed may seem to hold a part of the game.
            own -= evidence.IN_BRACKETS * bool(
                0 < mention.depth <= path.mention.depth and path.run > 2
            )
            if is_adjacent and goes_on and is_in_step:
                self._extend(path, mention, 0.0, may_fail=True, is_new_run=False)
                path.passed += _cost_of_leaving(mention)
            elif is_in_step and (mention.number or not goes_on):
                self._enter(path, mention, own + evidence.IN_MID_RUN * goes_on, goes_on)
            elif mention.number:
                self._out_of_step(path, mention, own, is_adjacent)
            elif mention is self._root.mention:
                self._extend(path, mention, 0.0, may_fail=True)
            elif not goes_on and path.parent and mention.index - path.mention.index < 10:
                is_plain = own >= evidence.LOOKS_SURELY_PLAYED
                self._extend(path, mention, own + evidence.UNNUMBERED, is_plain)
        self._keep(mention)

    def _enter(self, path: Path, mention: Mention, weight: float, is_mid_run: bool) -> None:
        if not path.parent and self.leader.length >= 10:
            return  # that is another game
        is_likely = path.ply == mention.ply
        is_undotted = mention.text and mention.start - mention.head == len(str(mention.number)) + 1
        if not is_likely and not (is_undotted and mention.breaks):
            weight += evidence.BLACK_WITHOUT_DOTS
        is_slip = not mention.written or mention.previous is path.mention
        may_fail = weight >= evidence.LOOKS_PLAYED - 2 * is_slip or mention is self._root.mention
        is_legal = self._extend(
            path, mention, weight, may_fail and (is_likely or not mention.written)
        )
        if (is_legal or is_likely) and not is_mid_run:
            path.let_pass(weight + evidence.IS_LEGAL * is_legal)

    def _out_of_step(self, path: Path, mention: Mention, weight: float, is_adjacent: bool) -> None:
        """A move is missing, or a number is wrong. Replay reports either."""
        if not path.parent:
            return
        ahead = mention.ply - path.ply
        is_left_out = (
            0 < ahead <= 4 if is_adjacent else ahead == 1 and weight >= evidence.LOOKS_PLAYED
        )
        if is_left_out:
            self._extend(path, mention, weight + evidence.MOVE_LEFT_OUT, True, ply=mention.ply)
            path.let_pass(weight)
        looks_played = is_adjacent or weight >= evidence.LOOKS_SURELY_PLAYED
        if looks_played and path.position and ahead % 2 == 0:
            cost = evidence.MISNUMBERED + min(weight, evidence.LOOKS_SURELY_PLAYED)
            self._extend(path, mention, cost, False)
            if not is_left_out and abs(ahead) == 2:  # and the numbers go on from there
                self._extend(path, mention, cost + evidence.MOVE_LEFT_OUT, False, ply=mention.ply)

    def _extend(
        self,
        path: Path,
        mention: Mention,
        weight: float,
        may_fail: bool,
        is_new_run: bool = True,
        ply: int = 0,
    ) -> bool:
        """Whether the move is legal."""
        run, habit = path.run + 1, path.habit
        if is_new_run:
            run, habit = 1, max(-2, min(3, habit + (1 if mention.is_on_own_line else -1)))
        gains = evidence.FIRST_MOVES_OF_RUN
        score = (
            path.standing + weight + (gains[run - 1] if run <= len(gains) else evidence.LATER_MOVE)
        )
        if path.parent:
            note = min(mention.index - path.mention.index - 1, evidence.LONGEST_NOTE)
            score += evidence.MENTION_IN_NOTE * note
            score += evidence.AFTER_RESULT * evidence.ending(path.mention) / evidence.RESULT

        def add(
            move: LegalMove | None, language: int, position: Snapshot | None, more: float
        ) -> None:
            is_fault = path.position is not None and move is None
            self._new.append(
                Path(
                    path, mention, move, language, position, (ply or path.ply) + 1, score + more,
                    path.length + 1, run, habit, path.faults + is_fault,
                )
            )  # fmt: skip

        if path.position is None:
            add(None, 0, None, evidence.WITHOUT_BOARD * is_new_run)
            return True
        for move, language in self.letters.readings(path.position, mention):
            more = evidence.fit(mention, move) + evidence.OTHER_LANGUAGE * language
            add(move, language, path.position.after(move), more)
            return True
        if may_fail and score > self.leader.standing - _HOPELESS:
            cost = evidence.ILLEGAL if mention.written else evidence.MISWRITTEN
            add(None, 0, None, cost + evidence.WITHOUT_BOARD)
            # The board that was probably meant keeps the later notes apart from the game.
            legal = path.position.legal_moves()
            for meant in closest_moves(mention.text, legal, self.letters.languages[0]):
                add(None, 0, path.position.after(meant), cost)
        return False

    def _keep(self, mention: Mention) -> None:
        kept: dict[tuple[int, int], Path] = {}
        for path in sorted(self._new, key=lambda path: -path.score):
            kept.setdefault((path.ply, path.position.key if path.position else 0), path)
        paths = _best(list(kept.values()))
        if not paths:
            return
        self._ending_on[mention] = paths
        for ply in {path.ply for path in paths}:
            waiting = self._waiting[ply] + [path for path in paths if path.ply == ply]
            self._waiting[ply] = _best(sorted(waiting, key=lambda path: -path.standing))
        if paths[0].score > self.leader.standing or not self.leader.parent:
            self.leader = paths[0]


def _best(ranked: list[Path]) -> list[Path]:
    return [path for path in ranked[:_BEAM] if path.standing > ranked[0].standing - _HOPELESS]


def _cost_of_leaving(mention: Mention) -> float:
    """A note may well begin with a move or a square, but then its sentence goes on."""
    if mention.next_word[:1].islower():
        return evidence.LEAVES_FOR_SENTENCE
    if not mention.written:
        return evidence.LEAVES_SLIP
    return evidence.LEAVES_RUN if mention.number else evidence.LEAVES_RUN_UNNUMBERED
