"""What the lines above a game say of it: players, ratings, date, round, event and result."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from rokade.game.headers.dates import standard_date
from rokade.text.cues import CUES, TAG_BY_LABEL, any_of
from rokade.text.words import DASHES, result_in

_DASHES = re.escape(DASHES)
_NAME = r"[^\W\d_][^\d()\[\]:]{0,60}?"
_RATING = r"(?:\s?[(\[](?:[^\d()]{{0,20}}(?P<{}Elo>[1-3]?\d{{3}})|[A-Z]{{3}})[)\]])?"
_PAIRING = re.compile(
    rf"(?:{any_of('game')}(?:[^:]{{0,20}}:|\s?\d{{1,3}}[.)]?\s)\s*|\d{{1,3}}[.)]\s*)?"
    rf"(?P<White>{_NAME}){_RATING.format('White')}"
    rf"(?:\s+[{_DASHES}]\s+|\s?[–—]\s?|(?<=\))-\s?|\s(?P<versus>{any_of('versus')})\s)"
    rf"(?P<Black>{_NAME}){_RATING.format('Black')}"
    rf"(?P<rest>\s*(?:[\d(\[:½*]|\s[{_DASHES}]\s|(?<=\))[,;\s]).*)?"
)
_ONE_SIDE = re.compile(
    rf"\b{any_of('white')}\s?:\s*(?P<White>{_NAME}){_RATING.format('White')}"
    rf"[\s,;{_DASHES}]*(?=$|[\d(]|{any_of('black')})"
    rf"|\b{any_of('black')}\s?:\s*(?P<Black>{_NAME}){_RATING.format('Black')}\s*(?=$|[\d(])"
)
_LABELLED = re.compile(rf"(?i)({'|'.join(TAG_BY_LABEL)})\s?:\s*(.+)")
_ROUND_WORD = "|".join(word for word, tag in TAG_BY_LABEL.items() if tag == "Round")
_ROUND = re.compile(
    rf"(?i)\b(?:{_ROUND_WORD}) (\d[\d.]*\b)|\b(\d\d?)(?:e|de|ste|st|nd|rd|th) (?:{_ROUND_WORD})"
    r"|\((\d\d?(?:\.\d\d?)?)\)"
)
_DATE = re.compile(
    r"\b(?:\d{4}[-./]\d\d?[-./]\d\d?|\d\d?[-./]\d\d?[-./]\d{4}"
    r"|\d\d? [^\W\d]{3,9}\.? \d{4}|[A-Z][a-z]{2,8} \d\d?, \d{4})\b"
)
_YEAR = re.compile(r"(?<![\d/-])(?:1[5-9]|20)\d\d(?![\d/-])")
_RESULT = re.compile(rf"(?<![\w/-])(?:[01½]|1/2|0[.,]5)\s?[{_DASHES}:]\s?[\d½/.,]+\)?$")
_DECORATION = re.compile(r"\*\*|^[\s*#>_]+|[\s*#_]+$")
_LONGEST_LINE = 300


class Title(NamedTuple):
    """One line."""

    tags: dict[str, str]
    result: str | None = None
    is_used_up: bool = False  # the tags hold all that it says

    @property
    def is_pairing(self) -> bool:
        return "White" in self.tags and "Black" in self.tags


class Heading(NamedTuple):
    tags: dict[str, str]
    result: str | None
    first: int  # the topmost line that it draws on
    used_up: set[int]


def _is_name(text: str, may_be_small: bool) -> bool:
    words = text.replace(",", " ").split()
    is_capitalised = all(not word[0].islower() or word in CUES["particles"] for word in words)
    is_small = may_be_small and len(words) <= 2 and not text.endswith((".", "!", "?"))
    return 0 < len(words) <= 6 and (is_capitalised or is_small)


def _is_sentence(text: str) -> bool:
    return len(text.split()) > 12 or bool(re.search(r"[a-z\d)][.!?:]$", text))


def _occasion(text: str, names_event: bool) -> dict[str, str]:
    """From "Clubkampioenschap, ronde 5, 23 maart 2024"."""
    tags = {}
    if (found := _DATE.search(text)) and (date := standard_date(found[0])):
        tags["Date"], text = date, text.replace(found[0], "")
    elif found := _YEAR.search(text):
        tags["Date"] = f"{found[0]}.??.??"
    if found := _ROUND.search(text):
        tags["Round"], text = found[found.lastindex or 0], text.replace(found[0], "")
    event = re.sub(r"\(\s*\)|\[[A-E]\d\d\]|,\s*(?=,)", "", text).strip(f" \t,;:|{DASHES}")
    event = event[1:-1] if re.fullmatch(r"\([^()]*\)", event) else event
    if (tags or names_event) and event[:1].isupper() and len(event) > 3 and not _is_sentence(event):
        tags["Event"] = " ".join(event.split())
    return tags


def _pairing(line: str) -> Title | None:
    found = _PAIRING.fullmatch(line)
    if not found:
        return None
    tags = {name: value for name, value in found.groupdict().items() if value and name.istitle()}
    tags |= {name: found[name] for name in ("WhiteElo", "BlackElo") if found[name]}
    rest = found["rest"] or ""
    # "Jansen - Smit, Utrecht 1998", but not "Jansen, A. - Smit, B."
    parts = tags["Black"].split(",")
    own = 1 + ("," in tags["White"])
    tags["Black"], rest = ",".join(parts[:own]), ",".join(parts[own:]) + rest
    if not all(_is_name(tags[side], not found["versus"]) for side in ("White", "Black")):
        return None
    score = _RESULT.search(rest.strip())
    result = score and result_in(score[0].rstrip(")"))
    if score and not result:
        return None  # the score of a match between teams
    is_used_up = not rest.strip(" \t:") and found.start("White") == 0
    return Title(tags | _occasion(_RESULT.sub("", rest.strip()), True), result, is_used_up)


@lru_cache(maxsize=1024)
def title_in(line: str) -> Title:
    line = _DECORATION.sub("", line) if len(line) <= _LONGEST_LINE else ""
    if labelled := _LABELLED.fullmatch(line):
        tag = TAG_BY_LABEL[labelled[1].lower()]
        value = standard_date(labelled[2]) if tag == "Date" else labelled[2]
        is_whole = tag != "Date" or "?" not in (value or "?")
        return Title({tag: value} if value else {}, is_used_up=is_whole)
    sides = {
        name: value
        for found in _ONE_SIDE.finditer(line)
        for name, value in found.groupdict().items()
        if value
    }
    if sides and all(_is_name(sides.get(side, "A"), True) for side in ("White", "Black")):
        if re.search(r"\b[KR♔♚][a-h][1-8]", line):
            return Title({})
        return Title(sides, is_used_up=not _ONE_SIDE.sub("", line).strip(" ,;"))
    return _pairing(line) or Title({} if _is_sentence(line) else _occasion(line, False))


def heading_of(lines: Sequence[str]) -> Heading:
    """The nearest line is the last. A list of results names no game."""
    if not lines:
        return Heading({}, None, 0, set())
    titles = [title_in(line) for line in lines[-12:]]
    skipped = len(lines) - len(titles)
    named = [place for place, title in enumerate(titles) if {"White", "Black"} & {*title.tags}]
    tags: dict[str, str] = {}
    used, result = [], None
    centre = named[-1] if named else len(titles) - 1
    if named and centre and titles[centre - 1].is_pairing and titles[centre].is_pairing:
        above, own = titles[centre - 1 : centre + 1]
        if "WhiteElo" in above.tags and not ("WhiteElo" in own.tags or above.result):
            centre -= 1  # the players, and below them their clubs
        elif bool(above.result) == bool(own.result):
            titles[: centre + 1] = [Title({})] * (centre + 1)
            centre = len(titles) - 1
    # From the players outwards, for as long as the lines are titles.
    for places in (range(centre, len(titles)), range(centre - 1, -1, -1)):
        misses = 0
        for place in places:
            title = titles[place]
            if title.is_pairing and place != centre:
                break
            misses += not title.tags
            if misses > 1 or (misses and _is_sentence(lines[skipped + place])):
                break
            if title.tags and not {"White", "Black"} & {*title.tags} & {*tags}:
                used.append(place)
                is_finer = "?" in tags.get("Date", "") and "?" not in title.tags.get("Date", "?")
                tags = title.tags | tags | ({"Date": title.tags["Date"]} if is_finer else {})
                result = result or title.result
    used_up = {
        skipped + place
        for place in used
        if titles[place].is_used_up and titles[place].tags.items() <= tags.items()
    }
    return Heading(tags, result, skipped + min(used, default=len(titles)), used_up)
