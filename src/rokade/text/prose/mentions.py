"""Lists the moves that a text mentions, each with what stands around it. No board is asked yet."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import cython
from cython import declare
from cython.cimports.rokade.buffer import Flag, Object, Size, Text
from cython.cimports.rokade.text.prose.mention import Mention

from rokade.game.model.block import Block
from rokade.notation.written_move import Form, WrittenMove
from rokade.text.cues import CUES, nearest_cue
from rokade.text.glued import words_between
from rokade.text.moves import is_two_moves, joined, split_in_two, split_novelty
from rokade.text.prose.stretches import stretch_at
from rokade.text.tokens import Word, byte_size
from rokade.text.words import (
    CLOSING_WORDS,
    as_sign,
    is_clear_move,
    is_clear_text,
    is_miswritten_move,
    value_of,
    written_move,
)

BESIDE = re.compile(rb"[ \t.,;:}]{1,4}")  # between a position and a move on its line
QUOTES = "\"'“”‘’„«»‹›*_`"
FOOTNOTE = re.compile(f"[{QUOTES}⁰¹²³⁴-⁹⁾]+:?$")
NO_SLIP = re.compile(r"[^\W\d]{5}|-[a-z]{3}|['’/]|^[A-E]\d\d:?$")
SCANNED = str.maketrans("lIó^", "116-")
PLAINLY_RESIGNS = re.compile("(?i)resign|abandon|opg|gezien| op$")
ALL_CUES = frozenset[str]().union(*CUES.values())
BOLD = frozenset({"bold"})
BLACK_ONLY, EITHER_SIDE = (1,), (0, 1)


@lru_cache(maxsize=1 << 16)
def may_be_slip(text: str) -> bool:
    if NO_SLIP.search(text) or text.lower() in ALL_CUES:
        return False
    is_scanned = ("x" in text or not text.isalpha()) and written_move(text.translate(SCANNED))
    return bool(is_scanned or is_miswritten_move(text))


@lru_cache(maxsize=1 << 16)
def kind_of(text: str) -> str:
    """Tells a "move" and "prose" from a word that needs a look at its neighbours."""
    written = written_move(text)
    if (
        written
        and (text.replace("+", "").isalnum() or written.form is Form.DESCRIPTIVE)
        and is_clear_text(text)
        and not written.promotion
    ):
        return "move" if text.strip("0") else ""
    is_word = text.isalpha() and len(text) > 2 and not (written or text.endswith("N"))
    return "prose" if is_word and not may_be_slip(text) else ""


def trimmed(word: Word) -> Word:
    """Takes off quotes and the mark of a footnote."""
    if word.text.isalnum() and word.text.isascii():
        return word
    inner = word.text.lstrip(QUOTES)
    start = word.start + byte_size(word.text[: len(word.text) - len(inner)])
    inner = FOOTNOTE.sub("", inner)
    return Word("WORD", inner, start, start + byte_size(inner))


@cython.final
@cython.cclass
class Mentions:
    """Reads from `start` to `end`, no further than it is asked to."""

    text = declare(bytearray, visibility="readonly")
    start = declare(Size, visibility="readonly")
    end = declare(Size, visibility="readonly")
    done = declare(Size, visibility="readonly")
    found = declare(list[Mention], visibility="readonly")
    positions = declare(list[Any], visibility="readonly")
    document: Object
    cuts: Object
    open: list[Mention | None]  # the last at each depth, until prose follows
    last: Mention | None  # while only its own signs have followed
    number: list[Word]  # and its dots
    stray_digits: Object
    sentence: list[str]
    breaks: Size
    is_bold: Flag  # by the stars of Markdown, in plain text
    has_stopped: Flag  # a full stop has followed the last move
    run_is_in_prose: Flag
    dashes_separate: Flag
    next_position: Size
    brackets: set[int]

    def __init__(self, block: Block, start: int, end: int, cuts: list[int]) -> None:
        self.text, self.document, self.cuts = block.text, block.document, cuts
        self.start = self.done = start
        self.end = end
        self.found, self.positions, self.open, self.number, self.sentence = [], [], [None], [], []
        self.breaks = 2

    @cython.ccall
    def get(self, index: Size) -> Mention | None:
        while index + 1 >= len(self.found) and self.done < self.end:
            self.read_stretch()
        return self.found[index] if index < len(self.found) else None

    def since(self, index: Size) -> Iterator[Mention]:
        while (mention := self.get(index)) is not None:
            yield mention
            index += 1

    def read_stretch(self) -> None:
        start = self.done
        self.done, text, positions, self.brackets = stretch_at(self.text, start, self.end)
        self.positions += positions
        for line in re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)[:-1]:
            if len(line) > 1 or line not in "\r\n":
                self.read_line(words_between(line, start, self.cuts), start)
            start += len(line) if line.isascii() else byte_size(line)
            self.breaks = min(2, self.breaks + 1)
            self.is_bold = self.is_bold and self.breaks < 2

    def read_line(self, words: list[Word], done: Size) -> None:
        first: Size = len(self.found)
        place: Size = 0
        has_prose: Flag = False
        for word in words[:40]:
            self.dashes_separate |= (
                not word[1].isalnum() and word[1][-1].isdigit() and is_two_moves(word)
            )
        while place < len(words):
            word = words[place]
            self.read_separators(done, word[2])
            taken: Size = self.read_move(words, place) if word[0] == "WORD" else 0
            if not taken and not self.read_sign(word, words, place + 1):
                has_prose |= len(self.open) == 1
                self.read_prose(word[1].strip(QUOTES))
            place += taken or 1
            done = words[place - 1][3]
        if words:
            self.read_separators(done, done + len(self.text[done : done + 4].partition(b"\n")[0]))
        mention: Mention
        for mention in self.found[first:]:
            mention.is_on_own_line = not has_prose

    @cython.cfunc
    def read_separators(self, start: Size, end: Size) -> Object:
        text: Text = self.text
        has_stop: Flag = False
        while start < end:
            has_stop |= text[start] == ord(".")
            if text[start] == ord("*") and start + 1 < end and text[start + 1] == ord("*"):
                self.is_bold, start = not self.is_bold, start + 1
            start += 1
        if has_stop and not self.number and not (self.sentence and len(self.sentence[-1]) == 1):
            if self.sentence[-1:] != ["bijv"]:
                self.sentence = []
            self.last, self.has_stopped = None, True

    @cython.cfunc
    def read_prose(self, text: str) -> Object:
        if self.last is not None and self.breaks < 2:
            self.last.next_word = text
        if len(self.sentence) > 40:
            del self.sentence[:30]
        self.sentence.append(text.lower().rstrip(":"))
        if ":" in text:
            self.sentence.append(":")
        self.open[-1] = self.last = None
        self.breaks = 0
        if self.number:
            self.number = []

    @cython.cfunc
    def read_sign(self, word: Object, words: list[Word], after: Size) -> Object:
        """Returns False if it is prose."""
        kind: str = word[0]
        if kind == "WORD" and not (self.last is not None and word[1] in ("N", "TN")):
            return not word[1].strip(QUOTES)
        if kind == "NUMBER":
            self.read_number(word, words[after] if after < len(words) else None)
        elif kind == "DOTS" or (kind == "DASH" and self.number):
            self.number.append(word)
        elif word[2] in self.brackets:
            self.open = [*self.open, None] if kind == "OPEN" else self.open[:-1] or [None]
            self.number, self.last, self.sentence = [], None, []
        elif kind == "RESULT" or kind in CLOSING_WORDS:
            return self.read_ending(word, words[after : after + 1])
        else:
            return self.read_annotation(word)
        return True

    @cython.cfunc
    def read_number(self, word: Object, following: Word | None) -> Object:
        is_glued = self.number and following and following[2] == word[3] and following[0] == "WORD"
        if is_glued and self.text[self.number[0].end] == ord("."):
            self.stray_digits = word  # the 1 of "3. 1b5" stands for a letter
        else:
            self.number = [word]

    def read_annotation(self, word: Word) -> bool:
        kind, last = word.type, self.last
        if kind in ("GLYPH", "NAG", "WORD"):
            if last is not None and not self.number:
                last.signs.append(word)
            elif word.text[0] in "!?":
                self.sentence = []
        elif kind in ("CHECK", "EN_PASSANT", "PROMOTION") and last is not None and not last.signs:
            if written := written_move(last.text + as_sign(word)):
                last.text, last.end, last.written = last.text + as_sign(word), word.end, written
        else:
            return kind in ("DASH", "SEMICOLON", "CLOSE", "CAPTURE") or not word.text.strip(QUOTES)
        return True

    def is_closing(self, word: Word, rest: list[Word]) -> bool:
        """Not in "White wins space", "Black gives up a pawn" or "he could have resigned"."""
        if word.type == "RESIGNS" and not CUES["unreal"].isdisjoint(self.sentence[-2:]):
            return False
        goes_on = rest and rest[0].text[:1].islower() and self.text[word.end] == ord(" ")
        is_phrase = goes_on and rest[0].text not in CUES["after_result"]
        return word.type == "RESULT" or not is_phrase or bool(PLAINLY_RESIGNS.search(word.text))

    def read_ending(self, word: Word, rest: list[Word]) -> bool:
        if not self.found or (word.text == "*" and (rest or self.text[word.start - 1] > 32)):
            return True  # a footnote's mark
        if not self.is_closing(word, rest):
            return False
        own = self.open[-1] or (self.open[0] if rest and rest[0].type == "CLOSE" else None)
        (own or self.found[-1]).endings.append(word)
        if own is not None and not own.closing:
            own.closing = word
            own.next_word = rest[0].text if rest and rest[0].type in ("WORD", "OPEN") else ""
            self.open[-1] = None
        self.number, self.last = [], None
        return word.type == "RESULT" or own is not None

    @cython.cfunc
    def read_move(self, words: list[Word], place: Size) -> Object:
        """Returns how many words it takes, or 0."""
        word = words[place]
        is_linked: Flag = place + 2 < len(words) and words[place + 1][0] in ("DASH", "CAPTURE")
        kind = "" if is_linked or self.stray_digits is not None else kind_of(word[1])
        if kind == "move":
            self.add(word, written_move(word[1]))
            return 1
        return 0 if kind else self.read_odd_move(trimmed(word), words[place + 1 : place + 3])

    def read_odd_move(self, word: Word, after: list[Word]) -> int:
        digits, self.stray_digits = self.stray_digits, None
        if digits and digits.end == word.start:
            self.add(joined([digits, word]), None)
            return 1
        if parts := self.parts_of_move(word, after):
            whole = joined(parts)
            # "Nb d7" is a slip for `repair` to mend.
            whole = whole._replace(text="?") if len(parts) == 2 and len(word.text) == 2 else whole
            self.add(whole, written_move(whole.text))
            return len(parts)
        if self.dashes_separate and len(halves := split_in_two(word)) > 1:
            for half in halves[::2]:
                self.add(half, written_move(half.text))
            return 1
        if novelty := split_novelty(word):
            self.add(novelty[0], written_move(novelty[0].text)).signs.append(novelty[1])
            return 1
        written = written_move(word.text)
        if written and written.promotion and written.letter:
            written = None  # the f of a scanned "Da6†"
        is_plain = written and is_clear_move(word) and word.text not in ("00", "000", "--")
        if is_plain or self.stands_for_move(word, written, after):
            self.add(word, written)
            return 1
        return 0

    def parts_of_move(self, word: Word, after: list[Word]) -> list[Word]:
        """Returns those of "e2 - e4", "e5 x d4", "Lf1— b5" or "P f3", and otherwise none."""
        if not after or not (self.number or self.open[-1] is not None):
            return []
        if len(after) == 2 and after[0].type in ("DASH", "CAPTURE"):
            return (
                [word, *after]
                if after[1].type == "WORD" and self.is_linked_move(word, after)
                else []
            )
        return (
            [word, after[0]] if after[0].type == "WORD" and self.is_spaced_move(word, after) else []
        )

    def is_linked_move(self, word: Word, after: list[Word]) -> bool:
        text = word.text + after[0].text + after[1].text
        if written_move(text):
            return after[0].type != "DASH" or not self.dashes_separate
        return bool(self.number) and not written_move(word.text) and may_be_slip(text)

    def is_spaced_move(self, word: Word, after: list[Word]) -> bool:
        if (
            len(word.text) > 2
            or word.text[:1].islower()
            or not written_move(word.text + after[0].text)
        ):
            return False
        if len(word.text) == 2:
            is_due = len(after) == 1 or after[1].type in ("NUMBER", "RESULT")
            return word.text[0].isupper() and bool(
                self.number or (is_due and word.text.lower() not in ALL_CUES)
            )
        return bool(self.number) or word.text not in ("N", "D")  # a novelty, or a diagram

    def stands_for_move(self, word: Word, written: WrittenMove | None, after: list[Word]) -> bool:
        """For what could be a word as well: "de", "Pfe". It must stand where a move is due."""
        if not (written or may_be_slip(word.text)):
            return False
        following = next((other for other in after if other.type != "GLYPH"), None)
        is_odd = not (word.text.isalpha() and word.text.isascii())
        if not self.number:
            return (not written or written.form is not Form.EITHER_SIDE) and self.is_reply(
                following, is_odd
            )
        is_dotted = len(self.number) > 1 or self.text[self.number[0].end] == ord(".")
        ends_moves = not following or following.type != "WORD" or is_clear_move(following)
        return is_odd or (is_dotted and (ends_moves or not written))

    def is_reply(self, following: Word | None, is_odd: bool) -> bool:
        previous = self.open[-1]
        if previous is None or previous.ply % 2 or self.breaks > 1:
            return False
        if following and following.type == "NUMBER":
            return is_odd or value_of(following) == previous.ply // 2 + 1
        return is_odd or not following or following.type in ("RESULT", *CLOSING_WORDS)

    @cython.cfunc
    def add(self, word: Object, written: WrittenMove | None) -> Mention:
        number = self.number
        mention: Mention = Mention(
            len(self.found), word, written, number[0][2] if number else word[2]
        )
        # In "Nodig was 3...g6. 4.Dxf7", the full stop ends a note.
        is_new_sentence: Flag = self.has_stopped and self.run_is_in_prose and len(number) > 0
        mention.previous = None if is_new_sentence else self.open[-1]
        self.count(mention)
        if mention.previous is not None:
            mention.previous.following = mention
        else:
            mention.cue, mention.cue_distance = nearest_cue(self.sentence)
            self.run_is_in_prose = mention.cue == "side_line"
        self.set_in_text(mention)
        self.found.append(mention)
        self.open[-1] = self.last = mention
        self.number, self.sentence, self.breaks, self.has_stopped = [], [""], 0, False
        return mention

    @cython.cfunc
    def is_in_second_column(self, mention: Mention) -> Object:
        """Old books repeat the number before Black's move."""
        previous: Mention = mention.previous
        if (
            previous is None
            or previous.ply != 2 * mention.number
            or self.breaks
            or not previous.breaks
        ):
            return False
        return (
            self.text[mention.head - 2 : mention.head] == b"  " or self.text[mention.head - 1] == 9
        )

    @cython.cfunc
    def count(self, mention: Mention) -> Object:
        previous: Mention = mention.previous
        if self.number and self.number[0][0] == "NUMBER":
            mention.number = int(self.number[0][1].rstrip(":"))
        if mention.number:
            is_black: Flag = len(self.number) > 1 or self.is_in_second_column(mention)
            mention.sides = BLACK_ONLY if is_black else EITHER_SIDE
            mention.ply = 2 * mention.number + is_black
            if (
                previous is not None
                and not previous.ply
                and previous.previous is None
                and self.breaks < 2
            ):
                previous.ply = mention.ply - 1
        elif previous is not None and previous.ply:
            mention.ply = previous.ply + 1

    @cython.cfunc
    def set_in_text(self, mention: Mention) -> Object:
        if self.document is not None:
            mention.labels = self.document.labels_at(mention.end - 1)
        if self.is_bold:
            mention.labels |= BOLD
        after_colon: Flag = len(self.sentence) > 0 and self.sentence[-1] == ":"
        mention.depth, mention.breaks = len(self.open) - 1, self.breaks
        mention.opens_sentence = not self.sentence or after_colon or self.breaks == 2
        if (self.breaks == 2 or (self.breaks and after_colon)) and mention.cue != "played":
            mention.cue = ""
        while self.next_position < len(self.positions):
            position = self.positions[self.next_position]
            is_beside = (
                self.number
                or self.breaks
                or BESIDE.fullmatch(self.text, position.end, mention.head)
            )
            if position.end > mention.head or not is_beside:
                break
            mention.position = position
            self.next_position += 1
