"""Which column holds the moves, and which tag each of the others is."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rokade.dataset.game_columns import GAME_COLUMNS
from rokade.errors import ReadError
from rokade.game.headers.tags import KNOWN_TAGS

COMMANDS = ("clocks_ms", "evals_cp", "evals_mate")
_MOVES = ("pgn", "movetext", "moves", "movessan", "movesuci", "an", "san", "uci", "zetten")
_OWN = [column.name for column in GAME_COLUMNS]
_OWN_TAGS = {column.name: column.tag for column in GAME_COLUMNS if column.tag}
_PANDAS_INDEX = re.compile(r"__index_level_\d+__|Unnamed: \d+|\s*")


def _key(name: str) -> str:
    return re.sub(r"[\W_]", "", name).lower()


# As Kaggle's sets and Dutch spreadsheets call them.
_ALIASES = {
    "White": "whiteid whiteusername whiteplayer whitename wit",
    "Black": "blackid blackusername blackplayer blackname zwart",
    "WhiteElo": "whiterating",
    "BlackElo": "blackrating",
    "ECO": "openingeco openingcode",
    "Opening": "openingname",
    "FEN": "startfen initialfen",
    "Date": "datum",
    "Round": "ronde",
    "Result": "uitslag",
}
_KNOWN = {tag.lower(): tag for tag in KNOWN_TAGS.values()}
_BY_ALIAS = {alias: tag for tag, aliases in _ALIASES.items() for alias in aliases.split()}


class Header(NamedTuple):
    moves: list[str]  # a row takes the first of these that it has
    tags: dict[str, str]  # by tag, its column
    is_own: bool  # written by `export`, so its other columns follow from the game

    def needed(self, names: Sequence[str]) -> list[str]:
        own = (*COMMANDS, "utc_timestamp", "tags", "valid", "source", "game") if self.is_own else ()
        return [name for name in names if name in (*self.moves, *self.tags.values(), *own)]


def moves_columns(names: Sequence[str], wanted: str | None) -> list[str]:
    if wanted in names:
        return [wanted] if wanted else []
    keys = [_key(wanted)] if wanted else _MOVES
    return [name for key in keys for name in names if _key(name) == key]


def no_moves(names: Sequence[str], source: str) -> ReadError:
    return ReadError(source, "not-games-table", ", ".join(names)[:1000])


def header_of(names: Sequence[str], wanted: str | None, source: str) -> Header:
    moves = moves_columns(names, wanted)
    if not moves:
        raise no_moves(names, source)
    is_own = bool({"moves_san", "moves_uci"} & set(names)) or (
        moves == ["pgn"] and (set(names) <= set(_OWN) or {"source", "game"} <= set(names))
    )
    tags = {tag: name for name, tag in _OWN_TAGS.items() if is_own and name in names}
    others = [
        name
        for name in names
        if not (name in moves or (is_own and name in _OWN) or _PANDAS_INDEX.fullmatch(name))
    ]
    # A column that has a tag's own name goes before one that has another name for it.
    known = _KNOWN | ({"fen": "CurrentPosition"} if "time_class" in names else {})  # chess.com's
    taken = {known[_key(name)] for name in others if _key(name) in known} | set(tags)
    for name in others:
        alias = _BY_ALIAS.get(_key(name))
        tag = known.get(_key(name)) or (alias if alias not in taken else None)
        tag = tag or re.sub(r"\W+", "_", name, flags=re.ASCII).strip("_")[:200] or "Column"
        while tag.lower() in map(str.lower, tags):
            tag += "_"
        tags[tag] = name
    return Header(moves, tags, is_own)
