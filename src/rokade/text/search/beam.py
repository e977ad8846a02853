"""Finds the best-supported path through the moves that a text mentions, game after game.

A step plays a move, takes a word for a slip, or ends a game and begins another. What a path passes
over is a note. Paths wait under the number of the move that they need next, and only a few under
each, so the work grows in step with the text.
"""

import pathlib
import tomllib
from collections.abc import Iterator
from operator import attrgetter
from typing import Any

import cython
from cython import declare
from cython.cimports.rokade.buffer import Flag, Object, Size
from cython.cimports.rokade.engine import bitboards, snapshot as snapshots
from cython.cimports.rokade.engine.move_bits import Move, MoveBits
from cython.cimports.rokade.text.search import clues as finder
from cython.cimports.rokade.text.search.clues import Clue, Clues, clue, clue_if
from cython.cimports.rokade.text.search.mention import Mention
from cython.cimports.rokade.text.search.path import Path

from rokade.notation.closeness import closest_moves
from rokade.text.search.clues import Clue as NamedClue  # type: ignore[attr-defined]

WEIGHTS_FILE = pathlib.Path(__file__).with_name("weights.toml")
WEIGHTS = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
BEAM = declare(Size, 10)  # paths under one number
HOPELESS = declare(cython.double, 24.0)  # a path this far behind the leader is given up
UNLIKELY = declare(cython.double, -9.0)  # a fault that costs more is not tried
MOST_IN_NOTE = declare(Size, 800)  # mentions
LONG_NOTE = declare(Size, 6)  # mentions
NEAR_REPLY = declare(Size, 10)  # mentions within which Black's move needs no number
NEAR_WORDS = declare(Size, 200)  # bytes within which a move that is told as played needs none
ESTABLISHED = declare(Size, 6)  # plies, after which a note may be followed by a wrong number
OPENING = declare(Size, 20)  # plies
GAMES_AHEAD = declare(Size, 3)  # once so many more have begun, a game is settled
SET_OFF = declare(Clues, clue(Clue.OWN_LINE) | clue(Clue.MARKED))
BY_SCORE, BY_STANDING = attrgetter("score"), attrgetter("standing")
BY_FINAL = attrgetter("final", "length")


@cython.final
@cython.cclass
class Search:
    beginnings: Object
    weights = declare(cython.double[64])  # type: ignore[misc, valid-type]
    margin: cython.double
    leader: Path
    settled: Path  # ends the games that have been given
    ended: list[Path]  # the best if its game ends here, and those within the margin
    waiting: dict[int, list[Path]]
    ending_on: dict[Mention, list[Path]]
    last_result: Size  # the last mention that ends a game beyond doubt
    new: list[Path]
    mention: Mention  # the one that is being met
    layout: Clues  # of that

    def __init__(self, beginnings: Any, weights: dict[str, Any] = WEIGHTS) -> None:
        self.beginnings, self.margin = beginnings, weights["margin"]
        for which in NamedClue:
            self.weights[which] = weights[which.name.lower()]
        self.leader = self.settled = Path()
        self.ended, self.waiting, self.ending_on, self.last_result = [self.leader], {}, {}, -1

    def games(self, index: Size) -> Iterator[tuple[int, list[Path]]]:
        """Gives the number of each game once it is settled, with the best paths at that point."""
        for mention in self.beginnings.mentions.since(index):
            self.meet(mention)
            if self.ended[0].games > self.settled.games + GAMES_AHEAD:
                last = self.settled = self.ended[0].end_of_game(self.settled.games + 1)
                yield last.games, self.ended
                self.ended = [path for path in self.ended if path.follows(last)]
                self.leader = self.leader if self.leader.follows(last) else self.ended[0]
                for paths in (*self.waiting.values(), *self.ending_on.values()):
                    paths[:] = [path for path in paths if path.follows(last)]
                self.ending_on = {key: paths for key, paths in self.ending_on.items() if paths}
        for number in range(self.settled.games, self.ended[0].games):
            yield number + 1, self.ended

    @cython.cfunc
    def weigh(self, clues: Clues) -> cython.double:
        total: cython.double = 0
        while clues:
            total, clues = total + self.weights[bitboards.lowest_bit(clues)], clues & (clues - 1)
        return total

    def meet(self, mention: Mention) -> None:
        self.new, self.mention, self.layout = [], mention, finder.of_layout(mention)
        adjacent: list[Path] = self.ending_on.pop(mention.previous, [])
        others = [other for ply in mention.plies() for other in self.waiting.get(ply, ())]
        path: Path
        for path in adjacent:
            self.offer(path, path.beginning.emphasis.is_alike(mention, path.mention))
        for path in dict.fromkeys([*others, self.leader]):
            if self.has_hope(path) and path not in adjacent:
                self.offer(path, False)
        is_after_game: Flag = self.ended[0].ending & clue(Clue.RESULT) and mention.is_first_move
        may_begin = not mention.depth or (is_after_game and finder.of_ending(mention.run()[-1]))
        if may_begin and (mention.position or not mention.is_in_run()):
            goes_on: Flag = False
            for path in self.new:
                goes_on |= path.move != 0 and not path.clues & clue(Clue.MISNUMBERED)
            for start, clues in self.beginnings.at(mention, self.layout, self.ended[0], goes_on):
                if start.follows(self.settled):
                    self.extend(start, clues | start.parent.ending, start.ply, False)
        if self.new:
            self.keep()
        if not mention.depth and finder.of_ending(mention) == clue(Clue.RESULT):
            self.last_result = mention.index

    @cython.cfunc
    def has_hope(self, path: Path) -> Flag:
        is_near: Flag = path.length > 0 and self.mention.index - path.mention.index < MOST_IN_NOTE
        return is_near and path.standing > self.leader.standing - HOPELESS

    @cython.cfunc
    def offer(self, path: Path, is_adjacent: Flag) -> Object:
        """Lets a path go on with this mention, in each way that its number allows."""
        mention: Mention = self.mention
        is_in_run: Flag = mention.is_in_run()
        ahead: Size = mention.ply - path.ply
        is_in_step: Flag = ahead == 0 or (ahead == -1 and len(mention.plies()) == 2)
        if is_adjacent and is_in_run and (is_in_step or not mention.number):
            return self.extend(path, 0, path.ply, True)
        if is_adjacent and path.position is None and not (mention.breaks or mention.words_on_line):
            return self.add(path, 0, None, 0, mention.ply, True)  # a slip may upset the count
        is_next: Flag = mention.previous is path.mention  # if in another style
        if is_in_run and not ((mention.number or is_next) and (is_in_step or is_adjacent)):
            return None
        clues: Clues = self.of_run(path) | self.of_note(path) | (0 if is_next else path.leaving)
        if is_in_step:
            clues |= clue_if(Clue.NO_DOTS, ahead < 0 and mention.words_on_line > 0)
            return self.extend(path, clues, path.ply, False)
        return self.offer_out_of_step(path, clues, is_adjacent)

    @cython.cfunc
    def offer_out_of_step(self, path: Path, clues: Clues, is_adjacent: Flag) -> Object:
        """A number is missing or wrong, or a move is left out. Replay reports the last two."""
        mention: Mention = self.mention
        ahead: Size = mention.ply - path.ply
        is_told: Flag = mention.cue == "played" and mention.head - path.mention.end < NEAR_WORDS
        is_due: Flag = is_told or path.ply % 2 or not path.mention.ply or mention.has_run_of(2)
        if not mention.number and is_due and mention.index - path.mention.index < NEAR_REPLY:
            lack: Clue = Clue.NO_DOTS if is_told else Clue.UNNUMBERED
            self.extend(path, clues | clue_if(lack, path.mention.ply), path.ply, False)
        if not (mention.number and (is_adjacent or path.length >= ESTABLISHED)):
            return None
        if 0 < ahead <= (4 if is_adjacent else 2):
            self.add(path, 0, None, clues | clue(Clue.MOVE_LEFT_OUT), mention.ply, False)
        if is_adjacent or (clues & SET_OFF and ahead % 2 == 0):
            self.extend(path, clues | clue(Clue.MISNUMBERED), path.ply, False)
            if abs(ahead) == 2:  # and the numbers go on from there
                self.extend(path, clues | clue(Clue.MISNUMBERED), mention.ply, False)
        return None

    @cython.cfunc
    def of_run(self, path: Path) -> Clues:
        """For one that begins with this mention."""
        clues: Clues = self.layout | path.beginning.emphasis.of_labels(self.mention.labels)
        clues |= clue_if(Clue.IN_BRACKETS, path.mention.depth > 0)
        if clues & clue(Clue.MARKED):  # a writer may never have closed a bracket
            clues &= ~(clue(Clue.IN_SENTENCE) | clue(Clue.IN_BRACKETS))
        if self.mention.cue == path.beginning.mention.cue == "side_line":
            clues &= ~clue(Clue.CUE_AFTER)  # this writer tells a game as "Na 1.e4 e5 was …"
        is_usual: Flag = path.mention.words_on_line > 0 and path.length > path.run
        clues |= clue_if(Clue.AS_USUAL, is_usual and self.mention.words_on_line > 0)
        suggested: Mention = self.mention.previous  # the ! of "Beter is 3...d6!" may be a stop
        if suggested and suggested.cue == "side_line" and suggested.signs and self.mention.number:
            clues = clues & ~clue(Clue.IN_SENTENCE) | clue(Clue.RESUMES)
        return clues | clue(Clue.IN_MID_RUN if self.mention.is_in_run() else Clue.RESUMES)

    @cython.cfunc
    def of_note(self, path: Path) -> Clues:
        """For what lies between the path and this mention."""
        last: Size = path.mention.index
        closing = path.mention.closing
        clues: Clues = clue_if(Clue.AFTER_CLOSING_WORDS, finder.of_ending(path.mention) != 0)
        if path.move and closing and closing.kind == "MATE":  # without a check it is a threat
            clues = clue_if(Clue.AFTER_CLOSING_WORDS, path.move & MoveBits.GIVES_CHECK != 0)
        if self.last_result >= last:  # "gaf op" some words later may be about a side line
            clues = clue(Clue.AFTER_RESULT) | (clues if closing else 0)
        clues |= clue_if(Clue.PASSES_OVER, path.is_followed)
        is_square: Flag = len(path.mention.text) == 2 and path.mention.next_word[:1].islower()
        clues |= clue_if(Clue.LEAVES_FOR_SENTENCE, is_square and self.mention.is_in_run())
        return clues | clue_if(Clue.AFTER_LONG_NOTE, self.mention.index - last > LONG_NOTE)

    @cython.cfunc
    def extend(self, path: Path, clues: Clues, ply: Size, is_in_run: Flag) -> Object:
        """Plays the mention, or else takes it for a slip."""
        mention: Mention = self.mention
        position, letters = path.position, path.beginning.letters
        if position is None:
            return self.add(path, 0, None, clues, ply, is_in_run)
        moves, language = letters.readings(position, mention, path)
        for move in moves:
            step: Path = self.add(path, move, position.after(move), clues, ply, is_in_run)
            step.language = language
        is_first_run: Flag = is_in_run and path.run == path.length and not path.beginning.fen
        is_slip: Flag = not (mention.written and (path.length or path.beginning.fen))
        # A note in the first run would have no other board to stand on.
        clues |= clue_if(Clue.SLIP if is_slip else Clue.ILLEGAL, not is_first_run)
        is_likely: Flag = self.weigh(clues) > UNLIKELY and ply != mention.ply + 1
        if moves or not (is_in_run or is_likely or not path.length):
            return None
        step = self.add(path, 0, None, clues, ply, is_in_run)
        # The board that was probably meant keeps the later notes apart from the game.
        if step.score > self.leader.standing - HOPELESS / 3:
            for meant in closest_moves(mention.text, position.legal_moves(), letters.languages[0]):
                self.add(path, 0, position.after(meant), clues, ply, is_in_run)
        return None

    @cython.cfunc
    def add(
        self, last: Path, move: Move, board: Any, clues: Clues, ply: Size, in_run: Flag
    ) -> Path:
        path: Path = last.step(self.mention, move, board, ply, in_run)
        clues |= clue_if(Clue.NO_BOARD, board is None and path.beginning.position and not in_run)
        clues |= clue_if(Clue.FALSE_MARK, move and finder.has_false_mark(self.mention, move))
        is_early: Flag = path.length <= OPENING and not path.beginning.fen
        is_told: Flag = path.beginning.is_narrated and move != 0 and self.mention.words_on_line > 0
        is_opening: Flag = is_early and (is_told or path.run == path.length)
        clues |= clue_if(Clue.SEEN_POSITION, is_opening and path.transposes())
        is_opening &= move != 0 or path.beginning.mention.position is None  # or that fits better
        path.clues = clues | clue_if(Clue.OPENING_MOVE, is_opening)
        path.score = last.score + self.weigh(path.clues)
        self.new.append(path)
        return path

    def keep(self) -> None:
        """Of paths with one board and number only the best goes on, and remembers its rivals."""
        best: dict[int, Path] = {}
        path: Path
        self.new.sort(key=BY_SCORE, reverse=True)
        for path in self.new:
            if path.move and path.length > 1 and not path.mention.cue:
                path.parent.is_followed |= path.score > path.parent.score + self.margin
            key = 0 if path.position is None else snapshots.position_in(path.position).key
            winner: Path = best.setdefault(key ^ path.ply, path)
            if winner is not path and winner.score - path.score <= self.margin:
                winner.rivals += (path,)
            for other in self.ended[1:] if path.length == 1 else ():
                if other.beginning is not path.beginning:  # as a try and its solution have
                    path.rivals += (other,)
        paths = self.ending_on[self.mention] = list(best.values())[:BEAM]
        for path in paths:
            path.leaving = finder.of_leaving(self.mention, path.beginning.emphasis)
            path.standing = path.score + self.weigh(path.leaving)
            waiting = [other for other in self.waiting.get(path.ply, ()) if self.has_hope(other)]
            self.waiting[path.ply] = waiting = [*waiting, path]
            if len(waiting) > BEAM:
                waiting.remove(min(waiting, key=BY_STANDING))
            if not path.leaving & clue(Clue.LEAVES_RUN):
                self.end(path)
        if paths[0].score > self.leader.standing or not self.leader.length:
            self.leader = paths[0]

    @cython.cfunc
    def end(self, path: Path) -> Object:
        path.ending = finder.of_ending(path.mention) | path.leaving
        is_closed: Flag = path.mention.is_first_move and path.mention.closing is not None
        is_enough: Flag = path.length > 1 or path.beginning.fen is not None or is_closed
        path.ending |= clue_if(Clue.ONE_MOVE, not is_enough)
        path.final = path.score + self.weigh(path.ending)
        if path.final >= self.ended[0].final - self.margin:
            ranked = sorted([*self.ended, path], key=BY_FINAL, reverse=True)[: 2 * BEAM]
            self.ended = [other for other in ranked if other.final >= ranked[0].final - self.margin]
