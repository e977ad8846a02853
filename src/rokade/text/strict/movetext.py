"""What the tokens of a game without notes mean, as the items that replay takes."""

from dataclasses import replace
from itertools import pairwise
from typing import Any, NamedTuple

from rokade.game.model.transcript import Item, StatedResult
from rokade.text.moves import is_spaced_move, nag_of, put_together, two_moves_in, with_mark
from rokade.text.results import standard_result
from rokade.text.spellings import has_clear_move, is_miswritten_move, is_unknown, written_move
from rokade.text.tokens import ENDINGS, NUMBERING, Token, outside_brackets, value_of


class Aside(NamedTuple):
    """Something in brackets."""

    opening: Token
    contents: list[Any]
    closing: Token
    kind: str = "ASIDE"


def _nested(tokens: list[Token]) -> list[Any]:
    """Tokens and asides. The brackets must be balanced."""
    stack: list[list[Any]] = [[]]
    for token in tokens:
        if token.kind == "OPEN":
            stack.append([token])
        elif token.kind in ("CLOSE", "UNCLOSED"):
            opening, *contents = stack.pop()
            stack[-1].append(Aside(opening, contents, token))
        else:
            stack[-1].append(token)
    return stack[0]


def _is_variation(aside: Aside) -> bool:
    """Moves alone, or moves with a word among them that is more likely a slip than prose."""
    tokens = [node for node in aside.contents if node.kind != "ASIDE"]
    slips = [
        is_miswritten_move(after.text) or (before.kind in NUMBERING and has_clear_move(tokens))
        for before, after in pairwise([aside.opening, *tokens])
        if is_unknown(after)
    ]
    if slips:
        return all(slips) and (tokens[0].kind == "NUMBER" or has_clear_move(tokens))
    return any(token.kind == "WORD" for token in tokens)


def _begins_with_move(aside: Aside) -> bool:
    first = next((node for node in aside.contents if node.kind not in NUMBERING), aside.closing)
    return _begins_with_move(first) if isinstance(first, Aside) else has_clear_move([first])


def _dashes_separate(tokens: list[Token]) -> bool:
    """Whether "e4-e5" may be two moves: beside "Pf3-Pc6", or if most numbers have one word."""
    pairs = [at for at, token in enumerate(tokens) if token.kind == "WORD" and two_moves_in(token)]
    sides = ((tokens[at - 1], tokens[at + 1]) for at in pairs if 0 < at < len(tokens) - 1)
    numbers = ((one, other) for one, other in sides if one.kind == other.kind == "NUMBER")
    alone = sum(one.text != other.text for one, other in numbers)
    is_habit = alone > max(1, 0.75 * (sum(token.kind == "NUMBER" for token in tokens) - 1))
    return is_habit or any(not written_move(tokens[at].text) for at in pairs)


class Movetext:
    """The main line or one variation."""

    def __init__(self, nodes: list[Any], dashes_separate: bool, is_main: bool) -> None:
        self._dashes_separate, self._is_main = dashes_separate, is_main
        self.items: list[Item] = []
        self.printed_result: StatedResult | None = None
        self.closing: Token | None = None  # the first words that end the game
        self._number: Token | None = None
        self._ply = 0  # of the next move, by the numbers so far
        self._resumes = False
        self._last_move: Item | None = None  # none after a pair that only the board can count
        for node, following in pairwise([*nodes, Token("END", "", 0, 0)]):
            if node.kind == "WORD":
                self._word(node)
            elif node.kind == "NUMBER":
                self._move_number(node, following)
            elif node.kind == "ASIDE":
                self._aside(node, is_last=following.kind == "END")
            elif node.kind in ENDINGS:
                self._ending(node)
            else:
                self._sign(node, following)
        # The number of the next move may be left over. Any other is a move miswritten as "54".
        due = (self._ply // 2, (self._ply + (self._last_move is None)) // 2)
        if self._number and self._ply and value_of(self._number) not in due:
            self._report("unknown-word", self._number)

    def _report(self, reason: str, token: Token) -> None:
        self.items.append(Item("finding", token.start, token.end, reason=reason))

    def _move_number(self, number: Token, following: Token) -> None:
        is_second = self._number and self._number.text != number.text
        if is_second and following.kind not in ("DOTS", "WORD"):
            self._report("unknown-word", number)  # as in "3. 54", where the move should be
        self._number, self._resumes = number, False

    def _word(self, word: Token) -> None:
        halves = two_moves_in(word)
        if halves and not written_move(word.text):
            self._word(halves[0])
            self._word(halves[1])
            return
        move = self._move(word)
        if halves and move.written and (" " in word.text or self._dashes_separate):
            # Both readings of "e4 - e5" go to the board, which chooses.
            first, second = halves
            self.items.append(replace(move, written=with_mark(move.written, "JOINS")))
            self.items.append(replace(move, end=first.end, written=written_move(first.text)))
            self.items.append(Item("move", second.start, second.end, 0, written_move(second.text)))
            self._last_move = None
        else:
            self._last_move = move if move.written else self._last_move
            self.items.append(move)

    def _move(self, word: Token) -> Item:
        written = written_move(word.text)
        numbering = "resumes" if self._resumes and self._number else ""
        if self._number and self._number.end == word.start and self._number.text.isdigit():
            numbering = "glued"
        number = value_of(self._number) if self._number else 0
        is_black = self._resumes or self._ply == 2 * number + 1
        self._ply = 1 + (2 * number + is_black if number else self._ply or 2)
        self._number, self._resumes = None, False
        if self.printed_result or self.closing:
            self._report("moves-after-result" if written else "unknown-word", word)
        if not written:
            return Item("finding", word.start, word.end, number, reason="unknown-word")
        return Item("move", word.start, word.end, number, written, numbering)

    def _mark_last_move(self, mark: str) -> None:
        if (move := self._last_move) and move.written:
            move.written = with_mark(move.written, mark)

    def _ending(self, token: Token) -> None:
        if token.kind == "MATE":
            self._mark_last_move("MATE")
        if not self._is_main:
            self.items += [] if token.kind == "MATE" else [Item("comment", token.start, token.end)]
        elif token.kind != "RESULT":
            self.closing = self.closing or token
        elif not self.printed_result or self.printed_result.result == "*":
            self.printed_result = StatedResult(standard_result(token.text), token.start, token.end)
        elif standard_result(token.text) not in (self.printed_result.result, "*"):
            self._report("moves-after-result", token)

    def _sign(self, sign: Token, following: Token) -> None:
        if sign.kind == "COMMENT":
            self.items.append(Item("comment", sign.start, sign.end))
        elif sign.kind in ("NAG", "GLYPH"):
            self.items.append(Item("nag", sign.start, sign.end, nag_of(sign)))
            is_apart = self._last_move is None or self._last_move.end < sign.start
            if is_apart and following.kind == "WORD" and is_spaced_move(sign, following):
                self._report("lone-letter", sign)
        elif sign.kind == "DOTS":
            self._resumes = True
        elif sign.kind in ("BROKEN", "STRAY"):
            self._report(sign.text if sign.kind == "BROKEN" else "stray-bracket", sign)
        elif sign.kind == "CHECK" and self._last_move is not None and not self._number:
            self._mark_last_move("MATE" if sign.text in "#‡" else "CHECK")
        elif sign.kind not in ("DASH", "SEMICOLON"):
            self._report("unknown-word", sign)

    def _aside(self, aside: Any, is_last: bool) -> None:
        opening, contents, closing, _ = aside
        kinds = [node.kind for node in contents]
        if closing.kind == "UNCLOSED":
            self._report("unclosed-variation", opening)
        elif is_last and len(kinds) == 1 and kinds[0] in ENDINGS:
            self._ending(contents[0])
        elif _is_variation(aside):
            self._variations(aside)
        else:
            if _begins_with_move(aside):
                self._report("stray-text", Token("", "", opening.start, closing.end))
            keeps_brackets = opening.text == "[" or kinds == ["GLYPH"]
            span = (opening.start, closing.end) if keeps_brackets else (opening.end, closing.start)
            self.items.append(Item("comment", *span))

    def _variations(self, aside: Aside) -> None:
        """A semicolon before a number that does not follow on begins another variation."""
        lines: list[list[Any]] = [[aside.opening]]  # each with the sign that opens it
        numbers = [node.text for node in aside.contents if node.kind == "NUMBER"]
        for node, following in pairwise([*aside.contents, aside.closing]):
            restarts = following.kind == "NUMBER" and following.text == numbers[0]
            is_listed = not numbers and aside.opening.text == "[" and following.kind == "WORD"
            if node.kind == "SEMICOLON" and (restarts or is_listed) and has_clear_move(lines[-1]):
                lines.append([])
            lines[-1].append(node)
        for (opening, *line), (closing, *_) in pairwise([*lines, [aside.closing]]):
            self.items.append(Item("open", opening.start, opening.end))
            self.items += Movetext(line, self._dashes_separate, is_main=False).items
            self.items.append(Item("close", closing.start, closing.end))


def movetext_of(tokens: list[Token]) -> Movetext:
    tokens = put_together(tokens)
    return Movetext(_nested(tokens), _dashes_separate(outside_brackets(tokens)), is_main=True)
