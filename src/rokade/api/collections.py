"""Merging and summing up a collection."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from rokade.collection.opening_tree import TreeMove, opening_tree
from rokade.diagnostics.summary import Summary
from rokade.formats.discovery import find_sources
from rokade.pipeline.keywords import MergeKeywords, SelectKeywords
from rokade.pipeline.observer import Observer
from rokade.selection.selection import Choice, choices

if TYPE_CHECKING:
    from rokade.storage.output_files import Output
    from rokade.storage.sources import Paths


def tree(
    paths: Paths, *, depth: int = 1, min_games: int = 1, **options: Unpack[SelectKeywords]
) -> list[TreeMove]:
    """Lists the moves that were played from the start or from `position`, the commonest first.

    >>> from io import StringIO
    >>> games = StringIO("1. e4 e5 1-0  1. e4 c5 0-1  1. e4 c5 1/2-1/2")
    >>> [(move.san, move.games, move.black) for move in tree(games, position="1. e4")]
    [('c5', 2, 1), ('e5', 1, 0)]
    """
    return list(opening_tree(find_sources(paths), depth, min_games, Observer(), options).rows())


def merge(
    paths: Paths,
    out: Output,
    *,
    duplicates_to: Output | None = None,
    sort: Choice = (),
    observer: Observer | None = None,
    **options: Unpack[MergeKeywords],
) -> Summary:
    """Writes all games as PGN, with the copies of each joined. Conflicts become warnings.

    >>> from io import StringIO
    >>> game = '[White "{}"]\\n[Black "Bravo"]\\n\\n1. e4 e5 1-0\\n\\n'
    >>> merge(StringIO(game.format("Alfa,A") + game.format("Anna Alfa")), StringIO()).duplicates
    1
    """
    from rokade.collection.merge import merge_files

    keys = [key.strip() for entry in choices(sort) for key in entry.split(",")]
    return merge_files(paths, out, duplicates_to, keys, observer or Observer(), options)
