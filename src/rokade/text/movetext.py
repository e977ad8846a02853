"""What the words of a typed score mean, as the tokens that replay takes."""

from collections import deque
from itertools import pairwise
from typing import Any

from rokade.game.model.transcript import Item, StatedResult
from rokade.notation.languages import PIECE_LETTERS
from rokade.notation.written_move import Form
from rokade.text.moves import (
    LETTER_NAGS,
    dashes_separate,
    is_spaced_move,
    joined,
    nag_of,
    split_in_two,
    split_novelty,
    with_mark,
)
from rokade.text.results import result_of_words
from rokade.text.tokens import Word
from rokade.text.words import (
    CLOSING_WORDS,
    Aside,
    is_clear_move,
    is_miswritten_move,
    is_unknown_word,
    standard_result,
    value_of,
    written_move,
)


def _is(node: Word | Aside | None, *types: str) -> bool:
    return isinstance(node, Word) and node.type in types


def _is_variation(aside: Aside) -> bool:
    """Moves alone, or moves with a word among them that is more likely a slip than prose."""
    words = [node for node in aside.contents if isinstance(node, Word)]
    slips = [
        is_miswritten_move(after.text)
        or (before.type in ("NUMBER", "DOTS") and any(map(is_clear_move, words)))
        for before, after in pairwise([aside.opening, *words])
        if is_unknown_word(after)
    ]
    if slips:
        return all(slips) and (words[0].type == "NUMBER" or any(map(is_clear_move, words)))
    return any(word.type == "WORD" for word in words)


def _begins_with_move(aside: Aside) -> bool:
    first = next((node for node in aside.contents if not _is(node, "NUMBER", "DOTS")), None)
    if isinstance(first, Aside):
        return _begins_with_move(first)
    return first is not None and is_clear_move(first)


class Movetext:
    def __init__(self, nodes: list[Word | Aside], text: bytearray) -> None:
        self.text = text
        self.items: list[Item] = []
        self.printed_result: StatedResult | None = None
        self.worded_result: StatedResult | None = None
        self._dashes_separate = dashes_separate([node for node in nodes if isinstance(node, Word)])
        # Once a piece stands apart from its square, "N e6" is a move and no novelty.
        self.spaces_pieces = any(
            is_spaced_move(letter, square)
            and (_is(before, "NUMBER", "DOTS") or letter.text not in LETTER_NAGS)
            for before, letter, square in zip([None, *nodes], nodes, nodes[1:], strict=False)
            if isinstance(letter, Word) and letter.text in PIECE_LETTERS
        )
        _Line(self, is_main=True).read(nodes)

    def split(self, word: Word) -> list[Word]:
        """`word`, or the two moves and the dash that it may consist of."""
        return (
            split_in_two(word) if self._dashes_separate or not written_move(word.text) else [word]
        )


class _Line:
    """The main line or one variation."""

    def __init__(self, movetext: Movetext, is_main: bool) -> None:
        self._movetext = movetext
        self._items = movetext.items
        self._is_main = is_main
        self._number: Word | None = None
        self._last_number = 0  # of those that a move has followed
        self._may_be_two = False  # a pair with a dash, which only the board can count
        self._plies_left = 0  # under that number
        self._resumes = False
        self._last_move: int | None = None

    def read(self, nodes: list[Word | Aside]) -> None:
        queue: deque[Word | Aside] = deque()
        for node in nodes:
            if isinstance(node, Word) and node.type == "WORD" and not node.text.isalnum():
                queue.extend(self._movetext.split(node))
            else:
                queue.append(node)
        while queue:
            node = queue.popleft()
            if isinstance(node, Aside):
                self._aside(node, is_last=not queue)
            elif node.type == "WORD":
                self._word(node, queue)
            elif node.type == "NUMBER":
                self._move_number(node, queue[0] if queue else None)
            elif node.type in CLOSING_WORDS or node.type == "RESULT":
                self._ending(node)
            else:
                self._sign(node)
        if self._number and not self._may_be_left_over(self._number):
            self._find("unknown-word", self._number.start, self._number.end)

    def _may_be_left_over(self, number: Word) -> bool:
        """The number of a move that was not played, and not a last move miswritten as "54"."""
        if not self._last_number:
            return self._plies_left == 0  # nothing has been played
        step = value_of(number) - self._last_number
        return step == (self._plies_left <= 0) or (self._may_be_two and step == 1)

    def _find(self, reason: str, start: int, end: int) -> None:
        self._items.append(Item("finding", start, end, reason=reason))

    def _move_number(self, word: Word, following: Word | Aside | None) -> None:
        is_glued = isinstance(following, Word) and following.start == word.end
        if (
            self._number
            and self._number.text != word.text
            and not _is(following, "DOTS")
            and (is_glued or not _is(following, "WORD"))
        ):
            # "3. 1c4" or "3. 54": the digits stand where the move should be.
            self._find(
                "unknown-word",
                word.start,
                following.end if isinstance(following, Word) and is_glued else word.end,
            )
        self._number, self._resumes = word, False

    def _word(self, word: Word, queue: deque[Word | Aside]) -> None:
        following = queue[0] if queue else None
        may_be_piece = len(word.text) == 1 and is_spaced_move(word, following)
        if (
            may_be_piece
            and isinstance(following, Word)
            and (self._movetext.spaces_pieces or word.text not in LETTER_NAGS or self._number)
        ):
            queue.popleft()
            self._move(joined([word, following]), queue)
        elif word.text in LETTER_NAGS and self._last_move is not None and not self._number:
            self._items.append(Item("nag", word.start, word.end, LETTER_NAGS[word.text]))
            if may_be_piece:
                self._find("lone-letter", word.start, word.end)
        elif novelty := split_novelty(word):
            self._move(novelty[0], queue)
            self._items.append(Item("nag", *novelty[1][2:], nag_of(novelty[1])))
        else:
            self._move(word, queue)

    def _move(self, word: Word, queue: deque[Word | Aside]) -> None:
        written = written_move(word.text)
        numbering = "resumes" if self._resumes and self._number else ""
        if self._number and self._number.end == word.start and self._number.text.isdigit():
            numbering = "glued"
        number = value_of(self._number) if self._number else 0
        if number:
            is_repeated = number == self._last_number
            self._plies_left = 1 if self._resumes or is_repeated else 2
        self._plies_left -= 1
        self._last_number = number or self._last_number
        self._number, self._resumes = None, False
        if self._is_main and (self._movetext.printed_result or self._movetext.worded_result):
            self._find("moves-after-result" if written else "unknown-word", word.start, word.end)
        if len(queue) > 1 and _is(queue[0], "DASH") and self._join(word, queue, number, numbering):
            return
        if not written:
            self._items.append(Item("finding", word.start, word.end, number, reason="unknown-word"))
            return
        self._last_move = len(self._items)
        self._items.append(Item("move", word.start, word.end, number, written, numbering))

    def _join(self, first: Word, queue: deque[Word | Aside], number: int, numbering: str) -> bool:
        """Gives both readings of "e4 - e5", for the board to choose from."""
        if not isinstance(second := queue[1], Word):
            return False
        whole = second.type == "WORD" and written_move(f"{first.text}-{second.text}")
        if not whole or (
            whole.form is not Form.FROM_SQUARE
            and whole.origin_rank is None
            and written_move(first.text)
        ):
            return False
        queue.popleft()
        queue.popleft()
        apart = [written_move(first.text), written_move(second.text)]
        if all(apart):
            whole = with_mark(whole, "JOINS")
        self._last_move = None if all(apart) else len(self._items)
        self._items.append(Item("move", first.start, second.end, number, whole, numbering))
        if all(apart):
            self._may_be_two = True
            self._items.append(Item("move", first.start, first.end, number, apart[0], numbering))
            self._items.append(Item("move", second.start, second.end, 0, apart[1]))
        return True

    def _mark_last_move(self, mark: str) -> None:
        if self._last_move is not None:
            item = self._items[self._last_move]
            assert item.written
            marked = with_mark(item.written, mark)
            self._items[self._last_move] = item._replace(written=marked)

    def _ending(self, word: Word) -> None:
        movetext = self._movetext
        if word.type == "MATE":
            self._mark_last_move("MATE")
        elif not self._is_main:
            self._items.append(Item("comment", word.start, word.end))
        if not self._is_main:
            return
        if word.type != "RESULT":
            movetext.worded_result = movetext.worded_result or StatedResult(
                result_of_words(word), word.start, word.end
            )
        elif not movetext.printed_result or movetext.printed_result.result == "*":
            movetext.printed_result = StatedResult(standard_result(word.text), word.start, word.end)
        elif standard_result(word.text) not in (movetext.printed_result.result, "*"):
            self._find("moves-after-result", word.start, word.end)

    def _sign(self, word: Word) -> None:
        if word.type == "COMMENT":
            self._items.append(Item("comment", word.start, word.end))
        elif word.type in ("NAG", "GLYPH"):
            self._items.append(Item("nag", word.start, word.end, nag_of(word)))
        elif word.type == "DOTS":
            self._resumes = True
        elif word.type == "BROKEN":
            self._find(word.text, word.start, word.end)
        elif word.type == "STRAY":
            self._find("stray-bracket", word.start, word.end)
        elif word.type == "CHECK" and self._last_move is not None and not self._number:
            self._mark_last_move("MATE" if word.text in "#‡" else "CHECK")
        elif word.type not in ("DASH", "SEMICOLON"):
            self._find("unknown-word", word.start, word.end)

    def _aside(self, aside: Aside, is_last: bool) -> None:
        opening, contents, closing = aside
        if closing.type == "UNCLOSED":
            self._find("unclosed-variation", opening.start, opening.end)
        elif is_last and len(contents) == 1 and _is(contents[0], "RESULT", *CLOSING_WORDS):
            self._ending(contents[0])
        elif _is_variation(aside):
            self._variations(aside)
        else:
            if _begins_with_move(aside):
                self._find("stray-text", opening.start, closing.end)
            keeps_brackets = opening.text == "[" or (
                len(contents) == 1 and _is(contents[0], "GLYPH")
            )
            span = (opening.start, closing.end) if keeps_brackets else (opening.end, closing.start)
            self._items.append(Item("comment", *span))

    def _variations(self, aside: Aside) -> None:
        """A semicolon before a number that does not follow on begins another variation."""
        lines: list[list[Any]] = [[]]
        edges = [aside.opening]
        numbers = [node.text for node in aside.contents if _is(node, "NUMBER")]
        for node, following in pairwise([*aside.contents, aside.closing]):
            restarts = _is(following, "NUMBER") and following.text == numbers[0]
            if _is(node, "SEMICOLON") and (restarts or (not numbers and aside.opening.text == "[")):
                lines.append([])
                edges.append(node)
            else:
                lines[-1].append(node)
        for line, (opening, closing) in zip(lines, pairwise([*edges, aside.closing]), strict=True):
            self._items.append(Item("open", opening.start, opening.end))
            _Line(self._movetext, is_main=False).read(line)
            self._items.append(Item("close", closing.start, closing.end))
