"""A move that a text mentions, which may or may not have been played."""

from typing import TYPE_CHECKING

from cython.cimports.rokade.buffer import Size

from rokade.game.document import PLAIN

if TYPE_CHECKING:
    from rokade.notation.written_move import WrittenMove
    from rokade.text.positions import StartPosition
    from rokade.text.tokens import Word


class Mention:
    def __init__(
        self, index: Size, word: "Word", written: "WrittenMove | None", head: Size
    ) -> None:
        self.index = index
        _, self.text, self.start, self.end = word
        self.written = written  # None for a slip
        self.head = head  # where its number begins
        self.number = 0
        self.sides: tuple[int, ...] = ()  # whose move its number allows, the likelier first
        self.ply = 0  # twice its number, plus one for Black; a best guess, or 0
        self.previous: Mention | None = None  # with no prose between, though perhaps an aside
        self.following: Mention | None = None
        self.labels = PLAIN
        self.depth = 0  # of the brackets around it
        self.breaks = 0  # 1 if it opens a line, 2 a paragraph
        self.is_on_own_line = self.opens_sentence = False
        self.cue, self.cue_distance = "", 0
        self.next_word = ""
        self.signs: list[Word] = []  # its annotations
        self.endings: list[Word] = []  # results and closing words, up to the next mention
        self.closing: Word | None = None  # the first of those, if no prose comes between
        self.position: StartPosition | None = None  # given just before it
        self.reason = "unknown-word"

    @property
    def tail(self) -> int:
        return int(self.signs[-1].end if self.signs else self.end)

    @property
    def is_first_move(self) -> bool:
        return self.number == 1 and self.sides[0] == 0
