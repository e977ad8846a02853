"""What closing words and sentences say of a game's result."""

import re
from collections.abc import Mapping

from rokade.game.model.transcript import TagPair
from rokade.notation.languages import words_in
from rokade.text.cues import CUES
from rokade.text.tokens import Word, words_of
from rokade.text.words import is_clear_move

_SIDES = re.compile(
    r"(?i)\b(?:(?P<white>{})|{})\b".format(
        *("|".join(words_in("closing")[side]) for side in ("white", "black"))
    )
)
_CAUSES = {
    value: re.compile(rf"(?i)\b(?:{'|'.join(words)})")
    for value, words in words_in("termination").items()
    if value not in ("normal", "flag_fall")
}
_WIN_FOR = {"White": "1-0", "Black": "0-1"}
_OTHER = {"White": "Black", "Black": "White"}
_CLAUSE_END = re.compile(r"[.!?;:,()]\s|\n\s*\n")


def result_of_words(word: Word) -> str:
    """Returns "resigns" if no side is named, which means the player to move."""
    if word.type in ("DRAW", "STALEMATE"):
        return "1/2-1/2" if word.type == "DRAW" else "stalemate"
    if not (side := _SIDES.search(word.text)):
        return "resigns"
    return "1-0" if bool(side["white"]) == (word.type == "WINS") else "0-1"


def termination_in(closing: str) -> list[TagPair]:
    """Returns the tag for closing words that say more than the result."""
    is_flag_struck = re.search(r"(?i)str\w+k", closing)  # "streek de vlag" is a resignation
    found = [
        value for value, words in _CAUSES.items() if words.search(closing) and not is_flag_struck
    ]
    return [TagPair("Termination", value) for value in found[:1]]


def result_in_comment(comment: str) -> str | None:
    """Reads a last comment that opens with a resignation.

    In "opgave wegens 23. Pd8" that move is the winner's, so the player to move did not resign.
    """
    words = words_of(comment.strip()[:200].partition("\n")[0] + " ", 0)
    if not words or words[0].type != "RESIGNS":
        return None
    result = result_of_words(words[0])
    if result != "resigns" or sum(map(is_clear_move, words)) % 2 == 0:
        return result
    return next((result_of_words(own) for own in words[1:] if own.type == "RESIGNS"), None)


def own_side(preface: str) -> str | None:
    """Returns the side of a writer who says "ik had wit"."""
    words = re.findall(r"\w+", preface.lower())
    sides = {
        side
        for place, word in enumerate(words)
        if word in CUES["with_colour"] and CUES["myself"] & {*words[max(0, place - 2) : place]}
        for side in _OTHER
        if CUES[side.lower()] & {*words[place + 1 : place + 2]}
    }
    return sides.pop() if len(sides) == 1 else None


def side_named(word: str, tags: Mapping[str, str], writer: str | None) -> str | None:
    """Says whether `word` stands for "White" or "Black": as a colour, a name or "I"."""
    lower = word.lower()
    if lower in CUES["myself"] or lower in CUES["opponent"]:
        return writer and (writer if lower in CUES["myself"] else _OTHER[writer])
    sides = [
        side
        for side in _OTHER
        if lower in CUES[side.lower()]
        or (
            word.istitle()
            and len(word) > 1
            and word in re.findall(r"\w+", tags.get(side, "").title())
        )
    ]
    return sides[0] if len(sides) == 1 else None


def resignation_in(before: str, closing: Word, tags: Mapping[str, str], writer: str | None) -> str:
    """The one who resigns may be named within the closing words, or just `before` them."""
    words = re.findall(r"\w+", _CLAUSE_END.split(before)[-1])[-1:] + re.findall(
        r"\w+", closing.text
    )
    sides = {side for word in words if (side := side_named(word, tags, writer))}
    return _WIN_FOR[_OTHER[sides.pop()]] if len(sides) == 1 else result_of_words(closing)


def winner_in(text: str, tags: Mapping[str, str], writer: str | None) -> str | None:
    """Reads "en Bravo won" where a clause ends so, and not "Bravo won een pion"."""
    for clause in _CLAUSE_END.split(f"{text} "):
        words = re.findall(r"\w+", clause)
        if len(words) < 2 or CUES["unreal"] & {word.lower() for word in words}:
            continue
        for name, verb in (words[-2:], words[-2:][::-1]):
            side = side_named(name, tags, writer)
            if side and verb.lower() in CUES["won"] | CUES["lost"]:
                return _WIN_FOR[side if verb.lower() in CUES["won"] else _OTHER[side]]
    return None
