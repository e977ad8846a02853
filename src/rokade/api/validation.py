"""Checking games."""

from typing import Unpack

from rokade.diagnostics.summary import Summary
from rokade.pipeline.keywords import ReadKeywords, ReportFormat
from rokade.pipeline.observer import Observer
from rokade.pipeline.validate import validate_files
from rokade.storage.output_files import Output
from rokade.storage.sources import Paths


def validate(
    paths: Paths,
    *,
    report: Output | None = None,
    format: ReportFormat | None = None,
    valid_to: Output | None = None,
    invalid_to: Output | None = None,
    scheduler: str | None = None,
    observer: Observer | None = None,
    **options: Unpack[ReadKeywords],
) -> Summary:
    """Replays every game in files and folders, and returns the totals.

    `report`, `valid_to` and `invalid_to` are paths or open files.

    >>> from io import StringIO
    >>> validate(StringIO("1. e4 e5 2. Ke3 *")).errors
    Counter({'illegal-move': 1})
    """
    return validate_files(
        paths, report, format, valid_to, invalid_to, scheduler, observer or Observer(), options
    )
