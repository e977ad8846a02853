"""Applies `sites.toml`: which column holds the moves, and which tag each of the others is."""

import re
import tomllib
import unicodedata
from collections.abc import Collection, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from rokade.errors import ReadError
from rokade.formats.tables.cells import (
    Texts,
    cell_texts,
    converted,
    has_cells,
    joined,
    null_if_empty,
)
from rokade.formats.tables.conversions import CONVERSIONS
from rokade.game.headers.tags import KNOWN_TAGS

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_KNOWN = {tag.lower(): tag for tag in KNOWN_TAGS.values()}


@cache
def key_of(name: str) -> str:
    return re.sub(r"[^\w*]|_", "", name).lower()


def _has(keys: Iterable[str], pattern: str) -> bool:
    return any(fnmatchcase(key, key_of(pattern)) for key in keys)


class Site(NamedTuple):
    """An entry of `sites.toml`, which explains the fields."""

    name: str = ""
    known_by: Sequence[Sequence[str]] = ()
    dropped: Sequence[str] = ()
    tags: dict[str, list[str]] | None = None
    moves: Sequence[str] = ()
    words: dict[str, dict[str, str]] | None = None
    clocks: dict[str, Any] | None = None
    evals: dict[str, str] | None = None
    is_own: bool = False
    refusal: str = ""

    def _conversion(self, name: str) -> Any:
        words = (self.words or {}).get(name) or _ANY["words"].get(name)
        return partial(_look_up, words) if words else CONVERSIONS[name]

    def _field(self, field: str, columns: dict[str, pa.Array]) -> Texts | None:
        name, _, conversion = field.partition("|")
        column = columns.get(key_of(name))
        if column is None or not has_cells(column):
            return None
        texts = cell_texts(column)
        if pa.types.is_timestamp(column.type) and conversion in ("utc_date", "utc_time"):
            return pc.utf8_slice_codeunits(
                texts, *((0, 10) if conversion == "utc_date" else (11, 19))
            )
        # pandas makes floats of a column of whole numbers that has a gap.
        texts = null_if_empty(pc.replace_substring_regex(texts, r"^(-?\d+)\.0$", r"\1"))
        return converted(texts, self._conversion(conversion)) if conversion else texts

    def first_of(self, rules: Sequence[str], columns: dict[str, pa.Array]) -> Texts | None:
        """Returns for each row the first rule's text that has a value. None if none can have."""
        found = []
        for rule in rules:
            parts: list[Any] = re.split(r"\{(.*?)\}", rule)
            parts[1::2] = [self._field(field, columns) for field in parts[1::2]]
            if not any(part is None for part in parts):
                found.append(joined(*parts))
        return pc.coalesce(*found) if found else None

    def derived_tags(self, columns: dict[str, pa.Array]) -> dict[str, Texts]:
        rules = {
            tag.replace("<side>", side): [rule.replace("<side>", side) for rule in choices]
            for side in ("White", "Black")
            for tag, choices in (_ANY["tags"] | (self.tags or {})).items()
        }
        values = {tag: self.first_of(choices, columns) for tag, choices in rules.items()}
        return {tag: texts for tag, texts in values.items() if texts is not None}


def _look_up(words: dict[str, str], text: str) -> str | None:
    return next((new for old, new in words.items() if re.fullmatch(old, text, re.I)), None)


_ANY = _DATA["any"]
SITES = [Site(**entry) for entry in _DATA["site"]]
_BY_ALIAS = {key_of(alias): tag for tag, aliases in _ANY["aliases"].items() for alias in aliases}


class Header(NamedTuple):
    site: Site
    moves: list[str]  # a row takes the first of these that it has
    tags: dict[str, str]  # by tag, its column
    is_day_first: bool  # its language writes dates so
    is_one_players: bool  # its results may be those of one player, whatever the colour


def moves_columns(names: Sequence[str], wanted: str | None) -> list[str]:
    if wanted in names:
        return [wanted] if wanted else []
    keys = map(key_of, [wanted] if wanted else _ANY["moves_columns"])
    return [name for key in keys for name in names if key_of(name) == key]


def site_of(names: Sequence[str]) -> Site:
    keys = list(map(key_of, names))
    fits = (
        site
        for site in SITES
        if any(all(_has(keys, pattern) for pattern in patterns) for patterns in site.known_by)
        # A table with whole games is no table of plies, whatever else it has.
        and not (site.refusal and {"pgn", "moves", "movessan", "movesuci"} & set(keys))
    )
    return next(fits, Site())


def has_moves(names: Sequence[str], wanted: str | None) -> bool:
    return bool(moves_columns(names, wanted) or site_of(names).moves)


def are_headings(cells: Sequence[str], headings: Collection[str], wanted: str | None) -> bool:
    """A table may repeat them, for each round or after files were joined."""
    shared = {*cells}.intersection(headings) - {""}
    return len(shared) >= min(2, len(headings)) and has_moves(cells, wanted)


def no_moves(names: Sequence[str], source: str) -> ReadError:
    return ReadError(source, "not-games-table", ", ".join(names)[:1000])


def _without_accents(name: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", name))


def _tag_names(names: Sequence[str]) -> dict[str, str]:
    """A column that has a tag's own name goes before one that has another name for it."""
    keys = set(map(key_of, names))
    has_start = any(_BY_ALIAS.get(key) == "FEN" for key in keys)
    known = _KNOWN | ({"fen": "CurrentPosition"} if has_start else {})
    taken = {known[key] for key in keys if key in known}
    tags: dict[str, str] = {}
    for name in names:
        alias = _BY_ALIAS.get(key_of(name))
        tag = known.get(key_of(name)) or (alias if alias not in taken else None)
        tag = (
            tag
            or re.sub(r"\W+", "_", _without_accents(name), flags=re.ASCII).strip("_")[:200]
            or "Column"
        )
        while tag.lower() in map(str.lower, tags):
            tag += "_"
        tags[tag] = name
    return tags


def header_of(names: Sequence[str], moves: list[str], wanted: str | None, source: str) -> Header:
    """`moves` are the columns that hold them."""
    site = site_of(names)
    if site.refusal and not wanted:
        raise ReadError(source, site.refusal)
    if not moves and not site.moves:
        raise no_moves(names, source)
    others = [
        name
        for name in names
        if name not in moves and not any(_has([key_of(name)], pattern) for pattern in site.dropped)
    ]
    is_day_first = any(key_of(name) in _ANY["day_first_columns"] for name in names)
    is_one_players = any(key_of(name) in _ANY["colour_columns"] for name in names)
    return Header(site, moves, _tag_names(others), is_day_first, is_one_players)
