"""Finds the main line: the best-supported path through the moves that a text mentions.

Paths wait under the number of the move that they need next. A mention extends those that wait for
it, and costs them something if they let it pass. Only a few wait under each number, so the work
grows in step with the text.
"""

from operator import attrgetter

import cython
from cython import declare
from cython.cimports.rokade.buffer import Flag, Object, Size
from cython.cimports.rokade.engine import snapshot as snapshots
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.text.prose.evidence import by_habit, ending, fit, is_in_run, look
from cython.cimports.rokade.text.prose.mention import Mention

from rokade.engine.snapshot import Snapshot
from rokade.notation.closeness import closest_moves
from rokade.text.prose import evidence as weights
from rokade.text.prose.letters import Letters

BEAM = declare(Size, 10)
HOPELESS = declare(cython.double, 14.0)  # a path this far behind another is given up
BY_STANDING = attrgetter("standing")


@cython.final
@cython.trashcan(True)  # type: ignore[no-untyped-call]
@cython.cclass
class Path:
    parent = declare("Path", visibility="readonly")  # type: ignore[call-overload]
    mention = declare(Mention, visibility="readonly")
    move = declare(Move, visibility="readonly")  # 0 at a fault, and after one that leaves no board
    language = declare(Size, visibility="readonly")
    position = declare(Object, visibility="readonly")
    ply = declare(Size, visibility="readonly")  # of the next move, as the text numbers it
    score = declare(cython.double, visibility="readonly")
    standing = declare(cython.double, visibility="readonly")  # less what it has let pass since
    length = declare(Size, visibility="readonly")
    run = declare(Size, visibility="readonly")  # moves since the last note
    faults = declare(Size, visibility="readonly")
    habit: cython.int
    missed: cython.double  # how played the likeliest next move looked

    @cython.cfunc
    def stops_short(self) -> Object:
        own: Mention = self.mention
        following: Mention = own.following
        if following is None or own.closing is not None or following.labels != own.labels:
            return False
        is_note: Flag = (
            following.next_word[:1].islower() and following.breaks + (not following.number) > 0
        )
        return (is_in_run(following) or 0 < following.ply - self.ply <= 4) and not is_note

    @cython.cfunc
    def ends_in_first_fault(self) -> Object:
        own: Mention = self.mention
        if not self.faults or self.parent.faults or self.run != 1 or own.cue == "side_line":
            return False
        is_last_word: Flag = own.written is not None and not own.next_word and own.following is None
        return is_last_word and (not own.number or own.ply == self.parent.ply)

    @property
    def final_score(self) -> float:
        score = self.standing + (ending(self.mention) or weights.STOPS_BEFORE * self.missed)
        score += weights.MATE_ON_BOARD * (self.move & MoveBits.GIVES_MATE != 0)
        score += weights.ENDS_IN_FAULT * self.ends_in_first_fault()
        return float(score + weights.STOPS_IN_RUN * self.stops_short())

    @cython.cfunc
    def let_pass(self, weight: cython.double) -> Object:
        if weight > 0 and not ending(self.mention):
            self.standing += weights.PASSES_OVER * weight
            self.missed = max(self.missed, weight)

    def steps(self) -> list["Path"]:
        steps = []
        path: Path = self
        while path.parent is not None:
            steps.append(path)
            path = path.parent
        return steps[::-1]


@cython.cfunc
def best_of(paths: list[Path]) -> list[Path]:
    if len(paths) < 2:
        return paths
    paths.sort(key=BY_STANDING, reverse=True)
    floor: cython.double = paths[0].standing - HOPELESS
    return [path for path in paths[:BEAM] if cython.cast(Path, path).standing > floor]


@cython.cfunc
def cost_of_leaving(mention: Mention) -> Object:
    """A note may well begin with a move or a square, but then its sentence goes on."""
    if mention.next_word and mention.next_word[0].islower():
        return weights.LEAVES_FOR_SENTENCE
    if mention.written is None:
        return weights.LEAVES_SLIP
    return weights.LEAVES_RUN if mention.number else weights.LEAVES_RUN_UNNUMBERED


@cython.final
@cython.cclass
class Search:
    letters = declare(Object, visibility="readonly")
    emphasis = declare(Object, visibility="readonly")
    leader = declare(Path, visibility="readonly")
    root: Path
    waiting: dict[int, list[Path]]
    ending_on: dict[Mention, list[Path]]
    new: list[Path]
    mention: Mention  # the one that is being met

    def __init__(
        self,
        first: Mention,
        start: Snapshot | None,
        ply: int,
        sample: list[Mention],
        told: str | None,
    ) -> None:
        self.letters, self.emphasis = Letters(sample, told), weights.Emphasis(sample)
        self.leader = self.root = Path()
        self.root.mention, self.root.position, self.root.ply = first, start, ply
        self.waiting, self.ending_on = {ply: [self.root]}, {}

    def ranked(self) -> list[Path]:
        """Those that lag far behind the leader need no final score."""
        floor: cython.double = self.leader.standing - 4 * HOPELESS
        paths = [
            path
            for paths in self.waiting.values()
            for path in paths
            if path.length and path.standing > floor
        ]
        return sorted(paths, key=attrgetter("final_score"), reverse=True)

    @cython.cfunc
    def candidates(self, adjacent: list[Path]) -> list[Path]:
        mention: Mention = self.mention
        paths = list(adjacent)
        plies = [2 * mention.number + side for side in mention.sides]
        if not mention.number and mention.previous is None:
            plies = [mention.ply]
        for ply in plies:
            paths += [path for path in self.waiting.get(ply, ()) if path not in adjacent]
        if self.leader not in paths:
            paths.append(self.leader)
        return paths

    def meet(self, mention: Mention) -> None:
        self.new, self.mention = [], mention
        adjacent = self.ending_on.pop(mention.previous, [])
        weight: cython.double = look(mention, self.emphasis)
        is_alike: Flag = mention.previous is not None and self.emphasis.is_alike(
            mention, mention.previous
        )
        goes_on: Flag = is_alike and is_in_run(mention)
        path: Path
        for place, path in enumerate(self.candidates(adjacent)):
            own: cython.double = weight + by_habit(path.habit, mention)
            # A bracket that the writer never closed may seem to hold a part of the game.
            if 0 < mention.depth <= path.mention.depth and path.run > 2:
                own -= weights.IN_BRACKETS
            self.offer(path, own, is_alike and place < len(adjacent), goes_on)
        self.keep()

    @cython.cfunc
    def offer(self, path: Path, weight: cython.double, is_adjacent: Flag, goes_on: Flag) -> Object:
        mention: Mention = self.mention
        is_in_step: Flag = path.ply == mention.ply or (is_adjacent and not mention.number)
        is_in_step |= len(mention.sides) == 2 and path.ply == mention.ply + 1
        if is_adjacent and goes_on and is_in_step:
            self.extend(path, 0.0, True, False, 0)
            path.standing += cost_of_leaving(mention)
        elif is_in_step and (mention.number or not goes_on):
            self.enter(path, weight + weights.IN_MID_RUN if goes_on else weight, goes_on)
        elif mention.number:
            self.out_of_step(path, weight, is_adjacent)
        elif mention is self.root.mention:
            self.extend(path, 0.0, True, True, 0)
        elif not goes_on and path.length and mention.index - path.mention.index < 10:
            self.extend(
                path, weight + weights.UNNUMBERED, weight >= weights.LOOKS_SURELY_PLAYED, True, 0
            )

    @cython.cfunc
    def enter(self, path: Path, weight: cython.double, is_mid_run: Flag) -> Object:
        mention: Mention = self.mention
        if not path.length and self.leader.length >= 10:
            return  # that is another game
        is_likely: Flag = path.ply == mention.ply
        if not is_likely and not (
            mention.breaks and mention.start - mention.head == len(str(mention.number)) + 1
        ):
            weight += weights.BLACK_WITHOUT_DOTS
        is_slip: Flag = mention.written is None or mention.previous is path.mention
        may_fail: Flag = (
            weight + 2 * is_slip >= weights.LOOKS_PLAYED or mention is self.root.mention
        )
        is_legal: Flag = self.extend(
            path, weight, may_fail and (is_likely or mention.written is None), True, 0
        )
        if (is_legal or is_likely) and not is_mid_run:
            path.let_pass(weight + weights.IS_LEGAL if is_legal else weight)

    @cython.cfunc
    def out_of_step(self, path: Path, weight: cython.double, is_adjacent: Flag) -> Object:
        """A move is missing, or a number is wrong. Replay reports either."""
        if not path.length:
            return
        ply: Size = self.mention.ply
        ahead: Size = ply - path.ply
        is_left_out: Flag = (
            0 < ahead <= 4 if is_adjacent else ahead == 1 and weight >= weights.LOOKS_PLAYED
        )
        if is_left_out:
            self.extend(path, weight + weights.MOVE_LEFT_OUT, True, True, ply)
            path.let_pass(weight)
        if (
            ahead % 2 == 0
            and path.position is not None
            and (is_adjacent or weight >= weights.LOOKS_SURELY_PLAYED)
        ):
            cost: cython.double = weights.MISNUMBERED + min(weight, weights.LOOKS_SURELY_PLAYED)
            self.extend(path, cost, False, True, 0)
            if not is_left_out and abs(ahead) == 2:  # and the numbers go on from there
                self.extend(path, cost + weights.MOVE_LEFT_OUT, False, True, ply)

    @cython.cfunc
    def extend(
        self, path: Path, weight: cython.double, may_fail: Flag, is_new_run: Flag, ply: Size
    ) -> Object:
        """Returns whether the move is legal."""
        mention: Mention = self.mention
        run: Size = 1 if is_new_run else path.run + 1
        score: cython.double = path.standing + weight
        score += weights.FIRST_MOVES_OF_RUN[run - 1] if run <= 3 else weights.LATER_MOVE
        if path.length and (note := mention.index - path.mention.index - 1):
            score += weights.MENTION_IN_NOTE * min(note, weights.LONGEST_NOTE)
        if path.length and path.mention.endings:
            score += weights.AFTER_RESULT * ending(path.mention) / weights.RESULT
        if path.position is None:
            self.add(path, 0, None, score + weights.WITHOUT_BOARD * is_new_run, run, ply)
            return True
        moves, language = self.letters.readings(path.position, mention, path)
        for move in moves:
            more = fit(mention, move) + weights.OTHER_LANGUAGE * language
            self.add(
                path, move, path.position.after(move), score + more, run, ply
            ).language = language
        cost: cython.double = weights.MISWRITTEN if mention.written is None else weights.ILLEGAL
        if not moves and may_fail and score > self.leader.standing - HOPELESS:
            self.add(path, 0, None, score + cost + weights.WITHOUT_BOARD, run, ply)
            # The board that was probably meant keeps the later notes apart from the game.
            if score + cost > self.leader.standing - HOPELESS:
                legal = path.position.legal_moves()
                for meant in closest_moves(mention.text, legal, self.letters.languages[0]):
                    self.add(path, 0, path.position.after(meant), score + cost, run, ply)
        return len(moves) > 0

    @cython.cfunc
    def add(
        self,
        parent: Path,
        move: Move,
        position: Snapshot | None,
        score: cython.double,
        run: Size,
        ply: Size,
    ) -> Path:
        path: Path = Path.__new__(Path)
        path.parent, path.mention, path.move, path.position = parent, self.mention, move, position
        path.ply, path.length, path.run = (ply or parent.ply) + 1, parent.length + 1, run
        path.score = path.standing = score
        path.habit = parent.habit
        if run == 1:
            path.habit = max(-2, min(3, parent.habit + (1 if self.mention.is_on_own_line else -1)))
        path.faults = parent.faults + (parent.position is not None and not move)
        self.new.append(path)
        return path

    @cython.cfunc
    def keep(self) -> Object:
        if not self.new:
            return
        path: Path
        kept: dict[int, Path] = {}
        self.new.sort(key=BY_STANDING, reverse=True)
        for path in self.new:
            key = 0 if path.position is None else snapshots.position_in(path.position).key
            kept.setdefault(key ^ path.ply, path)
        paths = self.ending_on[self.mention] = best_of(list(kept.values()))
        for ply in {path.ply for path in paths}:
            self.waiting[ply] = best_of(
                self.waiting.get(ply, []) + [path for path in paths if path.ply == ply]
            )
        if paths[0].score > self.leader.standing or not self.leader.length:
            self.leader = paths[0]
