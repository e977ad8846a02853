"""What figures, closing words and sentences say of a game's result."""

import re

from rokade.game.model.transcript import TagPair
from rokade.notation.languages import words_in
from rokade.text.cues import COLOUR, CUES, OTHER_GAME, SMALL_WORDS, any_of
from rokade.text.tokens import Token, tokens_in

_words = re.compile(r"\w+").findall
_NAME_PART = rf"{any_of('white', 'black', 'particles')}\b|[A-Z]\w*"
_OBJECT = re.compile(rf"\b{any_of('prepositions')}(?: (?:{_NAME_PART}))+(?= )")
_SUBJECT = re.compile(rf" (?:{any_of('pronouns')}|[A-Z][a-z]+) ")  # as in "gaf hij op"
_CAUSES = {
    value: re.compile(rf"(?i)\b(?:{'|'.join(words)})")
    for value, words in words_in("termination").items()
    if value not in ("normal", "flag_fall")
}
_RESULT_BY_POINTS = {"10": "1-0", "01": "0-1", "½½": "1/2-1/2", "½": "1/2-1/2"}
# These are results only under a Result tag that has the same.
CONTEXT_RESULTS = (
    dict.fromkeys(("0-0", "O-O", "-/-", "--"), "*")
    | dict.fromkeys(("+/-", "+-", "+--"), "1-0")
    | dict.fromkeys(("-/+", "-+", "--+"), "0-1")
)
_WIN_FOR = {"White": "1-0", "Black": "0-1"}
OTHER_SIDE = {"White": "Black", "Black": "White"}
_MY_COLOUR = re.compile(rf"\b{any_of('myself')}\W+(?:\w+\W+)?{any_of('with_colour')}\W+{COLOUR}")
_WORDS_FOR = {side: CUES[side.lower()] | CUES[f"{side.lower()}_in_short"] for side in OTHER_SIDE}
# As in "Wit, die slecht stond, gaf op" and "Piet W. gaf op"
_AFTER_SUBJECT = re.compile(r"(?:,[^,.]+,|(?<!\w{3})\.|(?<=[a-z]) [A-Z]\.)\s*\Z")
_CLAUSE_END = re.compile(r"[.!?;:,(]\s|(?<![a-z])\)\s|\n\s*\n")


def result_in(text: str) -> str | None:
    """The standard spelling of the one result that `text` holds."""
    tokens = tokens_in(text[:200])
    if len(tokens) != 1 or text.strip() in CONTEXT_RESULTS:
        return CONTEXT_RESULTS.get(text.strip())
    if tokens[0].kind == "DRAW" or tokens[0].text == "=":
        return "1/2-1/2"
    return standard_result(tokens[0].text) if tokens[0].kind == "RESULT" else None


def standard_result(text: str) -> str:
    """Points that do not add up to one, as a double forfeit's, are no result in PGN."""
    points = re.findall(r"1[/⁄]2|½|0[.,]50?|[10O+]|(?<=:)[-–]|^[-–]", text)
    sides = ["1" if side in "1+" else "0" if side in "0O-–" else "½" for side in points]
    return _RESULT_BY_POINTS.get("".join(sides), "*")


def is_forfeit(result: str) -> bool:
    """Whether it says more than its standard spelling."""
    is_penalty = standard_result(result) == "*" and bool(re.search("[-–:]", result))
    return is_penalty or bool(re.search(r"\d\s?[RrFfK]|\+", result))


def termination_in(closing: str) -> list[TagPair]:
    """Returns the tag for closing words that say more than the result."""
    causes = [cause for cause, words in _CAUSES.items() if words.search(closing)][:1]
    is_literal = CUES["figurative"].isdisjoint(closing.lower().split())
    return [TagPair("Termination", cause) for cause in causes if is_literal]


def writers_side(preface: str) -> str | None:
    """Returns the side of a writer who says "ik had wit"."""
    sides = {"White" if said["white"] else "Black" for said in _MY_COLOUR.finditer(preface)}
    return sides.pop() if len(sides) == 1 else None


def _side_named(word: str, tags: dict[str, str], writer: str | None) -> str | None:
    """Says whether `word` stands for "White" or "Black": as a colour, a name or "I"."""
    lower = word.lower()
    if lower in CUES["myself"] or lower in CUES["opponent"]:
        return writer and (writer if lower in CUES["myself"] else OTHER_SIDE[writer])
    is_name = word.istitle() and len(word) > 1 and lower not in SMALL_WORDS
    names = {side: _words(tags.get(side, "").title()) * is_name for side in OTHER_SIDE}
    sides = [side for side in OTHER_SIDE if lower in _WORDS_FOR[side] or word in names[side]]
    return sides[0] if len(sides) == 1 else None


def has_name(name: str, listed: str) -> bool:
    return {*re.findall(r"\w\w+", name.casefold())} <= {*re.findall(r"\w\w+", listed.casefold())}


def _without_objects(clause: str, tags: dict[str, str]) -> str:
    """Blanks "tegen De Vries", but not a player's "van Dijk" nor the end of "opgave van wit"."""
    for found in _OBJECT.findall(clause):
        if not any(has_name(found, tags.get(side, "")) for side in OTHER_SIDE):
            clause = clause.replace(found, "_" * len(found))
    return clause


def result_of_words(closing: Token, lead: str, tags: dict[str, str], writer: str | None) -> str:
    """If no side is named, the player to move "resigns". It is empty if the subject is unclear."""
    if closing.kind in ("DRAW", "STALEMATE"):
        return "1/2-1/2" if closing.kind == "DRAW" else "stalemate"
    side_of = {word: _side_named(word, tags, writer) for word in _words(lead + closing.text)}
    lead = _AFTER_SUBJECT.sub(" ", lead) if closing.text[0].islower() else lead
    lead = _CLAUSE_END.split(re.sub(r"\d\S*", ".", lead))[-1]
    clause = _without_objects(lead + closing.text, tags)
    before, words = _words(clause[: len(lead)]), _words(clause[len(lead) :])
    has_subject = any(map(side_of.get, words)) or _SUBJECT.search(" ".join(words))
    if closing.kind == "RESIGNS" and not has_subject:  # "Wit zag dat en gaf op"
        words = before[:1] if words[0] in CUES["fillers"] else before[-1:]
    if len(sides := {*filter(None, map(side_of.get, words))}) == 1:
        return _WIN_FOR[sides.pop() if closing.kind == "WINS" else OTHER_SIDE[sides.pop()]]
    return "" if _words(clause) != _words(closing.text) and any(side_of.values()) else "resigns"


def winner_in(text: str, tags: dict[str, str], writer: str | None) -> str | None:
    """Reads "en Bravo won" where a clause ends so, and not "Bravo won een pion"."""
    for clause in _CLAUSE_END.split(f"{text} "):
        words = _words(clause)
        is_unreal = not CUES["unreal"].isdisjoint(map(str.lower, words))
        if len(words) < 2 or is_unreal or OTHER_GAME.search(clause.lower()):
            continue
        for name, verb in (words[-2:], words[-2:][::-1]):
            side = _side_named(name, tags, writer)
            if side and verb.lower() in CUES["won"] | CUES["lost"]:
                return _WIN_FOR[side if verb.lower() in CUES["won"] else OTHER_SIDE[side]]
    return None
