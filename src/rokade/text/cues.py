"""The words by which a text shows what a move is, of all languages together."""

import re
from collections.abc import Sequence

from rokade.notation.languages import words_in

CUES = {kind: frozenset(words) for kind, words in words_in("words").items()}
SMALL_WORDS = CUES["particles"] | CUES["fillers"]  # that a name may have
TAG_BY_LABEL = {label: tag for tag, labels in words_in("tags").items() for label in labels}
_ANNOUNCING = {phrase: kind for kind in ("side_line", "reason", "played") for phrase in CUES[kind]}
_LAST_WORDS = {phrase.split()[-1] for phrase in _ANNOUNCING}


def any_of(*kinds: str) -> str:
    """Returns a regular expression for them, with the capitals that one for bytes cannot infer."""
    words = {word for kind in kinds for word in CUES[kind]}
    words |= {form for word in words if not word.isascii() for form in (word.title(), word.upper())}
    return f"(?i:{'|'.join(map(re.escape, sorted(sorted(words), key=len, reverse=True)))})"


COLOUR = rf"(?:(?P<white>{any_of('white')})|{any_of('black')})\b"
_NO_ARTICLE = "".join(rf"(?<!\b{word} )" for word in sorted(CUES["articles"]))
OTHER_BOARD = rf"(?<!\w){_NO_ARTICLE}{any_of('other_board')}(?!\w)"
OTHER_GAME = re.compile(rf"{OTHER_BOARD}|\b{any_of('elsewhere')}\b")


def nearest_cue(words: Sequence[str], before_stop: Sequence[str] = ()) -> str:
    """Says whether `words` announce a "played" move, a "side_line" or the "reason" to resign.

    Those `before_stop` are a "weak" hint of a side line, since an abbreviation may have the stop.
    """
    for end in () if _LAST_WORDS.isdisjoint(words[-6:]) else range(len(words), 0, -1)[:6]:
        one, two, three = ["", "", *words[max(0, end - 3) : end]][-3:]
        opening = f"{one} … {three}" if end == 3 else ""
        for phrase in (f"{one} {two} {three}", opening, f"{two} {three}", three):
            if kind := _ANNOUNCING.get(phrase):
                return kind
    return "weak" if not words and before_stop and nearest_cue(before_stop) == "side_line" else ""
