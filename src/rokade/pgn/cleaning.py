"""Sets and drops tags, and gives players their preferred names, as games are written."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from rokade.game.model.batch import Batch
from rokade.game.model.values import is_wanted, tags_in
from rokade.pgn.tag_text import check_tag_name

_OF_THE_MOVES = ("result", "fen", "setup", "variant")


@lru_cache(maxsize=1024)
def _key_of(name: str) -> str:
    """Export format writes `White-Club` as `White_Club`."""
    return re.sub(r"\W", "_", name.lower())


class TagCleaning(NamedTuple):
    values: dict[str, str]
    dropped: frozenset[str]  # by their keys
    names: dict[str, str]

    def apply(self, batch: Batch, only: int = -1) -> None:
        for index in range(len(batch)) if only < 0 else [only]:
            if is_wanted(batch, index):
                tags = tags_in(batch, index)
                kept = {
                    name: value for name, value in tags.items() if _key_of(name) not in self.dropped
                }
                kept |= {
                    side: self.names[kept[side].strip()]
                    for side in ("White", "Black")
                    if kept.get(side, "").strip() in self.names
                }
                if kept | self.values != tags:
                    batch.retag(index, kept | self.values)


def _names_in(path: str | os.PathLike[str]) -> dict[str, str]:
    import csv
    import io

    from rokade.storage.decoding import decoded

    with open(path, "rb") as file:
        text = decoded(file.read(), os.fspath(path), None, None)[0].lstrip("\ufeff")
    sign = next((sign for sign in "\t;" if sign in text.partition("\n")[0]), ",")
    rows = csv.reader(io.StringIO(text, newline=""), delimiter=sign, skipinitialspace=True)
    names: dict[str, str] = {}
    for row in rows:
        if len(cells := [" ".join(cell.split()) for cell in row if cell.strip()]) not in (0, 2):
            raise ValueError(
                f"{path}, line {rows.line_num}: write the old name and the new one, "
                "and put a name with a comma in quotes"
            )
        names.update([(cells[0], cells[1])] if cells else [])
    return names


def tag_cleaning(
    set_tag: Mapping[str, str] | Sequence[str] = (),
    drop_tag: Sequence[str] = (),
    names: Mapping[str, str] | str | os.PathLike[str] | None = None,
) -> TagCleaning | None:
    if not (set_tag or drop_tag or names):
        return None
    if not isinstance(set_tag, Mapping):
        pairs = [
            setting.partition("=")
            for setting in ([set_tag] if isinstance(set_tag, str) else set_tag)
        ]
        if not all(sign for _, sign, _ in pairs):
            raise ValueError("write a tag to set as NAME=VALUE")
        set_tag = {name.strip(): value for name, _, value in pairs}
    touched = [*set_tag, *([drop_tag] if isinstance(drop_tag, str) else drop_tag)]
    for name in touched:
        check_tag_name(name)
        if name.lower() in _OF_THE_MOVES:
            raise ValueError(f"the tag {name} belongs to the moves, and cannot be set or dropped")
    values = {name: re.sub("[\r\n]", " ", value) for name, value in set_tag.items()}
    if "date" in map(str.lower, touched) and "date" not in map(str.lower, values):
        values["Date"] = "????.??.??"  # or UTCDate would take its place
    table = dict(names or {}) if names is None or isinstance(names, Mapping) else _names_in(names)
    return TagCleaning(values, frozenset(map(_key_of, touched)), table)
