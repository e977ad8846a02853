"""Choosing games."""

from typing import Unpack

from rokade.diagnostics.summary import Summary
from rokade.pipeline.keywords import SelectKeywords
from rokade.pipeline.observer import Observer
from rokade.pipeline.select import select_games
from rokade.storage.output_files import Output
from rokade.storage.sources import Paths


def select(
    paths: Paths,
    out: Output | None = None,
    *,
    observer: Observer | None = None,
    **options: Unpack[SelectKeywords],
) -> Summary:
    """Copies the chosen games to `out` as they are written. Without `out` it only counts them.

    >>> from io import StringIO
    >>> select(StringIO("1. e4 e5 1-0  1. d4 d5 0-1"), pattern="Pd4 pd5").written
    1
    """
    return select_games(paths, out, observer or Observer(), options)
