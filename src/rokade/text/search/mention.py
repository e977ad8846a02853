"""A move that a text mentions, which may or may not have been played."""

from __future__ import annotations

from typing import Any

from cython.cimports.rokade.buffer import Flag, Size

from rokade.game.document import PLAIN
from rokade.text.spellings import FEW_LETTERS


class Mention:
    def __init__(self, index: Size, word: Any, written: Any, head: Size) -> None:
        self.index, self.text, self.start, self.end = index, word.text, word.start, word.end
        self.written = written  # None for a slip
        self.head = head  # where its number begins
        self.number = self.ply = 0  # a ply is twice the number, plus one for Black; a best guess
        self.previous: Mention | None = None  # with no prose between, though perhaps an aside
        self.following: Mention | None = None
        self.depth = 0  # of the brackets around it
        self.breaks = 0  # 1 if it opens a line, 2 a paragraph
        # Prose counts outside brackets and before a result. Letters add up along the text.
        self.words_on_line = self.letters_before = self.letters_through_line = 0
        self.opens_sentence = self.has_dots = False
        self.labels, self.cue, self.next_word = PLAIN, "", ""
        self.signs: Any = ()  # its annotations; a list for every mention would slow the collector
        self.endings: Any = ()  # results and closing words, up to the next mention
        self.closing: Any = None  # the first of those, if no prose comes between
        self.position: Any = None  # given just before it

    def follow(self, previous: Mention | None, number: Size, has_dots: Flag, is_apart: Flag) -> Any:
        self.previous, self.number, self.has_dots = previous, number, has_dots and number > 0
        if previous is not None:
            previous.following = self
            # Old books repeat the number in Black's column.
            is_repeated: Flag = previous.ply == 2 * number > 0 and is_apart
            self.has_dots |= is_repeated and previous.breaks > 0 and self.breaks == 0
            self.ply = previous.ply and previous.ply + 1
        if number:
            self.ply = 2 * number + self.has_dots
        is_after_lone: Flag = previous is not None and not (previous.previous or previous.ply)
        if previous is not None and is_after_lone and self.ply > 2 and self.breaks < 2:
            previous.ply = self.ply - 1

    @property
    def tail(self) -> int:
        return int(self.signs[-1].end if self.signs else self.end)

    @property
    def is_first_move(self) -> bool:
        return self.number == 1 and not self.has_dots

    def has_words_up_to(self, last: Mention) -> bool:
        """Up to the end of that line, and more than a slip would be."""
        return bool(last.letters_through_line - self.letters_before > FEW_LETTERS)

    def plies(self) -> list[int]:
        """Those that it may have. Some write Black's number without dots."""
        has_reply: Flag = len(run := self.run(2)) == 2 and not run[1].number
        may_be_black: Flag = self.number > 0 and not (self.has_dots or has_reply)
        return [self.ply, self.ply + 1] if may_be_black else [self.ply]

    def is_in_run(self) -> Flag:
        """Whether it goes on from the move before it, as far as numbers and lines tell."""
        previous = self.previous
        if previous is None or previous.closing is not None:
            return False
        if not self.number:
            return self.breaks < 2 or not (self.words_on_line or previous.words_on_line)
        if self.breaks == 2 or (self.breaks and self.words_on_line and not previous.words_on_line):
            return False
        if self.ply == 4 and not previous.ply:  # the number of the first move is lost
            return previous.words_on_line < 2 or (previous.previous or previous).opens_sentence
        by_aside: Flag = self.index > previous.index + 1 or self.depth > 0
        return bool(self.ply == previous.ply + 1 and (self.ply % 2 == 0 or by_aside))

    def run(self, most: Size = 1000) -> list[Mention]:
        """Itself and the moves that go on from it, as far as `most` in all."""
        run, later = [self], self.following
        while len(run) < most and later is not None and later.is_in_run():
            run.append(later)
            later = later.following
        return run

    def has_run_of(self, plies: Size) -> bool:
        return bool(len(self.run(plies)) == plies)
