"""The moves that a text mentions, each with what stands around it. No board is asked yet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rokade.game.document import PLAIN, Labels
from rokade.game.model.block import Block
from rokade.notation.written_move import Form, WrittenMove
from rokade.text.cues import CUES, nearest_cue
from rokade.text.positions import LOOK_AHEAD, StartPosition, positions_in
from rokade.text.words import (
    CLOSING_WORDS,
    UNREAD_NOTATIONS,
    Word,
    as_sign,
    halves_of,
    is_clear_move,
    is_miswritten_move,
    value_of,
    words_of,
    written_move,
)

_STRETCH = 1 << 14  # bytes that are read at a time, up to the next blank line
_BLANK_LINE = re.compile(rb"\n[ \t\r]*\n(?![^\n]{0,40}[KR][a-h][1-8],)")
_COMMENT = re.compile(r"\{(?:[^{}\n]|\n(?!\s*\n|\d+\.)){0,4000}\}|\[%[^\]]{0,200}\]|\bhttps?://\S+")
# Not the bracket of a smiley, nor that of a label such as "a)" or "b2)".
_BRACKET = re.compile(
    rb"(?<![:;]-)[(\[]|"
    rb"(?P<label>(?<=\s)[A-Za-z]\d{0,2}|(?<=\s)\d\d?(?=\)[ .]*[A-Z]?[a-h][1-8x])|[:;]-?)?[)\]]"
)
_BESIDE = re.compile(rb"[ \t.,;:]{1,4}")  # between a position and a move on its line
_LONGEST_ASIDE = 6000
_QUOTES = "\"'“”‘’„«»‹›*_`"
_FOOTNOTE = re.compile(f"[{_QUOTES}⁰¹²³⁴-⁹⁾]+:?$")
_NO_SLIP = re.compile(r"[^\W\d]{5}|-[a-z]{3}|['’/]|^[A-E]\d\d:?$")
_SCANNED = str.maketrans("lIó^", "116-")
_RESIGNS = re.compile("(?i)resign|abandon|opg")
_ALL_CUES = frozenset[str]().union(*CUES.values())


@dataclass(slots=True, eq=False)
class Mention:
    index: int
    start: int
    end: int
    text: str
    written: WrittenMove | None  # None for a slip
    head: int  # where its number begins
    number: int = 0
    sides: tuple[int, ...] = ()  # whose move its number allows, the likelier first
    ply: int = 0  # numbered; its best guess, or 0
    previous: "Mention | None" = None  # with no prose between, though perhaps an aside
    following: "Mention | None" = None
    labels: Labels = PLAIN
    depth: int = 0
    breaks: int = 0  # 1 if it opens a line, 2 a paragraph
    is_on_own_line: bool = False
    opens_sentence: bool = False
    cue: str = ""
    cue_distance: int = 0
    next_word: str = ""
    signs: list[Word] = field(default_factory=list)  # its annotations
    endings: list[Word] = field(default_factory=list)  # results and closing words, up to the next
    closing: Word | None = None  # the first of those, if no prose comes between
    position: StartPosition | None = None  # given just before it
    reason: str = "unknown-word"

    @property
    def tail(self) -> int:
        return self.signs[-1].end if self.signs else self.end

    @property
    def is_first_move(self) -> bool:
        return self.number == 1 and self.sides[0] == 0


def _may_be_slip(text: str) -> bool:
    is_scanned = ("x" in text or not text.isalpha()) and written_move(text.translate(_SCANNED))
    return (
        bool(is_scanned or is_miswritten_move(text))
        and not _NO_SLIP.search(text)
        and text.lower() not in _ALL_CUES
    )


class Mentions:
    """Reads from `start` to `end`, no further than it is asked to."""

    def __init__(self, block: Block, start: int, end: int) -> None:
        self.text = block.text
        self.start, self.end = start, end
        self.done = start
        self.found: list[Mention] = []
        self._block = block
        self._open: list[Mention | None] = [None]  # the last at each depth, until prose follows
        self._last: Mention | None = None  # while only its own signs have followed
        self._number: list[Word] = []  # and its dots
        self._stray_digits: Word | None = None
        self._sentence: list[str] = []
        self._breaks = 2
        self._is_bold = False  # by the stars of Markdown, in plain text
        self._dashes_separate = False
        self._positions: list[StartPosition] = []

    def get(self, index: int) -> Mention | None:
        while index + 1 >= len(self.found) and self.done < self.end:
            self._read_stretch()
        return self.found[index] if index < len(self.found) else None

    def since(self, index: int) -> Iterator[Mention]:
        while mention := self.get(index):
            yield mention
            index += 1

    def _size(self, text: str) -> int:
        return len(text.encode(errors="surrogateescape"))

    def _read_stretch(self) -> None:
        start = self.done
        blank = _BLANK_LINE.search(self.text, start + _STRETCH, self.end)
        self.done = blank.end() if blank else self.end
        text = self._without_asides(
            self.text[start : self.done].decode(errors="surrogateescape"), start
        )
        plain = text.encode(errors="surrogateescape")
        brackets = {start + place for place in _matched_brackets(plain)}
        for line in re.findall(r"[^\r\n]*(?:\r\n?|\n|\Z)", text)[:-1]:
            words = list(words_of(line, start))
            self._read_line(words, brackets, start)
            start += self._size(line)
            self._breaks = min(2, self._breaks + 1)
            self._is_bold = self._is_bold and self._breaks < 2

    def _without_asides(self, text: str, start: int) -> str:
        """Positions and comments in braces give way to separators of the same size."""
        text = _COMMENT.sub(lambda found: "|" * self._size(found[0]), text)
        parts, done = [], 0
        following = self.text[self.done : min(self.end, self.done + 4 * LOOK_AHEAD)]
        for position in positions_in(text, following.decode(errors="replace")):
            if position.start >= done:
                start += self._size(text[done : position.start])
                size = self._size(text[position.start : position.end])
                self._positions.append(position._replace(start=start, end=start + size))
                parts += [text[done : position.start], "xx".ljust(size, "|")]
                start, done = start + size, position.end
        return "".join([*parts, text[done:]])

    def _read_line(self, words: list[Word], brackets: set[int], done: int) -> None:
        first, has_prose, place = len(self.found), False, 0
        self._dashes_separate |= any(
            word.type == "WORD" and not written_move(word.text) and halves_of(word)
            for word in words[:40]
            if word.text[-1].isdigit()
        )
        while place < len(words):
            word = words[place]
            self._read_separators(self.text[done : word.start])
            taken = self._read_move(words, place) if word.type == "WORD" else 0
            if not taken and not self._read_sign(word, words[place + 1 : place + 2], brackets):
                has_prose |= len(self._open) == 1
                self._read_prose(word)
            place += taken or 1
            done = words[place - 1].end
        self._read_separators(self.text[done : done + 4].partition(b"\n")[0] if words else b"")
        for mention in self.found[first:]:
            mention.is_on_own_line = not has_prose

    def _read_separators(self, between: bytes | bytearray) -> None:
        self._is_bold ^= bool(between.count(b"**") % 2)
        is_abbreviated = self._sentence and len(self._sentence[-1]) == 1
        if b"." in between and not self._number and not is_abbreviated:
            if self._sentence[-1:] != ["bijv"]:
                self._sentence = []
            self._last = None

    def _read_prose(self, word: Word) -> None:
        text = word.text.strip(_QUOTES)
        if self._last and self._breaks < 2:
            self._last.next_word = text
        self._sentence = [*self._sentence[-8:], text.lower().rstrip(":"), *[":"] * (":" in text)]
        self._open[-1] = self._last = None
        self._number, self._breaks = [], 0

    def _read_sign(self, word: Word, rest: list[Word], brackets: set[int]) -> bool:
        """False if it is prose."""
        kind, last = word.type, self._last
        if kind == "NUMBER":
            is_glued = rest and rest[0].start == word.end and rest[0].type == "WORD"
            if self._number and is_glued and self.text[self._number[0].end] == ord("."):
                self._stray_digits = word  # the 1 of "3. 1b5" stands for a letter
            else:
                self._number = [word]
        elif kind == "DOTS" or (kind == "DASH" and self._number):
            self._number.append(word)
        elif word.start in brackets:
            self._open = [*self._open, None] if kind == "OPEN" else self._open[:-1] or [None]
            self._number, self._last = [], None
            self._sentence = []
        elif kind in ("GLYPH", "NAG") or (word.text in ("N", "TN") and last):
            if last and not self._number:
                last.signs.append(word)
            elif word.text[0] in "!?":
                self._sentence = []
        elif kind in ("CHECK", "EN_PASSANT", "PROMOTION") and last and not last.signs:
            if written := written_move(last.text + as_sign(word)):
                last.text, last.end, last.written = last.text + as_sign(word), word.end, written
        elif kind == "RESULT" or kind in CLOSING_WORDS:
            return self._read_ending(word, rest)
        elif kind in UNREAD_NOTATIONS and self._number:
            self._add(word, None).reason = kind.lower().replace("_", "-")
        else:
            return kind in ("DASH", "SEMICOLON", "CLOSE", "CAPTURE") or not word.text.strip(_QUOTES)
        return True

    def _read_ending(self, word: Word, rest: list[Word]) -> bool:
        if not self.found or (word.text == "*" and (rest or self.text[word.start - 1] > 32)):
            return True  # a footnote's mark
        goes_on = rest and rest[0].text[:1].islower() and self.text[word.end] == ord(" ")
        is_phrase = goes_on and rest[0].text not in CUES["after_result"]
        if word.type != "RESULT" and is_phrase and not _RESIGNS.search(word.text):
            return False  # "White wins space", "Black gives up a pawn"
        own = self._open[-1] or (self._open[0] if len(rest) and rest[0].type == "CLOSE" else None)
        (own or self.found[-1]).endings.append(word)
        if own and not own.closing:
            own.closing = word
            is_cited = rest and rest[0].type in ("WORD", "OPEN")
            own.next_word = rest[0].text if is_cited else ""
            self._open[-1] = None
        self._number, self._last = [], None
        return word.type == "RESULT" or bool(own)

    def _read_move(self, words: list[Word], place: int) -> int:
        """How many words it takes, or 0."""
        word, after = self._trimmed(words[place]), words[place + 1 : place + 3]
        if self._stray_digits and self._stray_digits.end == word.start:
            digits = self._stray_digits
            self._add(Word("WORD", digits.text + word.text, digits.start, word.end), None)
            return 1
        if joined := self._joined(word, after):
            self._add(joined[0], written_move(joined[0].text))
            return joined[1]
        written = written_move(word.text)
        halves = halves_of(word) if self._dashes_separate else None
        if halves:
            first, dash, second = halves
            middle = word.start + self._size(first)
            self._add(Word("WORD", first, word.start, middle), written_move(first))
            self._add(
                Word("WORD", second, middle + self._size(dash), word.end), written_move(second)
            )
            return 1
        if not written and word.text.endswith("N") and (written := written_move(word.text[:-1])):
            mention = self._add(Word("WORD", word.text[:-1], word.start, word.end - 1), written)
            mention.signs.append(Word("WORD", "N", word.end - 1, word.end))
            return 1
        if written and written.promotion and written.letter:
            written = None  # the f of a scanned "Da6†"
        is_plain = written and is_clear_move(word) and word.text not in ("00", "000", "--")
        if is_plain or self._stands_for_move(word, written, after):
            self._add(word, written)
            return 1
        return 0

    def _trimmed(self, word: Word) -> Word:
        if word.text.isalnum() and word.text.isascii():
            return word
        inner = word.text.lstrip(_QUOTES)
        start = word.start + self._size(word.text[: len(word.text) - len(inner)])
        inner = _FOOTNOTE.sub("", inner)
        return Word("WORD", inner, start, start + self._size(inner))

    def _joined(self, word: Word, after: list[Word]) -> tuple[Word, int] | None:
        """As in "e2 - e4", "e5 x d4", "Lf1— b5" and "P f3"."""
        is_linked = len(after) == 2 and after[0].type in ("DASH", "CAPTURE")
        parts = after if is_linked else after[:1]
        is_expected = self._number or self._open[-1]
        if not parts or parts[-1].type != "WORD" or not is_expected:
            return None
        if not is_linked and (len(word.text) != 1 or word.text.islower()):
            is_due = self._number or len(after) == 1 or after[1].type in ("NUMBER", "RESULT")
            if len(word.text) != 2 or not is_due or not word.text[0].isupper():
                return None
            if word.text.lower() in _ALL_CUES and not self._number:
                return None  # "Na d4"
        text = word.text + "".join(part.text for part in parts)
        written = written_move(text)
        whole = Word("WORD", text, word.start, parts[-1].end)
        if not written:
            is_slip = is_linked and self._number and not written_move(word.text)
            return (whole, 3) if is_slip and _may_be_slip(text) else None
        if is_linked and after[0].type == "DASH" and self._dashes_separate:
            return None
        if not is_linked and word.text in ("N", "D") and not self._number:
            return None  # a novelty, or a diagram
        # "Nb d7" is a slip for `repair` to mend.
        return whole._replace(text=text if len(word.text) != 2 or is_linked else "?"), 1 + len(
            parts
        )

    def _stands_for_move(self, word: Word, written: WrittenMove | None, after: list[Word]) -> bool:
        """For what could be a word as well: "de", "Pfe". It must stand where a move is due."""
        if written and written.form is Form.EITHER_SIDE and not self._number:
            return False
        if not written and not _may_be_slip(word.text):
            return False
        following = next((other for other in after if other.type != "GLYPH"), None)
        is_odd = not (word.text.isalpha() and word.text.isascii())
        if self._number:
            is_dotted = len(self._number) > 1 or self.text[self._number[0].end] == ord(".")
            ends_moves = not following or following.type != "WORD" or is_clear_move(following)
            return (is_dotted and (is_odd or ends_moves or not written)) or is_odd
        previous = self._open[-1]
        if not previous or previous.ply % 2 or self._breaks > 1:
            return False
        if following and following.type == "NUMBER":
            return is_odd or value_of(following) == previous.ply // 2 + 1
        return is_odd or not following or following.type in ("RESULT", *CLOSING_WORDS)

    def _add(self, word: Word, written: WrittenMove | None) -> Mention:
        number = self._number
        head = number[0].start if number else word.start
        mention = Mention(len(self.found), word.start, word.end, word.text, written, head)
        previous = mention.previous = self._open[-1]
        if number and number[0].type == "NUMBER" and value_of(number[0]):
            mention.number = value_of(number[0])
            mention.sides = (1,) if len(number) > 1 else (0, 1)
            mention.ply = 2 * mention.number + mention.sides[0]
            if previous and not previous.ply and not previous.previous and self._breaks < 2:
                previous.ply = mention.ply - 1
        elif previous and previous.ply:
            mention.ply = previous.ply + 1
        if previous:
            previous.following = mention
        else:
            mention.cue, mention.cue_distance = nearest_cue(self._sentence)
        document = self._block.document
        mention.labels = document.labels_at(word.end - 1) if document else PLAIN
        if self._is_bold:
            mention.labels |= {"bold"}
        mention.depth, mention.breaks = len(self._open) - 1, self._breaks
        mention.opens_sentence = self._sentence[-1:] in ([], [":"]) or self._breaks == 2
        if self._breaks == 2 or (self._breaks and self._sentence[-1:] == [":"]):
            mention.cue = mention.cue if mention.cue == "played" else ""
        while self._positions and (end := self._positions[0].end) <= head:
            if not (number or self._breaks or _BESIDE.fullmatch(self.text, end, head)):
                break
            mention.position = self._positions.pop(0)
        self.found.append(mention)
        self._open[-1] = self._last = mention
        self._number, self._sentence, self._breaks = [], [""], 0
        return mention


def _matched_brackets(text: bytes) -> Iterator[int]:
    """One that is never closed, or closes nothing, is prose."""
    opened: list[int] = []
    for found in _BRACKET.finditer(text):
        place = found.end() - 1
        if text[place] in b"([":
            opened.append(place)
        elif opened and not _is_label(found, text):
            opening = opened.pop()
            if place - opening < _LONGEST_ASIDE:
                yield from (opening, place)


def _is_label(found: re.Match[bytes], text: bytes) -> bool:
    """A square before a bracket is a label only if it opens its line or follows a colon."""
    label = found["label"]
    if label and re.fullmatch(rb"[a-h][1-8]", label):
        return text[max(0, found.start() - 4) : found.start()].rstrip(b" ")[-1:] in (b"\n", b":")
    return bool(label) and label not in (b":", b"N", b"D")
