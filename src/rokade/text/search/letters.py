"""Reads the moves of a text that may have one language in the game and another in the notes."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import Any

from cython.cimports.rokade.text.search.mention import Mention

from rokade.engine.pieces import Piece
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.notation.languages import FIGURINES, LANGUAGES, PIECES, Language
from rokade.notation.reader import thread_reader
from rokade.notation.written_move import Form, WrittenMove
from rokade.text.boards import likeliest_language
from rokade.text.descriptive_games import as_descriptive, is_spanish

_FIGURINE = dict(zip((*PIECES, Piece.PAWN), FIGURINES, strict=True))


def _languages(sample: Sequence[Mention], given: str | None) -> list[Language]:
    """Returns the language of the game, and perhaps another of its notes."""
    weighted, counts, opens_run = Counter[str](), Counter[str](), set[str]()
    mention: Mention
    for mention in sample:
        written = mention.written
        if written and (letter := written.letter or written.promotion).isalpha():
            is_main = not mention.words_on_line or "bold" in mention.labels or counts.total() < 8
            weighted[letter] += 4 if is_main and not mention.depth else 1
            counts[letter] += 1
            if mention.previous is None and mention.words_on_line:
                opens_run.add(letter)
    first = LANGUAGES[given] if given else likeliest_language(weighted)
    others = Counter({letter: counts[letter] for letter in counts if letter not in first.alphabet})
    # One odd letter in a run is a slip. Notes in another language have more, or stand apart.
    has_second = others.total() > 2 or not opens_run.isdisjoint(others)
    return [first, likeliest_language(others)] if has_second else [first]


class Letters:
    def __init__(self, sample: Sequence[Mention], given: str | None) -> None:
        moves = [mention.written for mention in sample if mention.written]
        described = sum(move.form is Form.DESCRIPTIVE for move in moves)
        self._is_descriptive = 3 * described > len(sample)
        if self._is_descriptive:
            given = "es" if is_spanish(moves) else "en"
        self.languages = _languages([] if self._is_descriptive else sample, given)
        self._readers = [thread_reader(language.code) for language in self.languages]
        # English would take the Dutch P for a pawn.
        self._p_is_knight = len(self.languages) > 1 and "P" in self.languages[-1].letters

    def readings(self, position: Snapshot, mention: Mention, path: Any = None) -> tuple[Any, int]:
        """Returns the legal moves that it may be, and the place of the language that gives them."""
        if not (written := mention.written):
            return (), 0
        if self._is_descriptive:
            from rokade.notation.descriptive import readings

            written = as_descriptive(written, mention.text, self.languages[0].code == "es")
            earlier = takewhile(bool, (step.move for step in path.backwards())) if path else ()
            return [move for _, move in readings(position, written, earlier)], 0
        for place in range(self._p_is_knight and written.letter == "P", len(self._readers)):
            if move := self._readers[place](position, written):
                return (move,), place
        return (), 0

    def written(self, mention: Mention, place: int, move: int) -> WrittenMove | None:
        """For replay, which takes one language. Figurines mean the same in all."""
        written: WrittenMove | None = mention.written
        if not written or self._is_descriptive:
            return written
        if not move:
            return written if written.letters <= {*self.languages[0].alphabet, *FIGURINES} else None
        if mention.text[-1] == ":" and not LegalMove(move).captured:
            written = written._replace(marks=written.marks - {"CAPTURE"})
        if not place:
            return written
        letter, captured, promotion = (
            letter and _FIGURINE[self.languages[place].piece(letter) or Piece.PAWN]
            for letter in (written.letter, written.captured, written.promotion)
        )
        return written._replace(letter=letter, captured=captured, promotion=promotion)
