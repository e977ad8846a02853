"""Cuts a line into the tokens of `game.lark`."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

import cython
from cython.cimports.rokade.buffer import Flag, Size

from rokade.notation.numeric import FIRST_MOVES, possible_move
from rokade.notation.patterns import expanded, pattern, patterns
from rokade.notation.written_move import Form, parse_move

IGNORED = frozenset({"SPACING", "SEPARATOR", "EMPHASIS"})
LONGEST_CHUNK = 24
# A token may reach over the space beside these, or look over it: as in "1 - 0", "e8 (D)" or "e. p."
_LEANS = (
    r"(?<![a-hA-Z\d])(?:[01O½ОΟo]|\d{4}|1[/⁄]2|0[.,]50?|e\.)\W?\Z"
    r"|^\W?[^\w(\[]|^\([A-Z♔-♟]\)|\d{4}|[=:*-]\Z|[a-h]\d\d+\.+\Z|[^\0-\x7f]|\W[^\W\d]{2,}\Z"
    r"|(?<![a-zA-Z])(?:Kt|[KQRBNP]){1,3}(?:\.|['’]s)?[-x]?\Z|[KQRBNPt)]-?[KQRBN]\w*\Z|^Castles"
)


class Word(NamedTuple):
    """A token. Its places are byte offsets into the block."""

    type: str
    text: str
    start: int
    end: int


@cache
def lexer() -> re.Pattern[str]:
    """Joins the terminals in Lark's order. Its own lexer takes several times as long."""
    names = [name.removeprefix("game.") for name in patterns() if name.startswith("game.")]
    # Each group that is entered slows `re` down, so the only ones are empty and come last.
    kinds = "|".join(f"<game.{name}>(?P<{name}>)" for name in names)
    return re.compile(expanded(f"(?:{kinds})<game.SPACING>?"))


@cache
def words_of_phrases() -> frozenset[str]:
    """Lists the words that may begin a token of several, and some more."""
    source = " ".join(own for name, own in patterns().items() if name.startswith("game."))
    words = re.findall(r"[a-z]+\??", re.sub(r"\\.", " ", source.lower()))
    return frozenset(own for word in words for own in (word.rstrip("?"), re.sub(r".\?", "", word)))


@cython.cfunc
def lexed(text: str, done: Size, start: Size, words: list[Word]) -> int:
    """Adds the token at `done`, which is `start` in bytes, and returns where the next begins."""
    found = lexer().match(text, done)
    assert found and found.lastgroup
    if (kind := found.lastgroup) not in IGNORED:
        word = text[done : found.end(kind)]
        kind = "WORD" if kind in ("SPACED_CASTLING", "DESCRIPTIVE") else kind
        words.append(Word(kind, word, start, start + byte_size(word)))
    return found.end()


@lru_cache(maxsize=1 << 16)
def words_in_chunk(chunk: str) -> list[Word] | None:
    """Cuts what stands between two spaces, or returns None if that depends on its neighbours."""
    if (first := re.match(r"[1-9]\d{0,2}\.(?=[A-Za-z]\w)", chunk)) and (
        rest := words_in_chunk(chunk[first.end() :])
    ):
        size = first.end()
        return [
            Word("NUMBER", chunk[: size - 1], 0, size - 1),
            *(Word(*own[:2], own[2] + size, own[3] + size) for own in rest),
        ]
    if pattern(_LEANS).search(chunk) or chunk.lower().strip("([.") in words_of_phrases():
        return None
    words: list[Word] = []
    done = 0
    while done < len(chunk):
        done = lexed(f"{chunk} ", done, byte_size(chunk[:done]), words)
    return words


def is_all_score(kinds: list[str], is_in_score: bool) -> bool:
    """Whether a line has no prose, and something that says it is a score."""
    is_numbered = "NUMBER" in kinds or "RESULT" in kinds or kinds.count("move") > 3
    return "WORD" not in kinds and (is_in_score or is_numbered)


def is_move_due(before: list[str], after: str, follows_move: bool) -> bool:
    """In prose, figures are a move only in a numbered pair or after Black's dots."""
    if before[-1:] == ["NUMBER"]:
        return after == "move"
    return before[-1:] == ["DOTS"] or follows_move


def _has_no_figures(word: Word) -> bool:
    """Numeric notation borrows a drop, a null move and a promotion to a king from algebraic."""
    written = word.type == "WORD" and parse_move(word.text)
    return bool(written and (written.form in (Form.DROP, Form.NULL) or written.promotion == "K"))


def _kind_of(word: Word, numeric: str | None) -> str:
    return "move" if numeric or _has_no_figures(word) else word.type


def with_numeric_moves(words: list[Word], is_in_score: bool = False) -> list[Word]:
    """Spells 5254 as e2e4 where it stands as a move does, and so where no year or rating does."""
    moves = [possible_move(word.text) if word.type == "WORD" else None for word in words]
    kinds = list(map(_kind_of, words, moves))
    places = [place for place, kind in enumerate(kinds) if kind not in ("GLYPH", "NAG", "DASH")]
    is_in_score = is_in_score and "WORD" not in kinds
    is_score = is_all_score(kinds, is_in_score)
    follows_move = False
    for index, place in enumerate(places):
        before = [kinds[own] for own in places[max(0, index - 2) : index]]
        after = kinds[places[index + 1]] if index + 1 < len(places) else ""
        move = moves[place]
        if before == ["NUMBER"] and not (after or is_in_score) and words[0].text == "1":
            move = move if move in FIRST_MOVES else None
        if move and (is_score or is_move_due(before, after, follows_move)):
            words[place] = words[place]._replace(text=move)
            follows_move = True
        else:
            follows_move = follows_move and _has_no_figures(words[place])
    return words


def words_of(text: str, start: Size) -> list[Word]:
    """`text` is one line at most, decoded from the bytes at `start`.

    Most chunks between spaces come again and again, and the lexer tries every terminal on each.
    """
    words: list[Word] = []
    new = tuple.__new__
    is_ascii: Flag = text.isascii()
    done: Size = 0
    size: Size = len(text)
    after: Size
    has_figures: Flag = False
    while done < size:
        after = done
        while after < size and text[after] not in " \n\r" and after - done < LONGEST_CHUNK:
            after += 1
        is_chunk: Flag = (
            done < after < size and text[after] in " \n\r" and (not done or text[done - 1] == " ")
        )
        leans: Flag = after + 1 < size and text[after + 1] in ".…"
        known = words_in_chunk(text[done:after]) if is_chunk and not leans else None
        if known is None:
            has_figures |= "1" <= text[done] <= "8" and text[done : done + 4].isdigit()
            after = lexed(text, done, start, words)
        else:
            for kind, word, first, last in known:
                words.append(new(Word, (kind, word, start + first, start + last)))
            after += 1
        start += after - done if is_ascii else byte_size(text[done:after])
        done = after
    return with_numeric_moves(words) if has_figures else words


def byte_size(text: str) -> int:
    return len(text.encode(errors="surrogateescape"))
