"""Reads the moves of a text that may have one language in the game and another in the notes."""

import threading
from collections import Counter
from collections.abc import Sequence
from functools import cache

from rokade.engine.pieces import Piece
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.notation.languages import FIGURINES, LANGUAGES, PIECES, Language
from rokade.notation.reader import MoveReader
from rokade.notation.written_move import WrittenMove
from rokade.text.prose.mention import Mention

_FIGURINE = dict(zip((*PIECES, Piece.PAWN), FIGURINES, strict=True))


def _commonest(letters: Counter[str]) -> Language:
    """A rarer language has to explain more than English or Dutch does."""

    def share(language: Language) -> float:
        explained = sum(letters[letter] for letter in language.letters)
        return explained * (1 if language.code in ("en", "nl") else 0.97)

    return max(LANGUAGES.values(), key=share)


def _languages(sample: Sequence[Mention], told: str | None) -> list[Language]:
    """Returns the language of the game, and perhaps another of its notes."""
    letters = [
        (mention, letter)
        for mention in sample
        if mention.written and "LOWER_CASE" not in mention.written.marks
        for letter in [mention.written.letter or mention.written.promotion]
        if letter.isalpha() and (mention.ply or mention.is_on_own_line or sample[0].position)
    ]
    first = LANGUAGES[told] if told else _commonest(_weighted(letters))
    others = Counter(letter for _, letter in letters if letter not in first.letters)
    # One odd letter in a run is a slip. Notes in another language have more, or stand apart.
    stands_apart = any(
        letter in others and not (own.previous or own.is_on_own_line) for own, letter in letters
    )
    return [first, _commonest(others)] if others.total() > 2 or stands_apart else [first]


def _weighted(letters: list[tuple[Mention, str]]) -> Counter[str]:
    weighted: Counter[str] = Counter()
    for place, (mention, letter) in enumerate(letters):
        is_main = place < 8 or mention.is_on_own_line or "bold" in mention.labels
        weighted[letter] += 4 if is_main and not mention.depth else 1
    return weighted


class _Readers(threading.local):
    def __init__(self) -> None:
        self.reader = cache(MoveReader)


_READERS = _Readers()


class Letters:
    def __init__(self, sample: Sequence[Mention], told: str | None) -> None:
        self.languages = _languages(sample, told)
        self._readers = [_READERS.reader(language.code) for language in self.languages]
        # English would take the Dutch P for a pawn.
        self._leaves_p = len(self.languages) > 1 and "P" in self.languages[-1].letters

    def readings(
        self, position: Snapshot, mention: Mention, path: object = None
    ) -> tuple[Sequence[int], int]:
        """Returns the legal moves that it may be, and the place of the language that gives them."""
        if (written := mention.written) is None:
            return (), 0
        if not (self._leaves_p and written.letter == "P") and (
            move := self._readers[0](position, written)
        ):
            return (move,), 0
        if len(self._readers) > 1 and (move := self._readers[1](position, written)):
            return (move,), 1
        return (), 0

    def written(self, mention: Mention, place: int, move: int) -> WrittenMove | None:
        """For replay, which takes one language. Figurines mean the same in all."""
        written = mention.written
        if written and move and mention.text[-1] == ":" and not LegalMove(move).captured:
            written = written._replace(marks=written.marks - {"CAPTURE"})
        if written and not move and not written.letters <= {*self.languages[0].letters, *FIGURINES}:
            return None
        if not written or not place:
            return written
        letter, captured, promotion = (
            letter and _FIGURINE[self.languages[place].piece(letter) or Piece.PAWN]
            for letter in (written.letter, written.captured, written.promotion)
        )
        return written._replace(letter=letter, captured=captured, promotion=promotion)
