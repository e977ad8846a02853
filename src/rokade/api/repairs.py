"""Repairing games."""

from typing import Unpack

from rokade.pipeline.keywords import ReadKeywords
from rokade.pipeline.repair import Repair, repairs_in
from rokade.storage.output_files import Output
from rokade.storage.sources import Paths


def repair(
    paths: Paths, out: Output | None = None, **options: Unpack[ReadKeywords]
) -> list[Repair]:
    """Proposes repairs for each invalid game. `out` gets all games, repaired where that is clear.

    >>> from io import StringIO
    >>> [case] = repair(StringIO("1. e4 e5 2. Nf3 Nc6 3. Bb6 a6 4. Ba4 *"))
    >>> case.proposals[0].edits[0].proposed
    'Bb5'
    """
    return repairs_in(paths, out, options)
