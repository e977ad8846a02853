"""Finds the players in the sentence that introduces a game, and their row in a list of results."""

import re
from collections.abc import Iterable
from itertools import permutations

from rokade.text.cues import COLOUR, CUES, any_of
from rokade.text.outline.headings import SIDES, Title, is_part_of_name
from rokade.text.results import OTHER_SIDE

_WORD = r"(?:[^\W\d_]\.|[^\W\d_][\w'’-]*)"
_HAS_COLOUR = rf"(?:\b(?:{any_of('with_colour')} ){{1,2}}|\(){COLOUR}(?: {any_of('pieces')})?\)?"
_VERSUS = re.compile(rf"\s{any_of('versus', 'against')}\s")
_RATING = r"(?: \((?:[^()\d]*)([12]?\d{3})[^()\d]*\))?"
_PLAYER_BEFORE = rf"((?:{_WORD} ){{0,6}}?{_WORD}){_RATING},?(?: {any_of('plays')})?,? ?$"
_TITLE = rf"(?:{any_of('titles')}\.?\s+)?"
_HEAD, _TITLED = rf"\.? ?\({_TITLE}([\w.]+?)\.?\)", rf"{_TITLE}([A-Z]\w+(?: [A-Z]\w+)?)"
_COLUMN_HEADS = re.compile(rf"{any_of('white')}{_HEAD}\s+{any_of('black')}{_HEAD}")
_BETWEEN = re.compile(rf"{any_of('between')}\s+{_TITLED}\s+{any_of('fillers')}\s+{_TITLED}")
_NO_NAMES = CUES["no_names"] | CUES["white"] | CUES["black"] | CUES["game"]
_PARTICLES = CUES["particles"] - CUES["fillers"] - {"in"}
_FLIPPED = {"1-0": "0-1", "0-1": "1-0"}


def _name_from(words: Iterable[str]) -> list[str]:
    """Takes capitalised words for as long as they come, with particles between them."""
    name: list[str] = []
    for word in words:
        is_name = word[0].isupper() and (word.endswith(".") or word.lower() not in _NO_NAMES)
        if not (is_name or (name and word in _PARTICLES)):
            break
        name.append(word)
    while name and not name[-1][0].isupper():
        name.pop()
    return name if len(name) <= 5 else []


def _player(side: str, name: list[str], rating: str | None) -> dict[str, str]:
    bare = " ".join(word for word in name if word.lower().rstrip(".") not in CUES["titles"])
    return {tag: value for tag, value in ((side, bare), (f"{side}Elo", rating)) if bare and value}


def _player_before(side: str, text: str) -> dict[str, str]:
    """Reads "… Alfa (1900) speelde"."""
    found = re.search(_PLAYER_BEFORE, text[-120:])
    words = found[1].split() if found else []
    return _player(side, _name_from(reversed(words))[::-1], found and found[2])


def _player_after(side: str, text: str) -> dict[str, str]:
    name = _name_from(re.findall(rf"{_WORD}|\S", text[:120]))
    found = re.match(rf"{re.escape(' '.join(name))}{_RATING}( \d)?", text)
    return _player(side, name, found[1]) if found and not found[2] else {}  # "Leuven 2" is a team


def players_in(sentence: str) -> dict[str, str]:
    """A player counts only with a colour: "speelde Alfa met wit tegen Bravo"."""
    colours = list(re.finditer(_HAS_COLOUR, sentence))
    if not 0 < len(colours) <= 2 or CUES["unreal"] & {*sentence.lower().split()}:
        return {}
    colour, versus = colours[0], _VERSUS.search(sentence)
    side = "White" if colour["white"] else "Black"
    players = _player_before(side, sentence[: colour.start()])
    if versus and versus.start() >= colour.start():
        return players | _player_after(OTHER_SIDE[side], sentence[versus.end() :])
    if versus and colour[0].startswith("("):
        return players | _player_before(OTHER_SIDE[side], sentence[: versus.start()])
    return {} if versus else players  # "Alfa speelde tegen Bravo met wit" may be said of either


def players_over_columns(text: str) -> dict[str, str]:
    """Reads "between Alfa and Bravo", if columns are headed "White (B.)" and "Black (A.)"."""
    if not ((heads := _COLUMN_HEADS.search(text)) and (pairs := _BETWEEN.findall(text))):
        return {}
    in_full = [rf"\b{head.replace('.', '.* ')}\w*$" for head in heads.groups()]
    orders = [names for names in permutations(pairs[-1]) if all(map(re.search, in_full, names))]
    return dict(zip(SIDES, orders[0], strict=True)) if len(orders) == 1 else {}


def from_results(tags: dict[str, str], rows: Iterable[Title]) -> Title:
    """Completes the players from their one row, which may have Black first as the home side."""
    known = [side for side in SIDES if side in tags]
    fitting = [
        (row, order)
        for row in rows
        for order in (dict(zip(SIDES, SIDES, strict=True)), OTHER_SIDE)
        if known and all(is_part_of_name(tags[side], row.tags[order[side]]) for side in known)
    ]
    if len(fitting) != 1:
        return Title({})
    row, order = fitting[0]
    names = {side + end: order[side] + end for side in SIDES for end in ("", "Elo")}
    result = _FLIPPED.get(row.result or "", row.result) if order is OTHER_SIDE else row.result
    found = {name: row.tags[listed] for name, listed in names.items() if listed in row.tags}
    return Title(found, result)
