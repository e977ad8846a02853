"""Reads the moves of a text that may have one language in the game and another in the notes."""

import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

from rokade.engine.pieces import Piece
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.notation.languages import FIGURINES, LANGUAGES, PIECES, Language
from rokade.notation.reader import MoveReader
from rokade.notation.written_move import Form, WrittenMove
from rokade.text.descriptive_games import as_descriptive
from rokade.text.prose.mention import Mention

_FIGURINE = dict(zip((*PIECES, Piece.PAWN), FIGURINES, strict=True))


def _commonest(letters: Counter[str]) -> Language:
    """A rarer language has to explain more than English or Dutch does."""

    def share(language: Language) -> float:
        explained = sum(letters[letter] for letter in language.alphabet)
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
    others = Counter(letter for _, letter in letters if letter not in first.alphabet)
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


def _moves_before(path: Any) -> Iterator[int]:
    while path is not None and path.move:
        yield path.move
        path = path.parent


class _Readers(threading.local):
    def __init__(self) -> None:
        self.reader = cache(MoveReader)


_READERS = _Readers()


class Letters:
    def __init__(self, sample: Sequence[Mention], told: str | None) -> None:
        described = [
            own.written for own in sample if own.written and own.written.form is Form.DESCRIPTIVE
        ]
        self._is_descriptive = 3 * len(described) > len(sample)
        self._is_spanish = 2 * sum("SPANISH" in own.marks for own in described) > len(described)
        self.languages = _languages(sample, told)
        if self._is_descriptive:
            self.languages = [LANGUAGES["es" if self._is_spanish else "en"]]
        self._readers = [_READERS.reader(language.code) for language in self.languages]
        # English would take the Dutch P for a pawn.
        self._leaves_p = len(self.languages) > 1 and "P" in self.languages[-1].letters

    def _described(self, position: Snapshot, written: WrittenMove, path: Any) -> list[int]:
        """In a note the pieces cannot be followed, so it counts only if one move fits."""
        from rokade.notation.descriptive import fitting_moves, readings

        if path is None:
            return list(fitting_moves(position, written))
        return [move for _, move in readings(position, written, _moves_before(path))]

    def readings(
        self, position: Snapshot, mention: Mention, path: Any = None
    ) -> tuple[Sequence[int], int]:
        """Returns the legal moves that it may be, and the place of the language that gives them."""
        if (written := mention.written) is None:
            return (), 0
        if self._is_descriptive:
            return self._described(
                position, as_descriptive(written, mention.text, self._is_spanish), path
            ), 0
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
        if self._is_descriptive:
            return written
        if written and move and mention.text[-1] == ":" and not LegalMove(move).captured:
            written = written._replace(marks=written.marks - {"CAPTURE"})
        if (
            written
            and not move
            and not written.letters <= {*self.languages[0].alphabet, *FIGURINES}
        ):
            return None
        if not written or not place:
            return written
        letter, captured, promotion = (
            letter and _FIGURINE[self.languages[place].piece(letter) or Piece.PAWN]
            for letter in (written.letter, written.captured, written.promotion)
        )
        return written._replace(letter=letter, captured=captured, promotion=promotion)
