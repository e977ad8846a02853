"""Lists the moves that a text mentions, each with what stands around it. No board is asked yet."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

import cython
from cython import declare
from cython.cimports.rokade.buffer import Flag, Object, Size, Text
from cython.cimports.rokade.text.search.mention import Mention
from cython.cimports.rokade.text.tokens import Token

from rokade.game.model.block import Block
from rokade.text import spellings
from rokade.text.cues import CUES, OTHER_GAME, TAG_BY_LABEL, nearest_cue
from rokade.text.moves import two_moves_in
from rokade.text.search.paragraphs import paragraphs_of
from rokade.text.spellings import QUOTES, is_clear_move, written_move
from rokade.text.tokens import ENDINGS, NO_TOKEN, value_of

BESIDE = re.compile(rb"[ \t.,;:|}]{1,4}")  # between a position and a move on its line
LONGEST_ABBREVIATION = 5
AFTER_RESULT = CUES["after_result"] | CUES["fillers"]
TITLE_WORDS = {*CUES["game"], *CUES["diagram"], *TAG_BY_LABEL}


@cython.final
@cython.cclass
class Mentions:
    """Reads from `start` on, no further than it is asked to."""

    text = declare(bytearray, visibility="readonly")
    start = declare(Size, visibility="readonly")
    found = declare(list[Mention], visibility="readonly")
    positions = declare(list[Any], visibility="readonly")
    document: Object
    paragraphs: Object
    done: Size
    open: list[Mention | None]  # the last at each depth, until prose follows
    last: Mention | None  # while only its own signs have followed
    number: list[Token]  # and its dots
    sentence: list[str]
    before_stop: list[str]  # the last sentence, if it may end in an abbreviation
    position: Object  # that no move has followed yet
    breaks: Size
    prose_letters: Size  # so far
    words_on_line: Size
    first_on_line: Size
    is_in_brace: Flag  # that is never closed, and so counts up to the end of its line
    is_bold: Flag  # by the stars of Markdown, in plain text
    is_in_note: Flag  # this run is a part of a sentence, and so ends at a full stop

    def __init__(self, block: Block, segments: Iterable[Any], start: int) -> None:
        self.text, self.document, self.start, self.done = block.text, block.document, start, start
        self.paragraphs = paragraphs_of(segments, block.text)
        self.found, self.positions, self.open = [], [], [None]
        self.number, self.sentence, self.before_stop, self.breaks = [], [], [], 2

    def since(self, index: Size, most: Size = 1 << 30) -> Iterator[Mention]:
        """It reads some way ahead, since a move is judged by the run that it begins."""
        for place in range(index, index + most):
            while place + 8 >= len(self.found) and (paragraph := next(self.paragraphs, None)):
                self.read_paragraph(*paragraph)
            if place >= len(self.found):
                return
            yield self.found[place]

    def forget(self, count: Size) -> None:
        """Frees the first `count`, which would slow each garbage collection. Indexes stay valid."""
        while (count := count - 1) > 0 and self.found[count] is not self.found[0]:
            self.found[count] = self.found[0]

    def read_paragraph(self, tokens: list[Token], brackets: set[int]) -> None:
        tokens += [NO_TOKEN, NO_TOKEN]
        for place in range(len(tokens) - 2):
            token, following = tokens[place], tokens[place + 1]
            self.read_separators(self.done, token.start)
            self.done = token.end
            if token.position is not None:
                self.position = token.position
                self.positions.append(token.position)
            if token.kind != "WORD":
                is_read = self.read_sign(token, following, token.start in brackets)
            else:
                is_read = self.read_word(token, tokens[place + 1 + (following.kind == "GLYPH")])
            if not is_read:
                self.read_prose(token.text.strip(QUOTES))
        self.end_line()

    def end_line(self) -> None:
        if len(self.number) == 1 and self.first_on_line == len(self.found) and self.ends_title():
            self.read_prose("")
        for mention in self.found[self.first_on_line :]:
            mention.words_on_line = self.words_on_line
            mention.letters_through_line = self.prose_letters
        self.first_on_line, self.words_on_line, self.is_in_brace = len(self.found), 0, False

    def ends_title(self) -> bool:
        """As the number in "Partij 2", or one alone on its line that no game has come to."""
        if self.words_on_line or self.text.endswith(b"#", 0, self.number[0].start):
            return bool(self.words_on_line < 7 and self.text[self.number[0].end] != ord("."))
        near = [last for last in self.found[-2:] if not (last.words_on_line and self.breaks == 2)]
        return self.number_given() not in (1, *(last.ply // 2 + 1 for last in near))

    @cython.cfunc
    def read_separators(self, start: Size, end: Size) -> Object:
        text: Text = self.text
        while start < end:
            if text[start] == ord("*") and start + 1 < end and text[start + 1] == ord("*"):
                self.is_bold, start = not self.is_bold, start + 1
            elif text[start] == 10 or (text[start] == 13 and text[start + 1] != 10):
                self.end_line()
                self.breaks = min(2, self.breaks + 1)
                self.is_bold = self.is_bold and self.breaks < 2
            elif text[start] == ord(".") and not self.number:
                word = self.sentence[-1] if self.sentence else ""
                if len(word) != 1 and word not in CUES["abbreviations"]:
                    self.before_stop = self.sentence if len(word) <= LONGEST_ABBREVIATION else []
                    self.sentence, self.last = [], None
                    self.open[-1] = None if self.is_in_note else self.open[-1]
            start += 1

    @cython.cfunc
    def read_prose(self, word: str) -> Object:
        if self.last is not None and self.breaks < 2 and len(word) < 40:
            self.last.next_word = word
        self.sentence.append(word.lower().rstrip(":"))
        if ":" in word:
            self.sentence.append(":")
        if len(self.open) == 1 and not self.is_in_brace:
            self.words_on_line += 1
            self.prose_letters += spellings.letters_of_prose(word)
        self.open[-1] = self.last = None
        self.breaks, self.number = 0, []

    @cython.cfunc
    def read_sign(self, token: Token, following: Token, is_bracket: Flag) -> Object:
        """Returns False if it is prose."""
        kind: str = token.kind
        if kind in ENDINGS:
            return self.read_ending(token, following)
        if kind == "NUMBER":
            self.number = [token]
            return not self.is_label(token, following)
        if kind == "DOTS" or (kind == "DASH" and self.number):
            self.number.append(token)
        elif is_bracket:
            self.open = [*self.open, None] if kind == "OPEN" else self.open[:-1] or [None]
            self.number, self.last, self.sentence, self.before_stop = [], None, [], []
        elif kind in ("GLYPH", "NAG") and self.last is not None and not self.number:
            self.last.signs = self.last.signs or []
            self.last.signs.append(token)
        elif token.text.startswith(("!", "?")):
            self.sentence, self.before_stop = [], []
        elif kind == "POSITION" or (kind == "CLOSE" and len(self.open) > 1):  # or a label, as "a)"
            self.prose_letters += spellings.FEW_LETTERS + 1  # no typed score has these
        self.is_in_brace |= token.text == "unclosed-comment"
        is_passed_over = kind == "OPEN" and (is_bracket or self.number)  # as in "5.( d3"
        return is_passed_over or kind not in ("FIGURE", "STRAY", "POSITION", "OPEN")

    def is_label(self, number: Token, following: Token) -> bool:
        """As the 2 in "Game 2: d4", in "2: 1. d4" or in the score "3-2"."""
        if not number.text.endswith(":"):
            return bool(self.words_on_line and self.text.endswith(b"-", 0, number.start))
        is_named = not (self.breaks or TITLE_WORDS.isdisjoint(self.sentence[-1:]))
        return is_named or following.kind == "NUMBER"

    def is_figure_of_speech(self, token: Token, following: Token) -> bool:
        """As in "White wins space", "on board 2 he resigned" or "we were 1-0 down"."""
        goes_on = following.text[:1].islower() and self.text[token.end] == ord(" ")
        if token.kind == "RESULT":
            is_of_team = not (self.breaks or CUES["team_score"].isdisjoint(self.sentence))
            opens_paragraph = self.breaks == 2 and following.text not in AFTER_RESULT
            return (self.open[-1] is None or opens_paragraph) and (goes_on or is_of_team)
        is_unreal = token.kind == "RESIGNS" and not CUES["unreal"].isdisjoint(self.sentence[-2:])
        is_plain = token.text.lower().split()[-1] in CUES["resigns"]
        is_elsewhere = OTHER_GAME.search(" ".join(self.sentence[-8:])) is not None
        is_object = goes_on and not is_plain and following.text not in CUES["after_result"]
        return is_unreal or is_object or is_elsewhere or following.text == "?"

    def read_ending(self, token: Token, following: Token) -> bool:
        """Returns False if it is prose."""
        following = NO_TOKEN if b"\n" in self.text[token.end : following.start] else following
        is_glued = following.kind == "WORD" or self.text[token.start - 1] > 32
        if not self.found or (token.text == "*" and is_glued):  # as a footnote's mark is
            return True
        if self.is_figure_of_speech(token, following):
            return False
        move = None if self.breaks == 2 and self.is_in_note else self.open[-1]
        move = move or (self.open[0] if following.kind == "CLOSE" else None)
        holder = move or self.last_outside_asides()
        holder.endings = holder.endings or []
        holder.endings.append(token)
        if move is not None and not move.closing:
            move.closing, self.open[-1] = token, None
            move.next_word = following.text if following.kind in ("WORD", "OPEN") else ""
        if token.kind == "RESULT" and len(self.open) == 1:
            self.end_line()  # what follows is a remark, or about another game
            self.sentence = [] if following is NO_TOKEN else self.sentence
        self.number, self.last = [], None
        shows_why = (token.kind, following.kind) in (("RESIGNS", "NUMBER"), ("RESIGNS", "CAPTURE"))
        return not shows_why if move else token.kind == "RESULT"

    def last_outside_asides(self) -> Mention:
        outside = (other for other in reversed(self.found[-40:]) if other.depth < len(self.open))
        return next(outside, self.found[-1])

    @cython.cfunc
    def read_word(self, token: Token, following: Token) -> Object:
        """Returns False if it is prose."""
        has_sign: Flag = not (token.text.isascii() and token.text.isalnum())
        word: Token = spellings.trimmed(token) if has_sign else token
        written = written_move(word.text)
        if has_sign and (halves := two_moves_in(word)) and self.is_pair(word, written, following):
            for half in halves:
                self.add(half, written_move(half.text))
            return True
        is_clear = written and is_clear_move(word.text) and word.text not in ("00", "000", "--")
        may_be_move = word.text and (self.number or written or spellings.may_be_slip(word.text))
        if is_move := is_clear or (may_be_move and self.is_due(word.text, written, following)):
            self.add(word, written)
            self.prose_letters += spellings.letters_of_prose(token.text) if word is not token else 0
        return is_move or not word.text

    def is_pair(self, word: Token, written: Any, following: Token) -> bool:
        """As "e4-e5" is alone between two numbers, and "Lg5/Le3" is not before a word."""
        if not written:
            return bool(self.number or "/" not in word.text or not spellings.is_unknown(following))
        number = self.number_given() if len(self.number) == 1 else 0
        return bool(number and following.kind == "NUMBER" and value_of(following) == number + 1)

    def is_due(self, word: str, written: Any, following: Token) -> bool:
        """Whether a move is due where a word stands that may be none, as "de" or "Pfe"."""
        previous = self.open[-1] if self.breaks < 2 else None
        is_dotted = self.number[1:] or (self.number and self.text[self.number[0].end] == ord("."))
        has_next_number = previous is not None and 2 * self.number_given() == previous.ply + 1
        if self.number_given() == 1 and is_clear_move(following.text):  # "1. onleesbaar c5 2."
            has_next_number |= self.text.startswith((b" 2.", b"\n2.", b"\r\n2."), following.end)
        has_symbol = not re.fullmatch("[A-Za-z]+", word)
        is_subject = following.text.partition(" ")[0] in CUES["gives"]
        is_name = (following.kind == "DASH" or is_subject) and not has_symbol  # "2. Smit - Bos"
        if is_name or (has_next_number and is_dotted):
            return bool(has_next_number)
        fits_dot = is_dotted and not (written and spellings.is_unknown(following))
        is_numbered = self.number and (has_symbol or has_next_number or fits_dot)
        is_placed = is_numbered or self.is_among_moves(previous, written, has_symbol, following)
        return bool(is_placed and (written or spellings.may_be_slip(word)))

    def is_among_moves(
        self, previous: Any, written: Any, has_symbol: Flag, following: Token
    ) -> Any:
        is_before_moves = not spellings.is_unknown(following)
        opens_line = self.breaks > 0 and following.kind != "NUMBER"
        is_in_run = written and is_before_moves and (previous or opens_line)
        opens_run = opens_line and has_symbol and is_clear_move(following.text)
        is_apart = has_symbol or is_before_moves or b"\n" in self.text[self.done : following.start]
        return is_in_run or opens_run or (is_apart and previous and previous.ply % 2 == 0)

    def number_given(self) -> int:
        return value_of(self.number[0]) if self.number and self.number[0].kind == "NUMBER" else 0

    @cython.cfunc
    def read_sentence_before(self, mention: Mention) -> Object:
        after_colon: Flag = len(self.sentence) > 0 and self.sentence[-1] == ":"
        after_colon |= len(self.number) > 0 and self.number[0].text.endswith(":")  # "Zet 2: Pf3"
        mention.opens_sentence = not self.sentence or after_colon or self.breaks == 2
        if mention.previous is None:
            mention.cue = nearest_cue(self.sentence, self.before_stop)
            is_in_sentence: Flag = not (mention.opens_sentence or self.breaks)
            self.is_in_note = mention.cue != "played" and (is_in_sentence or mention.cue != "")
        if (self.breaks == 2 or (self.breaks and after_colon)) and mention.cue != "played":
            mention.cue = ""

    @cython.cfunc
    def add(self, word: Token, written: Any) -> Object:
        head: Size = self.number[0].start if self.number else word.start
        mention: Mention = Mention(len(self.found), word, written, head)
        mention.depth, mention.breaks = len(self.open) - 1, self.breaks
        mention.letters_before = self.prose_letters
        previous, is_apart = self.open[-1], self.text.endswith((b"  ", b"\t"), 0, head)
        mention.follow(previous, self.number_given(), len(self.number) > 1, is_apart)
        self.read_sentence_before(mention)
        if self.document is not None:
            mention.labels = self.document.labels_at(mention.end - 1)
        while mention.is_first_move and previous and "heading" in previous.labels - mention.labels:
            previous.words_on_line += 1  # the title of a game is no line of moves
            previous = previous.previous
        if self.is_bold:
            mention.labels |= {"bold"}
        is_beside = self.position and BESIDE.fullmatch(self.text, self.position.end, head)
        is_solution = self.position and not CUES["solutions"].isdisjoint(self.sentence[-2:])
        if self.number or self.breaks or is_beside or is_solution:
            mention.position, self.position = self.position, None
        self.found.append(mention)
        self.open[-1] = self.last = mention
        self.number, self.sentence, self.breaks = [], [""], 0
