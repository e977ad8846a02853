"""Finds which fragments make up one typed game, with its tags, titles, moves and captions."""

import re

from rokade.limits import MAX_DEPTH, MAX_LOOSE_WORDS, MAX_WORD_LENGTH
from rokade.text.boundaries import LONGEST_NOTE
from rokade.text.fragments import Cutter, Fragment, Gap, LimitError, TagLine
from rokade.text.positions import MAY_HOLD_POSITION, positions_in
from rokade.text.tokens import Word
from rokade.text.words import (
    CLOSING_WORDS,
    halves_of,
    is_clear_move,
    is_miswritten_move,
    is_unknown_word,
    value_of,
    without_asides,
)

_RULE = re.compile(rb"[-=_*#~+|: \t]{3,}|(?:\xe2\x80[\x93\x94]|\xe2\x94\x80){3,}")
_ENDS = CLOSING_WORDS | {"RESULT"}
_MOST_PROSE = 24  # words among the moves, or moves among titles and captions
_POSITION_AS_PROSE = 6  # or each puzzle of a collection would be read up to the last
_POSITION_SIZE = 300
_CLOSERS = {"(": ")", "[": "]"}


def _is_prose_with_moves(words: list[Word]) -> bool:
    """Whether calling these words a caption could hide a part of the game."""
    if any(map(is_clear_move, words)):
        return True
    texts = [word.text for word in without_asides(words) if word.type in ("WORD", "FIGURE")]
    is_stub = len(texts) == 1 and len(texts[0]) == 2
    return is_stub or (bool(texts) and all(map(is_miswritten_move, texts)))


def _telling(words: list[Word]) -> list[Word]:
    """Prose in brackets says nothing about a line that has moves outside them."""
    outside = without_asides(words)
    return outside if any(map(is_clear_move, outside)) else words


def _begins_at_move_one(words: list[Word]) -> bool:
    resumes = len(words) > 1 and words[1].type == "DOTS"
    return words[0].type == "NUMBER" and value_of(words[0]) == 1 and not resumes


class ProseError(Exception):
    """There is no point in reading on strictly."""


class Draft:
    """One game, while its end is being looked for."""

    def __init__(
        self, cutter: Cutter, minds_prose: bool = False, ends_at_result: bool = False
    ) -> None:
        self._cutter = cutter
        self._minds_prose = minds_prose
        self._ends_at_result = ends_at_result
        self._prose_left = _MOST_PROSE
        self.tags: list[Fragment] = []
        self.prose: list[Fragment] = []  # titles and captions
        self.words: list[Word] = []  # with balanced brackets
        self.start: int | None = None
        self.end = cutter.place
        self.has_movetext = False
        self._names: set[str] = set()
        self._last_tag_group = 0
        self._end_before_group = self.end
        self._open: list[Word] = []
        self._moves = 0
        self._number = 0  # the last in the main line
        self._numbers: list[int] = []
        self._has_ended = False
        self._waiting: list[Fragment] = []  # after the moves, and perhaps the next game's

    def read(self) -> None:
        after_rule = False
        while fragment := self._cutter.next_fragment(self._semicolon_is_comment()):
            if not fragment.tag and self._is_decoration(fragment):
                after_rule = after_rule or bool(fragment.words)
                continue
            if after_rule:
                fragment, after_rule = fragment._replace(gap=Gap.BLANK_LINE), False
            if self._is_past_the_end(fragment) or not self._accept(fragment):
                break
            if self._waiting[-1:] == [fragment] or self.prose[-1:] == [fragment]:
                self._count_prose(sum(map(is_clear_move, fragment.words)))
            if self._minds_prose and not self.tags and self._opens_position(fragment):
                self._count_prose(_POSITION_AS_PROSE)
            if self._moves and self.words[-1].text == "unclosed-comment":
                fragment = None  # it has run up to the next game
                break
        self._settle_waiting(fragment)
        while self._open:
            self._open.pop()
            self.words.append(Word("UNCLOSED", "", self.end, self.end))

    def _is_past_the_end(self, fragment: Fragment) -> bool:
        if self._has_ended and self._ends_at_result:
            return not fragment.is_comment or bool(self._waiting)
        is_far = bool(self._waiting) and fragment.start - self._waiting[0].start > LONGEST_NOTE
        return is_far and (self._has_ended or not fragment.is_comment)

    def _count_prose(self, words: int) -> None:
        self._prose_left -= words
        if self._minds_prose and self._prose_left < 0 and not self.tags:
            raise ProseError

    def _opens_position(self, fragment: Fragment) -> bool:
        cutter, start, end = self._cutter, fragment.start, fragment.end
        if fragment.is_comment or not MAY_HOLD_POSITION.search(cutter.text, start, end):
            return False
        text = cutter.text[start : end + _POSITION_SIZE].decode(errors="replace")
        return any(position.start < end - start for position in positions_in(text))

    def _semicolon_is_comment(self) -> bool | None:
        if self._open and (not self.tags or self._open[-1].text == "["):
            return False
        return True if self.tags or not self.has_movetext else None

    def _is_decoration(self, fragment: Fragment) -> bool:
        if not fragment.words:
            return True
        is_rule = _RULE.fullmatch(self._cutter.text, fragment.start, fragment.end)
        begins_line = fragment.gap is not Gap.SAME_LINE or self.start is None
        has_sign = any(word.type == "GLYPH" and word.text != "=" for word in fragment.words[:1])
        return bool(is_rule) and begins_line and not has_sign and fragment.words[0].text != "--"

    def _cover(self, fragment: Fragment) -> None:
        if self.start is None:
            self.start = fragment.start
        self.end = max(self.end, fragment.end)

    def _accept(self, fragment: Fragment) -> bool:
        """False if `fragment` belongs to the next game."""
        if fragment.tag:
            return self._accept_tag(fragment, fragment.tag)
        if fragment.is_comment and (self._has_ended or self._waiting):
            self._waiting.append(fragment)
        elif fragment.is_comment:
            self._add_words(fragment)
        elif not self.has_movetext:
            self._accept_before_moves(fragment)
        elif self._begins_next_game(fragment):
            return False
        elif self._continues_moves(fragment):
            self._add_movetext(fragment)
        else:
            self._waiting.append(fragment)
        return True

    def _accept_tag(self, fragment: Fragment, tag: TagLine) -> bool:
        name = tag.name.lower()
        if self.has_movetext:
            return False
        if fragment.gap is Gap.BLANK_LINE:
            self._last_tag_group, self._end_before_group = len(self.tags), self.end
        if name in self._names:
            # A game of tags alone has ended, or else the tag is written twice.
            if self._last_tag_group:
                self._leave_last_tag_group()
                return False
            if name == "event":
                return False
        self._cover(fragment)
        if len(self.tags) >= MAX_LOOSE_WORDS:
            raise LimitError("loose-words", fragment.start)
        if tag.is_cut_off:
            self.words.append(Word("BROKEN", "bad-tag", fragment.start, fragment.end))
            self.has_movetext = True
        else:
            self._names.add(name)
            self.tags.append(fragment)
        return True

    def _leave_last_tag_group(self) -> None:
        if self._last_tag_group < len(self.tags):
            next_game = self.tags[self._last_tag_group].start
            del self.tags[self._last_tag_group :]
            self.prose = [line for line in self.prose if line.start < next_game]
            self.words = [word for word in self.words if word.start < next_game]
            self.end = self._end_before_group

    def _accept_before_moves(self, fragment: Fragment) -> None:
        first = fragment.words[0]
        if self._looks_like_moves(fragment.words):
            self._add_movetext(fragment)
        elif first.text == "[" and (
            self.tags or b'"' in self._cutter.text[first.end : fragment.end]
        ):
            self.words.append(Word("BROKEN", "bad-tag", fragment.start, fragment.end))
            self._cover(fragment)
        else:
            if (
                not self.tags
                and self.start is not None
                and fragment.start - self.start > LONGEST_NOTE
            ):
                self.start, self.prose, self.words = None, [], []
            self._add_prose(fragment, warn=bool(self.tags))

    def _is_dotted(self, number: Word) -> bool:
        return self._cutter.text[number.end] == ord(".")

    def _is_numbered_move(self, words: list[Word], body: Word | None) -> bool | None:
        """For words that begin with a number. None if that does not settle it."""
        if self._number and not self._has_ended and value_of(words[0]) == self._number + 1:
            return True
        is_dotted = self._is_dotted(words[0])
        if not body or body.type != "WORD":
            return None
        is_expected = bool(self.tags or self.has_movetext) and not self._has_ended
        is_due = is_expected and (words[0].text != "1" or not self.has_movetext)
        return (
            is_clear_move(body) or (is_dotted and (is_due or is_miswritten_move(body.text))) or None
        )

    def _looks_like_moves(self, words: list[Word]) -> bool:
        if words[0].type == "BROKEN":
            return True
        words = _telling(words)
        body = next((word for word in words if word.type not in ("NUMBER", "DOTS")), None)
        is_numbered = words[0].type == "NUMBER"
        if is_numbered and (is_move := self._is_numbered_move(words, body)) is not None:
            return is_move
        if self.tags and not (self._has_ended or self.has_movetext) and words[-1].type == "RESULT":
            return True
        if unknown := sum(map(is_unknown_word, words)):
            return sum(map(is_clear_move, words)) >= unknown
        if self.has_movetext or self.tags or "WORD" in (word.type for word in words):
            return True
        return (
            not body and is_numbered and (_begins_at_move_one(words) or self._is_dotted(words[0]))
        )

    def _begins_next_game(self, fragment: Fragment) -> bool:
        words = fragment.words
        if self._open and not self.tags and self._abandons_bracket(fragment):
            return True
        if not _begins_at_move_one(words):
            is_bare = (
                self._has_ended and fragment.gap is not Gap.SAME_LINE and is_clear_move(words[0])
            )
            return is_bare and not any(map(is_unknown_word, _telling(words)))
        if not self._looks_like_moves(words):
            return False
        is_apart = fragment.gap is Gap.BLANK_LINE or bool(self._waiting)
        if self._open:
            return is_apart and not self.tags
        if self._has_ended:
            return True
        if self._numbers == [0] or (fragment.gap is Gap.SAME_LINE and self._numbers[:2] == [1, 1]):
            return False  # numbered from 0, or every move numbered 1
        return (
            is_apart and self._moves >= 2
            if self.tags
            else (is_apart and self._moves > 0) or self._moves >= 2
        )

    def _abandons_bracket(self, fragment: Fragment) -> bool:
        """In a file of one game a line, a bracket that is left open ends with its line."""
        words, last = fragment.words, self.words[-1]
        closes = sum((word.type == "CLOSE") - (word.type == "OPEN") for word in words) > 0
        if fragment.gap is Gap.SAME_LINE or closes or last.type in ("OPEN", "SEMICOLON"):
            return False
        is_bare = not self._numbers and is_clear_move(words[0]) and last.type == "RESULT"
        return is_bare or _begins_at_move_one(words)

    def _continues_moves(self, fragment: Fragment) -> bool:
        runs_on = self._open or fragment.gap is Gap.SAME_LINE or fragment.words[0].type == "OPEN"
        if runs_on and not self._has_ended and not self._waiting:
            return True
        if self._has_ended and not any(word.type in ("WORD", "BROKEN") for word in fragment.words):
            return not self._waiting and any(word.type in _ENDS for word in fragment.words)
        return self._looks_like_moves(fragment.words)

    def _add_movetext(self, fragment: Fragment) -> None:
        self.has_movetext = True
        waiting, self._waiting = self._waiting, []
        for earlier in waiting:
            self._add_words(earlier)
        self._add_words(fragment)

    def _add_words(self, fragment: Fragment) -> None:
        for index, word in enumerate(fragment.words):
            self._add_word(word)
            if word.type in _ENDS and not self._open:
                self._has_ended = True
                rest = fragment.words[index + 1 :]
                if word.type == "RESULT" and rest and self._is_remark(rest):
                    self._cover(fragment._replace(end=word.end))
                    self._waiting.append(Fragment(rest[0].start, fragment.end, Gap.SAME_LINE, rest))
                    return
        self._cover(fragment)

    def _is_remark(self, words: list[Word]) -> bool:
        """For what follows the result on its line."""
        return words[0].type not in {"CLOSE", *_ENDS} and (
            words[0].type == "OPEN" or not any(map(is_clear_move, words[:3]))
        )

    def _add_word(self, word: Word) -> None:
        if len(self.words) + len(self.tags) >= MAX_LOOSE_WORDS:
            raise LimitError("loose-words", word.start)
        if word.type == "WORD":
            if not self._open:
                self._count_word(word)
        elif word.type == "NUMBER" and not self._open:
            self._number = value_of(word)
            self._numbers.append(self._number)
        elif word.type == "DOTS" and self._numbers[-2:] == [1, 1]:
            self._numbers.pop()  # Black's first move
        elif word.type == "OPEN":
            self._open.append(word)
            if len(self._open) > MAX_DEPTH:
                raise LimitError("variation-depth", word.start)
        elif word.type == "CLOSE":
            if self._open and _CLOSERS[self._open[-1].text] == word.text:
                self._open.pop()
            elif (
                self.words and self.words[-1].type == "NUMBER" and self.words[-1].end == word.start
            ):
                return  # "2) Pf3"
            else:
                word = word._replace(type="STRAY")
        self.words.append(word)

    def _count_word(self, word: Word) -> None:
        if len(word.text) > MAX_WORD_LENGTH:
            raise LimitError("word-length", word.start)
        if word.text.isalpha() and len(word.text) > 3:
            self._count_prose(1)
        self._moves += 2 if halves_of(word.text) else 1

    def _add_prose(self, fragment: Fragment, warn: bool) -> None:
        self._cover(fragment)
        self.prose.append(fragment)
        if warn or any(map(is_clear_move, fragment.words)):
            self.words.append(Word("BROKEN", "stray-text", fragment.start, fragment.end))

    def _own_waiting(self, following: Fragment | None) -> int:
        """How many of the waiting fragments are captions; the others are the next game's titles."""
        if following is None or (following.tag and all(line.is_comment for line in self._waiting)):
            return len(self._waiting)
        gaps = [*(line.gap for line in self._waiting), following.gap]
        if Gap.BLANK_LINE in gaps:
            return gaps.index(Gap.BLANK_LINE)
        # With no blank line to go by, a file that has titles is taken to have them throughout.
        if (self.prose or self.tags) and Gap.NEW_LINE in gaps:
            return gaps.index(Gap.NEW_LINE)
        return len(self._waiting)

    def _settle_waiting(self, following: Fragment | None) -> None:
        own, self._waiting = self._waiting[: self._own_waiting(following)], []
        if self._ends_at_result and self._has_ended:
            own = [fragment for fragment in own if fragment.is_comment]
        for fragment in own:
            if fragment.is_comment or (
                not self._has_ended and _is_prose_with_moves(fragment.words)
            ):
                self._add_words(fragment)
            else:
                self._add_prose(fragment, warn=False)
