"""Reads the moves of a text that may have one language in the game and another in the notes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rokade.engine.pieces import Piece
from rokade.engine.snapshot import LegalMove, Snapshot
from rokade.notation.languages import FIGURINES, LANGUAGES, PIECES, Language
from rokade.notation.reader import MoveReader
from rokade.notation.written_move import WrittenMove
from rokade.text.prose.mentions import Mention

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
            if mention.written and "LOWER_CASE" not in mention.written.marks
            for letter in [mention.written.letter or mention.written.promotion]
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

    def readings(self, position: Snapshot, mention: Mention) -> Iterator[tuple[LegalMove, int]]:
        """The legal move in each language, with that language's place."""
        for place, read in enumerate(self._readers if mention.written else ()):
            assert mention.written
            # English would take the Dutch P for a pawn.
            is_foreign = mention.written.letter == "P" and place + 1 < len(self._readers)
            if is_foreign and "P" in self.languages[-1].letters:
                continue
            if move := read(position, mention.written):
                yield LegalMove(move), place

    def written(self, mention: Mention, place: int, move: LegalMove | None) -> WrittenMove | None:
        """For replay, which takes one language. Figurines mean the same in all."""
        written = mention.written
        if written and move and not move.captured and mention.text.endswith(":"):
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
