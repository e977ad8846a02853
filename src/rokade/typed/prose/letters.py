"""Reads the moves of a text that may have one language in the game and another in the notes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rokade.engine.pieces import Piece
from rokade.engine.snapshot import Played, Snapshot
from rokade.notation.languages import FIGURINES, LANGUAGES, PIECES, Language
from rokade.notation.reader import MoveReader
from rokade.notation.spelling import Spelling
from rokade.typed.prose.mentions import Mention

_FIGURINE = dict(zip((*PIECES, Piece.PAWN), FIGURINES, strict=True))


def _commonest(letters: Counter[str]) -> Language:
    """A rarer language has to explain more than English or Dutch does."""

    def share(language: Language) -> float:
        explained = sum(letters[letter] for letter in language.letters)
        return explained * (1 if language.code in ("en", "nl") else 0.97)

    return max(LANGUAGES.values(), key=share)


class Letters:
    def __init__(self, sample: Sequence[Mention], told: str | None) -> None:
        letters = [
            (mention, letter)
            for mention in sample
            if mention.spelling and "LOWER_CASE" not in mention.spelling.marks
            for letter in [mention.spelling.letter or mention.spelling.promotion]
            if letter.isalpha() and (mention.ply or mention.is_on_own_line or sample[0].position)
        ]
        weighted: Counter[str] = Counter()
        for place, (mention, letter) in enumerate(letters):
            is_main = place < 8 or mention.is_on_own_line or "bold" in mention.labels
            weighted[letter] += 4 if is_main and not mention.depth else 1
        first = LANGUAGES[told] if told else _commonest(weighted)
        self.languages = [first]
        others = Counter(letter for _, letter in letters if letter not in first.letters)
        # One odd letter in a run is a slip. Notes in another language have more, or stand apart.
        if others.total() > 2 or any(
            letter in others and not mention.previous and not mention.is_on_own_line
            for mention, letter in letters
        ):
            self.languages.append(_commonest(others))
        self._readers = [MoveReader(language.code) for language in self.languages]

    def readings(self, position: Snapshot, mention: Mention) -> Iterator[tuple[Played, int]]:
        """The legal move in each language, with that language's place."""
        for place, read in enumerate(self._readers if mention.spelling else ()):
            assert mention.spelling
            # English would take the Dutch P for a pawn.
            is_foreign = mention.spelling.letter == "P" and place + 1 < len(self._readers)
            if is_foreign and "P" in self.languages[-1].letters:
                continue
            if move := read(position, mention.spelling):
                yield Played(move), place

    def spelling(self, mention: Mention, place: int, move: Played | None) -> Spelling | None:
        """For replay, which takes one language. Figurines mean the same in all."""
        spelling = mention.spelling
        if spelling and move and not move.captured and mention.text.endswith(":"):
            spelling = spelling._replace(marks=spelling.marks - {"CAPTURE"})
        if (
            spelling
            and not move
            and not spelling.letters <= {*self.languages[0].letters, *FIGURINES}
        ):
            return None
        if not spelling or not place:
            return spelling
        letter, captured, promotion = (
            letter and _FIGURINE[self.languages[place].piece(letter) or Piece.PAWN]
            for letter in (spelling.letter, spelling.captured, spelling.promotion)
        )
        return spelling._replace(letter=letter, captured=captured, promotion=promotion)
