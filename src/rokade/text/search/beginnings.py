"""Lists the ways in which a game could begin at a move, each with its clues."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from cython.cimports.rokade.text.search.clues import Clue, Clues, clue, clue_if, of_ending
from cython.cimports.rokade.text.search.mention import Mention
from cython.cimports.rokade.text.search.path import Path

from rokade.text.boards import legal_plies, positions_along
from rokade.text.cues import any_of
from rokade.text.outline.headings import title_in
from rokade.text.outline.preface import HEADING_REACH, LINE
from rokade.text.search.doubts import WHOLE_GAME
from rokade.text.search.letters import Letters
from rokade.text.segments import BLANK_LINE

_SAMPLE = 200  # mentions from which a game's letters and emphasis are learnt
NEAR = 20  # mentions
_SLIPS_IN_DIAGRAM = 4  # squares: two pieces out of place
_AROUND_RUN = clue(Clue.HEADING) | clue(Clue.MARKED) | clue(Clue.SENTENCE_GOES_ON)
_DIAGRAM = re.compile(rf"(?<!\w){any_of('diagram')}(?!\w)".encode())
_TO_NEXT_LINE = re.compile(rb"[^\r\n]*+\s++(?![a-z]{2}[^:]*\Z)[^\r\n]*+")
_STOP = re.compile(rb"[.!]")
_GAME_LABEL = re.compile(r"\W*[^\W\da-z]\w+\.? \d{1,3}\W*")


class Beginnings:
    def __init__(self, mentions: Any, language: str | None) -> None:
        self.mentions, self._text, self.language = mentions, mentions.text, language
        self.announced: set[Mention] = set()  # as first moves, by tags or as solutions
        self._listed: tuple[Mention, ...] = ()  # the first moves on the last two lines of a list
        self._given: Any = None  # the last start from a position, and its clues

    def at(self, first: Mention, layout: Clues, before: Path, goes_on: bool) -> Iterator[Any]:
        """The games so far end with `before`. With `goes_on`, one of them can play this move."""
        yield from self._after_try(first, layout)
        is_over = before.ending & clue(Clue.RESULT)
        is_new = is_over and self._takes_heading(first, before)
        may_be_game = self._may_open_game(first, goes_on and not is_over)
        is_taken = may_be_game or (goes_on and not is_new)
        may_be_fragment = not is_taken and _may_open_fragment(first, before, is_new)
        if not (first.position or may_be_game or may_be_fragment):
            return
        has_heading = is_new if is_over else self._takes_heading(first, before)
        is_in_note = _is_in_last_note(first, before, self._text)
        place = layout & ~clue(Clue.IN_SENTENCE) | clue_if(Clue.MARKED, "bold" in first.labels)
        place |= clue(Clue.HEADING) if has_heading else clue_if(Clue.IN_LAST_NOTE, is_in_note)
        if first.position:
            start = self._start(first, before, first.position.fen(first.number, first.has_dots))
            clues = _of_position(first, start, self._text)
            self._given = start, clues | place & ~layout
            yield start, clues | place
        if may_be_game:
            clues = _of_game(first, place, self._text, self._is_listed(first))
            yield self._start(first, before, None), clues
        elif may_be_fragment:
            floor = self.mentions.found[first.index - 1].end if first.index else self.mentions.start
            has_diagram = _DIAGRAM.search(self._text, max(floor, first.head - 200), first.head)
            is_near = before.games and -8 <= first.ply - before.ply <= 2
            clues = clue_if(Clue.DIAGRAM_WORD, has_diagram) | clue_if(Clue.NEAR_LAST_GAME, is_near)
            yield before.begin([first], None, None, None), clue(Clue.FRAGMENT) | clues | place

    def _after_try(self, first: Mention, layout: Clues) -> Iterator[Any]:
        """The first move under a position may be a try, and a later one the solution."""
        if self._given and first.number and not first.position:
            start, clues = self._given
            if first.ply == start.mention.ply and first.index < start.mention.index + NEAR:
                yield start, clues | layout & ~clue(Clue.IN_SENTENCE)

    def _start(self, first: Mention, before: Path, fen: str | None) -> Any:
        sample = [first]
        for mention in self.mentions.since(first.index + 1, _SAMPLE):
            if mention.position or (len(sample) > 3 and mention.is_first_move and mention.breaks):
                break
            sample.append(mention)
        start = next(iter(positions_along([], fen)), None)  # replay reports a bad FEN
        return before.begin(sample, start, fen, Letters(sample, self.language))

    def _may_open_game(self, first: Mention, goes_on: bool) -> bool:
        """In a sentence, a first move that no second follows is not worth a search."""
        if not first.number:
            plies = 6 if not first.breaks else 2 if first.index else 1
            is_taken = goes_on and legal_plies(first.run(2)) < 2
            return not (is_taken or first.position or first.ply > 2) and first.has_run_of(plies)
        if first in self.announced or not first.is_first_move:
            return first in self.announced and not first.position
        if first.breaks or first.has_run_of(2) or not (first.words_on_line or first.previous):
            return first.breaks or not (first.previous and first.previous.number == 1)
        return any(3 <= later.ply <= 4 for later in self.mentions.since(first.index + 1, NEAR))

    def _is_entry(self, first: Mention) -> bool:
        """It does not go on later. Its words are few, and no sentence if they come first."""
        last = first.run()[-1]
        has_stop = _STOP.search(self._text, last.end, last.tail + 1) and not first.opens_sentence
        is_sentence = not first.breaks and (has_stop or first.has_words_up_to(last))
        goes_on = any(one.ply == last.ply + 1 for one in self.mentions.since(last.index + 1, 1))
        return not (is_sentence or goes_on) and first.is_first_move and 0 < first.words_on_line < 20

    def _is_listed(self, first: Mention) -> bool:
        """In a list of games or openings, each line has a name or a remark beside its moves."""
        text, last = self._text, first.run()[-1]
        for other in self.mentions.since(last.index + 1, 1) if self._is_entry(first) else ():
            if self._is_entry(other) and _TO_NEXT_LINE.fullmatch(text, last.end, other.head):
                self._listed = first, other
        return first in self._listed

    def _takes_heading(self, first: Mention, before: Path) -> bool:
        """Tags or a heading stand above it, and it is no quoted opening."""
        may_have = first.is_first_move or (first.breaks and first.previous is None)
        if first in self.announced or not may_have:
            return first in self.announced
        last = first.run(2 * WHOLE_GAME)[-1]
        ends_sentence = not of_ending(last) and _STOP.search(self._text, last.end, last.tail + 1)
        is_quoted = ends_sentence or (last.next_word[:1].islower() and not last.closing)
        for game in self.mentions.since(last.index + 1, 1) if is_quoted else ():
            is_next = game.is_first_move and (game.breaks or not first.opens_sentence)
            if is_next and first.words_on_line and not self._has_heading(game, last.end):
                return False  # it leaves the heading to the game that follows it
        return self._has_heading(first, before.mention.end if before.games else 0)

    def _has_heading(self, first: Mention, last_move: int) -> bool:
        """A line names the players or is as "Game 2", since the move that ends at `last_move`."""
        start = max(self.mentions.start, first.head - HEADING_REACH)
        if last_move > start:
            start = self._text.find(b"\n", last_move, first.head) + 1 or first.head
        above = LINE.findall(self._text, start, first.head)[-6:]
        lines = [line.decode(errors="replace") for line in above]
        is_labelled = first.is_first_move and any(map(_GAME_LABEL.fullmatch, lines))
        return is_labelled or any("White" in title_in(line).tags for line in lines)


def _is_in_last_note(first: Mention, before: Path, text: bytearray) -> bool:
    is_over = before.ending & (clue(Clue.RESULT) | clue(Clue.LOOSE_RESULT))
    is_apart = first.position or (is_over and (first.breaks or first.cue == "played"))
    is_near = before.games and not BLANK_LINE.search(text, before.mention.end, first.head)
    return bool(first.words_on_line and is_near and not is_apart)


def _of_game(first: Mention, place: Clues, text: bytearray, is_listed: bool) -> Any:
    """A line of moves may have a slip in it. The start of a text counts as a heading."""
    is_bare = not first.has_words_up_to(first)
    is_line = is_listed or not first.words_on_line or (first.breaks and is_bare)
    run = first.run()
    is_labelled = first.opens_sentence and (is_bare or len(run) >= WHOLE_GAME)
    is_labelled |= first.cue == "played" and not place & clue(Clue.IN_LAST_NOTE)
    opens_line = first.breaks and (first.opens_sentence or not _is_wrapped(text, first.head))
    clues: Clues = place | clue_if(Clue.OPENS_LINE, opens_line)
    if is_line and (len(run) > 1 or not first.next_word):
        clues = clue(Clue.GAME_SET_OFF) | place & clue(Clue.HEADING)
    elif len(run) >= 4 and (is_labelled or of_ending(run[-1]) & ~clue(Clue.LOOSE_RESULT)):
        clues = clue(Clue.GAME_IN_ONE_RUN) | place & _AROUND_RUN
    opens_text = first.breaks and not (first.index or first.letters_before or first.position)
    is_named = opens_text or (is_listed and not first.cue)
    return clues | clue(Clue.GAME) | clue_if(Clue.HEADING, is_named)


def _is_wrapped(text: bytearray, head: int) -> bool:
    """Whether the line above it ended for want of room."""
    above, line = LINE.findall(text, max(0, head - 200), head), LINE.findall(text, head, head + 300)
    return bool(above and len(above[-1]) > max(30, 0.7 * len(line[0])))


def _may_open_fragment(first: Mention, before: Path, is_due: bool) -> bool:
    """Not one move in a sentence, nor a side line of the game before unless another `is_due`."""
    is_set_off = (first.breaks and not first.words_on_line) or "bold" in first.labels
    is_run = first.ply and (is_set_off or first.has_run_of(2))
    is_apart = not (first.previous and first.previous.ply) or first.breaks
    if not (is_run and (is_apart or first.has_run_of(WHOLE_GAME))):
        return False
    steps = takewhile(lambda step: first.ply <= step.ply, before.backwards())
    board = next((step.position for step in steps if step.ply == first.ply < before.ply), None)
    run = first.run(6)
    return is_due or not board or legal_plies(run, board.fen()) < len(run)


def _of_position(first: Mention, start: Path, text: bytearray) -> Any:
    """A game that may go on may have reached that position, but for slips if its numbers go on."""
    before: Path = start.parent
    steps = () if before.ending & clue(Clue.RESULT) else before.backwards()
    reached = (step.position.fen().split()[0] for step in steps if step.position)
    distance = min(map(first.position.distance_to, reached), default=64)
    is_seen = distance <= (_SLIPS_IN_DIAGRAM if first.number > 1 else 0)
    is_own = start.position or not BLANK_LINE.search(text, first.position.end, first.head)
    return clue_if(Clue.FROM_POSITION, is_own) | clue_if(Clue.SEEN_POSITION, is_seen)
