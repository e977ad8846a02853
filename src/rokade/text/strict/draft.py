"""Sorts the segments of one game into its tags, its moves, and its titles and captions."""

from collections.abc import Iterable

from rokade.limits import MAX_DEPTH, MAX_LOOSE_WORDS, MAX_WORD_LENGTH
from rokade.text.boundaries import LONGEST_NOTE
from rokade.text.outline.preface import Article
from rokade.text.segments import Gap, Segment
from rokade.text.spellings import has_clear_move, has_prose, is_miswritten_move, is_unknown
from rokade.text.tokens import ENDINGS, NO_TOKEN, NUMBERING, Token, outside_brackets


class LimitError(Exception):
    """Its arguments are the limit's reason and the place where it was passed."""


def _may_hide_moves(tokens: list[Token]) -> bool:
    """Whether calling these tokens a caption could hide a part of the game."""
    words = [token.text for token in outside_brackets(tokens) if token.kind in ("WORD", "FIGURE")]
    is_slip = [len(word) for word in words] == [2] or all(map(is_miswritten_move, words))
    return has_clear_move(tokens) or (bool(words) and is_slip)


class Draft:
    def __init__(self, article: Article, start: int) -> None:
        self.article, self.start, self.end = article, start, start
        self.tags: dict[str, Segment] = {}  # by their names, in lower case
        self.titles: list[Segment] = []  # and captions
        self.tokens: list[Token] = []  # with balanced brackets
        self.open: list[Token] = []
        self.waiting: list[Segment] = []  # after the moves, and perhaps the next game's
        self.has_moves = self.has_ended = False

    def cover(self, segment: Segment, fault: str = "") -> None:
        if len(self.tokens) + len(self.tags) + bool(segment.tag) > MAX_LOOSE_WORDS:
            raise LimitError("loose-words", segment.start)
        self.start = segment.start if self.start == self.end else self.start
        self.end = max(self.end, segment.end)
        if fault:
            self.tokens.append(Token("BROKEN", fault, segment.start, segment.end))

    def add_above_moves(self, line: Segment) -> None:
        has_quote = b'"' in self.article.text[line.start : line.end]
        if line.is_comment:
            self._add_tokens(line)
        elif line.tokens[0].text == "[" and (self.tags or has_quote):
            self.cover(line, "bad-tag")
        else:
            self._add_title(line, is_stray=bool(self.tags))

    def add(self, line: Segment, is_moves: bool) -> None:
        """For a line of moves, or any line below one."""
        self.waiting.append(line)
        if is_moves or self._goes_on(line, not self.has_ended and len(self.waiting) == 1):
            lines, self.waiting, self.has_moves = self.waiting, [], True
            for segment in lines:
                self._add_tokens(segment)

    def is_out_of_reach(self, line: Segment) -> bool:
        is_far = bool(self.waiting) and line.start - self.waiting[0].start > LONGEST_NOTE
        return is_far and (self.has_ended or not line.is_comment)

    def looks_like_moves(self, line: Segment) -> bool:
        """Prose in brackets says nothing about a line that has moves outside them."""
        outside = outside_brackets(line.tokens)
        first, *rest = tokens = outside if has_clear_move(outside) else line.tokens
        if first.kind == "NUMBER":
            word = next((token for token in rest if token.kind not in NUMBERING), NO_TOKEN)
            is_apart = self.has_moves and (first.text == "1" or len(self.waiting) > 1)
            is_due = not (self.has_ended or is_apart)
            is_dotted = self.article.text[first.end] == ord(".")
            is_slip = is_miswritten_move(word.text) and not word.text.isalpha()  # "3. De Boer"
            if has_clear_move([word]) or (is_dotted and (is_due or is_slip)):
                return True
        if first.kind == "BROKEN" or (not self.has_moves and tokens[-1].kind == "RESULT"):
            return True
        moves = sum(has_clear_move([token]) for token in tokens)
        return moves >= sum(map(is_unknown, tokens)) + (first.text == "#")

    def _goes_on(self, line: Segment, is_under_way: bool) -> bool:
        kinds = {token.kind for token in line.tokens}
        is_aside = line.tokens[0].kind == "OPEN" and not has_prose(line.tokens)
        runs_on = self.open or line.gap is Gap.SAME_LINE or is_aside
        if line.is_comment or (runs_on and is_under_way):
            return is_under_way
        if self.has_ended and not kinds & {"WORD", "BROKEN"}:
            return len(self.waiting) == 1 and bool(kinds & ENDINGS)
        has_no_move = self.has_ended or kinds <= {"NUMBER", "OPEN", "CLOSE"}  # of this game
        titles = (self.article.has_title(above.start, above.end) for above in self.waiting[-3:])
        is_apart = not self.tags and ((has_no_move and line.gap is Gap.BLANK_LINE) or any(titles))
        return not is_apart and self.looks_like_moves(line)

    def _add_tokens(self, line: Segment) -> None:
        for place, token in enumerate(line.tokens, 1):
            if token.kind in ("OPEN", "CLOSE"):
                self._add_bracket(token)
                continue
            self.tokens.append(token)
            if len(token.text) > MAX_WORD_LENGTH and not self.open:
                raise LimitError("word-length", token.start)
            if token.kind in ENDINGS and not self.open:
                is_over, self.has_ended = self.has_ended or token.kind == "RESULT", True
                if is_over and _is_remark(rest := line.tokens[place:]):
                    self.waiting.append(Segment(rest[0].start, line.end, Gap.SAME_LINE, rest))
                    return self.cover(line._replace(end=token.end))
        return self.cover(line)

    def _add_bracket(self, bracket: Token) -> None:
        last = self.tokens[-1] if self.tokens else NO_TOKEN
        if bracket.kind == "OPEN":
            self.open.append(bracket)
            if len(self.open) > MAX_DEPTH:
                raise LimitError("variation-depth", bracket.start)
        elif self.open and self.open[-1].text + bracket.text in ("()", "[]"):
            self.open.pop()
        elif last.kind == "NUMBER" and last.end == bracket.start:
            return  # "2) Pf3"
        else:
            bracket = bracket.changed("STRAY")
        self.tokens.append(bracket)

    def _add_title(self, line: Segment, is_stray: bool = False) -> None:
        has_move = has_clear_move([token for token in line.tokens if token.text != "--"])
        self.cover(line, "stray-text" if is_stray or has_move else "")
        self.titles.append(line)

    def finish(self, following: Segment | None) -> None:
        """The waiting lines are captions up to a blank one, and then the titles of `following`."""
        gaps = [line.gap for line in (*self.waiting, following) if line]
        # With no blank line to go by, a file that has titles is taken to have them throughout.
        has_titles = following and (self.titles or self.tags) and Gap.BLANK_LINE not in gaps
        divide = Gap.NEW_LINE if has_titles else Gap.BLANK_LINE
        is_last = not following and (self.tags or not self.article.document)
        are_notes = following and following.tag and all(line.is_comment for line in self.waiting)
        count = None if is_last or are_notes else [*gaps, divide].index(divide)
        for line in self.waiting[:count]:
            if line.is_comment or (not self.has_ended and _may_hide_moves(line.tokens)):
                self._add_tokens(line)
            else:
                self._add_title(line)
        self.tokens += [Token("UNCLOSED", "", self.end, self.end)] * len(self.open)

    def fill_from_moves(self, lines: Iterable[Segment], start: int, end: int, limit: int) -> None:
        """For a typed score, whose moves are known to lie there. The next game is at `limit`."""
        floor = self.start
        for line in lines:
            if line.start < floor or line.start < end <= limit < line.end:
                if not (part := [token for token in line.tokens if floor <= token.start < limit]):
                    continue
                line = line._replace(start=part[0].start, end=part[-1].end, tokens=part)
            if line.end > limit or line.tag or self.is_out_of_reach(line):
                return self.finish(line)
            if line.end <= start:
                self.add_above_moves(line)
            else:
                self.add(line, is_moves=line.start < end)
        return self.finish(None)


def _is_remark(tokens: list[Token]) -> bool:
    """For what follows the result on its line."""
    first = tokens[0].kind if tokens else "CLOSE"
    return first == "OPEN" or not (first in ("CLOSE", *ENDINGS) or has_clear_move(tokens[:3]))
