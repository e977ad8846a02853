"""What figures, closing words and sentences say of a game's result."""

import re

from rokade.game.model.transcript import StatedResult, TagPair, Transcript
from rokade.notation.languages import words_in
from rokade.text.cues import COLOUR, CUES, OTHER_GAME, SMALL_WORDS, any_of
from rokade.text.tokens import NO_TOKEN, Token, tokens_in

_words = re.compile(r"\w+").findall
_A_COLOUR, _PARTICLE = rf"{any_of('white', 'black')}\b", rf"{any_of('particles')}\s+"
_NAME = r"[^\W\d_a-z]\w+"
_PLAYER = rf"(?:{_PARTICLE})*(?:{_A_COLOUR}|{_NAME}(?: (?:{_PARTICLE})*(?!{_A_COLOUR}){_NAME})*)"
# "van" is a preposition after a noun, and else a part of a name.
_AFTER_NOUN = rf"(?!{any_of('fillers', 'gives')}\s)[a-z]+\s+(?=[a-z])"
_PREPOSITION = rf"\b(?:{_AFTER_NOUN}|(?!{_PARTICLE})){any_of('prepositions')}\s+"
_OBJECT = re.compile(rf"{_PREPOSITION}{_PLAYER}(?=\s)")  # not the end of "opgave van wit"
_NAME_PART = re.compile(rf"\b{_PARTICLE}{_A_COLOUR}|\b(?!{any_of('particles', 'fillers')}\b)\w\w+")
_CAUSES = {
    value: re.compile(rf"(?i)\b(?:{'|'.join(words)})")
    for value, words in words_in("termination").items()
    if value not in ("normal", "flag_fall")
}
_RESULT_BY_POINTS = {"10": "1-0", "01": "0-1", "½½": "1/2-1/2", "½": "1/2-1/2"}
# These are results only under a Result tag that has the same.
CONTEXT_RESULTS = frozenset({"0-0", "O-O", "-/-", "--", "+/-", "+-", "+--", "-/+", "-+", "--+"})
_WIN_FOR = {"White": "1-0", "Black": "0-1"}
OTHER_SIDE = {"White": "Black", "Black": "White"}
_MY_COLOUR = re.compile(rf"\b{any_of('myself')}\W+(?:\w+\W+)?{any_of('with_colour')}\W+{COLOUR}")
# As in "Wit, die slecht stond, gaf op" and "Piet W. gaf op"
_AFTER_SUBJECT = re.compile(r"(?:,[^,.]+,|(?<!\w{3})\.|(?<=[a-z]) [A-Z]\.)\s*\Z")
_CLAUSE_END = re.compile(r"(?:(?<!\b[A-Z])\.|[!?;:,(])\s|(?<![a-z])\)\s|\n\s*\n")


def result_in(text: str) -> str | None:
    """The standard spelling of the one result that `text` holds."""
    tokens = tokens_in(text[:200])
    only = tokens[0] if len(tokens) == 1 else NO_TOKEN
    if only.kind == "RESULT" or text.strip() in CONTEXT_RESULTS:
        return standard_result(only.text or text)
    return "1/2-1/2" if only.kind == "DRAW" or only.text == "=" else None


def standard_result(text: str) -> str:
    """Points that do not add up to one, as a double forfeit's, are no result in PGN."""
    points = re.findall(r"[-–]+|\+" if "+" in text else r"1[/⁄]2|½|0[.,]50?|[10O]", text)
    sides = ["1" if side in "1+" else "½" if side.strip("0O-–") else "0" for side in points]
    return _RESULT_BY_POINTS.get("".join(sides), "*")


def is_forfeit(result: str) -> bool:
    """Whether it says more than its standard spelling."""
    is_penalty = standard_result(result) == "*" and bool(re.search("[-–:]", result))
    return is_penalty or bool(re.search(r"\d\s?[RrFfK]|\+", result))


def writers_side(preface: str) -> str | None:
    """Returns the side of a writer who says "ik had wit"."""
    sides = {"White" if said["white"] else "Black" for said in _MY_COLOUR.finditer(preface)}
    return sides.pop() if len(sides) == 1 else None


def sides_by_word(tags: dict[str, str], writer: str | None) -> dict[str, str]:
    """The side that each colour, name and "I" stands for. A word that fits both has ""."""
    sides: dict[str, str] = {}
    for side in OTHER_SIDE:
        role = CUES["myself" if side == writer else "opponent"] if writer else ()
        names = _NAME_PART.findall(tags.get(side, ""))
        words = (*CUES[side.lower()], *CUES[f"{side.lower()}_in_short"], *role, *names)
        for word in {*words, *map(str.title, words), *map(str.upper, words)}:
            sides[word] = "" if word in sides else side
    return sides


def _subject(before: list[str], closing: list[str], sides: dict[str, str]) -> list[str]:
    """The words that may say who resigns: a pronoun, or else those in and before `closing`."""
    if pronouns := [word for word in before[-1:] + closing if word.lower() in CUES["pronouns"]]:
        return pronouns
    if (name := " ".join(before[-1:] + closing[:1]).title()) in sides:  # as "De Wit"
        return [name]
    has_other_name = any(map(str.istitle, closing[1:])) and not any(map(sides.get, closing))
    if has_other_name or any(re.fullmatch(_A_COLOUR, word) for word in closing):
        return closing
    start = max((at + 1 for at, word in enumerate(before) if word in CUES["linking"]), default=0)
    first = [word for word in before[start:] if word.lower() not in SMALL_WORDS][:1]
    return closing + (first if closing[0] in CUES["fillers"] else before[-1:])  # "Vos … en gaf op"


def _result_of_words(closing: Token, note: str, sides: dict[str, str]) -> str:
    """The player to move "resigns" if the words say no more. Returns "" if they leave it open."""
    if closing.kind in ("DRAW", "STALEMATE"):
        return "1/2-1/2" if closing.kind == "DRAW" else "stalemate"
    lead = _AFTER_SUBJECT.sub(" ", note) if closing.text[0].islower() else note
    lead = _CLAUSE_END.split(re.sub(r"\d\S*", ".", lead))[-1]
    clause = _OBJECT.sub(lambda found: "_" * len(found[0]), lead + closing.text)
    before, words = _words(clause[: len(lead)]), _words(clause[len(lead) :])
    words = _subject(before, words, sides) if closing.kind == "RESIGNS" else words
    if len(named := {*filter(None, map(sides.get, words))}) == 1:
        return _WIN_FOR[named.pop() if closing.kind == "WINS" else OTHER_SIDE[named.pop()]]
    is_later_clause = _words(note) != _words(lead) and (before or closing.text.count(" ") > 1)
    says_more = {*sides, *CUES["later"]} & {*_words(lead + closing.text)}
    says_more |= {*filter(str.islower, before)} - SMALL_WORDS - CUES["plain"]
    is_stranger = any(one.istitle() and one.lower() not in CUES["no_names"] for one in words[1:])
    knows_names = any(word.lower() not in sides for word in sides)  # colours have both cases
    return "" if is_later_clause or says_more or (is_stranger and knows_names) else "resigns"


def add_closing_words(game: Transcript, closing: Token, lead: str, sides: dict[str, str]) -> None:
    """Gives the game their result, and a tag if they say why it ended."""
    if result := _result_of_words(closing, lead, sides):
        game.worded_result = StatedResult(result, closing.start, closing.end)
    causes = [cause for cause, words in _CAUSES.items() if words.search(closing.text)][:1]
    is_literal = CUES["figurative"].isdisjoint(closing.text.lower().split())
    if is_literal and not game.has_tag("Termination"):
        game.tags += [TagPair("Termination", cause) for cause in causes]


def winner_in(text: str, sides: dict[str, str]) -> str | None:
    """Reads "en Bravo won" where a clause ends so, and not "Bravo won een pion"."""
    for clause in _CLAUSE_END.split(f"{text} "):
        words = _words(clause)
        is_unreal = not CUES["unreal"].isdisjoint(map(str.lower, words))
        if len(words) < 2 or is_unreal or OTHER_GAME.search(clause.lower()):
            continue
        for name, verb in (words[-2:], words[-2:][::-1]):
            if (side := sides.get(name)) and verb.lower() in CUES["won"] | CUES["lost"]:
                return _WIN_FOR[side if verb.lower() in CUES["won"] else OTHER_SIDE[side]]
    return None
