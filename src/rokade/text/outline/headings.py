"""What the lines above a game say of it: players, ratings, date, round, event and result."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from rokade.game.headers.dates import standard_date
from rokade.text.cues import COLOUR, SMALL_WORDS, TAG_BY_LABEL, any_of
from rokade.text.positions import KING_ON_SQUARE
from rokade.text.results import OTHER_SIDE, result_in
from rokade.text.spellings import DASHES
from rokade.text.tokens import tokens_in

_DASHES = re.escape(DASHES)
_ROUND_WORD = "|".join(word for word, tag in TAG_BY_LABEL.items() if tag == "Round")
_NAME = r"[^\W\d_][^\d()\[\]:]{0,60}?"
# A rating, a club or a country, in any order.
_RATING = (
    r"(?:\s?[(\[](?:[^()]{{0,40}}?(?<!\d)(?P<{}Elo>[12]?\d{{3}}|3[0-5]\d\d)(?!\d)[^\d()]{{0,20}}"
    r"|[^\W\d][^\d()]{{1,30}})[)\]]|[ \t]+(?P<{}Bare>[12]\d{{3}})(?={}))?"
)
_BEFORE_MORE = r"[ \t]+\D"
_PAIRING = re.compile(
    rf"(?P<lead>(?:{any_of('game')}|(?i:{_ROUND_WORD}))(?:[^:]{{0,20}}:|\s?\d{{1,3}}[.)]?\s)\s*|\d{{1,3}}(?:[.)]\s*|\t))?"
    rf"(?P<White>{_NAME}){_RATING.format('White', 'White', _BEFORE_MORE)}"
    rf"(?:\s+[{_DASHES}]\s+|\s?[–—]\s?|(?<=\))-\s?|\s(?P<versus>{any_of('versus')})\s)"
    rf"(?P<Black>{_NAME}){_RATING.format('Black', 'Black', '(?(WhiteBare)|$^)')}"
    rf"(?P<rest>\s*(?:[\d(\[:½*]|[+{_DASHES}]:|\s[{_DASHES}](?:\s|$)|(?<=\))[,;\s]).*)?"
)
_ONE_SIDE = re.compile(
    rf"\b{COLOUR}\s*:\s*(?P<Side>{_NAME}(?:\d\w*| \d\d?(?![\d.]|\S\d)| \([^()\d]+\))?)"
    rf"{_RATING.format('Side', 'Side', '$')}[\s,;{_DASHES}]*(?=$|[\d(]|{any_of('black')}\s*:)"
)
_HAS_BLACK = re.compile(rf"[(,] ?(?:{any_of('with_colour')} )?{any_of('black')}[,)]")
_BOXED = re.compile(r"([□■]) ?([^\W\d][^\t\d(⋆]*[^\W\d]\.?)[ ⋆]*(\t.*|$)")
_LABELLED = re.compile(rf"(?i)({'|'.join(TAG_BY_LABEL)})\s*:\s*(.+)")
ROUND = re.compile(
    rf"(?i)\b(?:{_ROUND_WORD}) (\d[\d.]*\b)|\b(\d\d?)(?:e|de|ste|st|nd|rd|th) (?:{_ROUND_WORD})"
    r"|\((\d\d?(?:\.\d\d?)?)\)"
)
_DATE = re.compile(
    r"\b(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}"
    r"|\d\d?(?:\.|er|st|nd|rd|th| de)? [^\W\d]{3,10}\.?(?: de)? \d{4}"
    r"|[A-Z][a-z]{2,8} \d\d?, \d{4})\b"
)
YEAR = re.compile(r"(?<![\d/-])(?:1[5-9]|20)\d\d(?![\d/-])")
_TEAM_SCORE = re.compile(rf"(?<![\w/-])[\d½,.]{{1,3}}\s?[{_DASHES}:]\s?[\d½,.]{{1,3}}\)?$")
_DECORATION = re.compile(r"\*\*|^[\s*#>_•□■]+|[\s*#_⋆]+$")
_LONGEST_LINE = 300
SIDES = ("White", "Black")
Span = tuple[int, int]


class Title(NamedTuple):
    """One line."""

    tags: dict[str, str]
    result: str | None = None
    is_used_up: bool = False  # the tags hold all that it says
    is_labelled: bool = False  # as "Date: 23-3-2024", which wins over what other lines imply

    @property
    def is_pairing(self) -> bool:
        return "White" in self.tags and "Black" in self.tags


class Heading(NamedTuple):
    """The lines above a game."""

    start: int  # of the topmost one that belongs to it
    tags: dict[str, str]
    result: str | None
    used_up: list[Span]  # the lines that say no more than the tags
    writer: str | None = None  # the side of the one who says "I"


def _is_name(text: str, may_be_small: bool) -> bool:
    words = text.replace(",", " ").split()
    is_capitalised = all(not word[0].islower() or word in SMALL_WORDS for word in words)
    is_small = may_be_small and len(words) <= 2 and not text.endswith((".", "!", "?"))
    is_exclaimed = re.search("[!?]", text.strip("?"))
    return 0 < len(words) <= 7 and (is_capitalised or is_small) and not is_exclaimed


def is_part_of_name(part: str, name: str) -> bool:
    """Initials count only if it has nothing else."""
    words = re.findall(r"\w\w+", part.casefold()) or re.findall(r"\w", part.casefold())
    return {*words} <= {*re.findall(r"\w+", name.casefold())}


def is_sentence(text: str) -> bool:
    return len(text.split(None, 13)) > 12 or bool(re.search(r"[a-z\d)][.!?:]$", text[-2:]))


def _occasion(text: str, names_event: bool) -> Title:
    """Reads "Clubkampioenschap, ronde 5, 23 maart 2024"."""
    tags, is_whole = {}, True
    if (found := _DATE.search(text)) and (date := standard_date(found[0])):
        tags["Date"], text, is_whole = date, text.replace(found[0], ""), "?" not in date
    elif found := YEAR.search(text):
        tags["Date"] = f"{found[0]}.??.??"
    if found := ROUND.search(text):
        tags["Round"], text = found[found.lastindex or 0], text.replace(found[0], "")
    event = re.sub(r"\(\s*\)|\[[A-E]\d\d\]|,\s*(?=,)", "", text).strip(f" \t,;:|{DASHES}")
    event = event[1:-1] if re.fullmatch(r"\([^()]*\)", event) else event
    if (tags or names_event) and event[:1].isupper() and len(event) > 3 and not is_sentence(event):
        tags["Event"] = " ".join(event.split())
    is_all_taken = "Event" in tags or not re.sub(r"[\W\d]", "", event)
    return Title(tags, is_used_up=is_whole and is_all_taken and "[" not in text)


def _players(found: re.Match[str]) -> dict[str, str]:
    fields = {name: value for name, value in found.groupdict().items() if name[0].isupper()}
    tags = {name.replace("Bare", "Elo"): value for name, value in fields.items() if value}
    # "Mr. Bird." ends its sentence, and "Jansen, A." does not.
    return {name: re.sub(r"(?<=[^\W\d]{3})\.$", "", value) for name, value in tags.items()}


def _without_result(text: str) -> tuple[str, str | None]:
    """Takes a result from the end of the text, or from brackets at its start."""
    words = [word for word in tokens_in(text + " ") if word.kind != "CLOSE"]
    if words and words[-1].kind == "RESULT":
        return text[: text.rindex(words[-1].text)].rstrip(" \t("), result_in(words[-1].text)
    if [word.kind for word in words[:2]] == ["OPEN", "RESULT"]:
        return text.partition(")")[2].strip(), result_in(words[1].text)
    return text, None


def _pairing(line: str) -> Title | None:
    if not (found := _PAIRING.fullmatch(line)):
        return None
    tags = _players(found)
    # "Jansen - Smit, Utrecht 1998", but not "Jansen, A. - Smit, B."
    parts = tags["Black"].split(",")
    commas = 1 + ("," in tags["White"])
    tags["Black"] = ",".join(parts[:commas])
    if not all(_is_name(tags[side], not found["versus"]) for side in SIDES):
        return None
    if is_swapped := _HAS_BLACK.search(line, 0, found.start("Black")):  # so its score is ambiguous
        tags = {re.sub("White|Black", lambda side: OTHER_SIDE[side[0]], n): tags[n] for n in tags}
    rest, result = _without_result((",".join(parts[commas:]) + (found["rest"] or "")).strip())
    if not result and _TEAM_SCORE.search(rest) and not _DATE.search(rest):
        return None
    occasion, round_ = _occasion(rest, True), ROUND.search(found["lead"] or "")
    tags |= {"Round": round_[1]} if round_ and round_[1] else {}
    players = line[: found.start("rest")] if rest and found["rest"] else line
    says_more = (found["lead"] and not round_) or re.search(r"\([^()]*[^\W\d]{4}", players)
    is_used_up = occasion.is_used_up and not says_more
    return Title(tags | occasion.tags, None if is_swapped else result, is_used_up)


def _labelled(label: str, value: str) -> Title:
    if (tag := TAG_BY_LABEL[label.lower()]) == "Result":
        return Title({}, result_in(value), bool(result_in(value)), True)
    if tag != "Date":
        return Title({tag: value}, None, True, True)
    date = standard_date(value)
    is_all = date and ("?" not in date or re.fullmatch(r"[\d.?-]+", value))
    return Title({tag: date} if date else {}, None, bool(is_all), True)


@lru_cache(maxsize=1024)
def title_in(line: str) -> Title:
    if len(line) > _LONGEST_LINE:
        return Title({})
    if boxed := _BOXED.fullmatch(line):  # as chess books print the players
        tags = {"White" if boxed[1] == "□" else "Black": boxed[2]}
        return Title(_occasion(boxed[3].replace(".??.??", ""), True).tags | tags)
    line = _DECORATION.sub("", line)
    if labelled := _LABELLED.fullmatch(line):
        return _labelled(*labelled.groups())
    sides: dict[str, str] = {}
    for found in _ONE_SIDE.finditer(line) if ":" in line else ():
        side = "White" if found["white"] else "Black"
        sides |= {tag.replace("Side", side): value for tag, value in _players(found).items()}
    if sides and all(_is_name(sides.get(side, "A"), True) for side in SIDES):
        is_all = not _ONE_SIDE.sub("", line).strip(" ,;")
        is_position = re.search(rf"\b{KING_ON_SQUARE}", line)
        return Title({}) if is_position else Title(sides, None, is_all, is_all and len(sides) == 1)
    return _pairing(line) or (Title({}) if is_sentence(line) else _occasion(line, False))


def _centre(titles: list[Title]) -> int:
    """Finds the line with the players. A list of results names no game, and is emptied."""
    named = [place for place, title in enumerate(titles) if {*SIDES} & {*title.tags}]
    centre = named[-1] if named else len(titles) - 1
    if not (named and centre and titles[centre - 1].is_pairing and titles[centre].is_pairing):
        return centre
    above, nearest = titles[centre - 1 : centre + 1]
    if "WhiteElo" in above.tags and not ("WhiteElo" in nearest.tags or above.result):
        return centre - 1  # the players, and below them their clubs
    if "WhiteElo" in nearest.tags and "WhiteElo" not in above.tags:
        occasion = {name: value for name, value in above.tags.items() if name not in SIDES}
        teams = " - ".join(above.tags[side] for side in SIDES)
        titles[centre - 1] = Title(({} if above.result else {"Event": teams}) | occasion)
    elif bool(above.result) == bool(nearest.result):
        titles[: centre + 1] = [Title({})] * (centre + 1)
        return len(titles) - 1
    return centre


def _gathered(titles: list[Title], lines: Sequence[str]) -> tuple[dict[str, str], dict[int, Title]]:
    """Goes from the players outwards, for as long as the lines are titles of the same game."""
    tags, used, centre = dict[str, str](), dict[int, Title](), _centre(titles)
    for places in (range(centre, len(titles)), range(centre - 1, -1, -1)) if titles else ():
        misses = 0
        for place in places:
            is_miss = not ((title := titles[place]).tags or title.result)
            misses += is_miss
            names = ((tags.get(side, ""), title.tags.get(side, "")) for side in SIDES)
            names_others = not all(is_part_of_name(*sorted(pair, key=len)) for pair in names)
            if names_others or misses > 1 or (misses and is_sentence(lines[place])):
                break
            is_finer = "?" in tags.get("Date", "") and "?" not in title.tags.get("Date", "?")
            tags = title.tags | tags | ({"Date": title.tags["Date"]} if is_finer else {})
            used |= {} if is_miss else {place: title}
    return tags, used


def heading_of(spans: list[Span], decoded: Callable[[Span], str]) -> Heading:
    """The nearest line is the last."""
    lines = [*map(decoded, near := spans[-12:])]
    titles = [*map(title_in, lines)]
    stated = dict(takewhile(lambda line: line[1].is_labelled, reversed([*enumerate(titles)])))
    tags, used = _gathered(titles[: len(titles) - len(stated)], lines)
    used, result = used | stated, next((one.result for one in used.values() if one.result), None)
    for title in reversed(stated.values()):  # labelled lines that stand last win over the heading
        tags, result = tags | title.tags, title.result or result
    kept = (place for place, title in used.items() if title.tags.items() <= tags.items())
    used_up = [near[place] for place in kept if used[place].is_used_up]
    start = near[min(used)][0] if used else -1
    return Heading(start, tags, result, used_up)
