"""Chooses what to read in folders and archives, and counts what it passes over."""

import os
import re
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from functools import cache, partial
from typing import IO

from rokade.errors import ReadError
from rokade.formats.registry import BY_SUFFIX, TEXT, suffix_in
from rokade.storage.addresses import absolute
from rokade.storage.sources import Paths, Source, files_at, input_list
from rokade.storage.streams import open_file

Opener = Callable[[], AbstractContextManager[IO[bytes]]]

_ABOUT_THE_FOLDER = re.compile(r"(?i)(readme|licen[cs]e|copying)\.")
# How the reports of `validate` and `repair` begin.
_OWN_REPORT = re.compile(
    rb'<!doctype html>.{0,600}<meta name="generator" content="Rokade">'
    rb'|\{"source": ?"[^\n]*"(diagnostics|proposals)": ?\[|[^\n]*:\d+:\d+: (error|warning)\[',
    re.DOTALL,
)


class Sources(list[Source]):
    """The inputs of a run, in order."""

    def __init__(self) -> None:
        super().__init__()
        self.passed_over: Counter[str] = Counter()
        self.empty_folders: list[str] = []


def _is_hidden(folder: str) -> bool:
    """Spark and Hadoop keep unfinished copies of their parts in `_temporary`."""
    return folder in ("_temporary", "__MACOSX") or (folder[:1] == "." and folder not in (".", ".."))


def _reason_by_name(path: str) -> str | None:
    """Returns why a file is passed over: "" if that is not worth a word, and None if it is not."""
    *folders, name = re.split(r"[/\\]", path)
    format = BY_SUFFIX.get(suffix_in(name))
    # macOS leaves a ._… beside a file that it copies, and Word a ~$… beside one that is open.
    if not name or name.startswith(("._", "~$")) or "__MACOSX" in folders:
        return ""
    if not format or not format.is_found:
        return "" if name.startswith((".", "_")) else "other-kind"
    if any(map(_is_hidden, folders)) or (name.startswith(".") and format is not TEXT):
        return "hidden"
    return "other-kind" if _ABOUT_THE_FOLDER.match(name) and suffix_in(name) != ".pgn" else None


def _is_own_output(name: str, open_it: Opener, originals: Callable[[], set[str]]) -> bool:
    """Whether it is a report of ours, or an export whose games the run reads from their files."""
    suffix = os.path.splitext(name)[1].lower()
    with suppress(ReadError, OSError):  # it is reported when its turn comes
        if suffix in (".html", ".jsonl", ".txt") and "://" not in name:
            with open_it() as file:
                return bool(_OWN_REPORT.match(file.read(4096)))
        if suffix == ".parquet" and originals():
            from rokade.formats.tables.parquet import is_export_of

            with open_it() as file:
                return is_export_of(file, name, originals())
    return False


def choose(
    files: Sequence[tuple[str, str, Opener]], others: Sequence[str], passed_over: Counter[str]
) -> list[bool]:
    """Says which files to read. Each has its name, its path in its folder, and a way to open it.

    `others` are the names of the files that the run reads beside them.
    """
    reasons = [_reason_by_name(path) for _, path, _ in files]
    names = [*others, *(file[0] for file, why in zip(files, reasons, strict=True) if why is None)]
    originals = cache(lambda: {absolute(name) for name in names if suffix_in(name) != ".parquet"})
    for place, (name, _, open_it) in enumerate(files):
        if reasons[place] is None and _is_own_output(name, open_it, originals):
            reasons[place] = "own-output"
    passed_over.update(filter(None, reasons))
    return [reason is None for reason in reasons]


def find_sources(paths: Paths) -> Sources:
    """A file that is named is always read."""
    sources = Sources()

    def enters(folder: str) -> bool:
        sources.passed_over["hidden"] += _is_hidden(folder) and folder != "__MACOSX"
        return not _is_hidden(folder)

    listings = [(given, files_at(given, enters)) for given in input_list(paths)]
    found = [source for _, listing in listings for source in listing]
    files = [
        (source.name, source.path[len(source.folder) :], partial(open_file, source, True))
        for source in found
        if source.folder
    ]
    named = [source.name for source in found if not source.folder]
    is_chosen = iter(choose(files, named, sources.passed_over))
    for given, listing in listings:
        chosen = [source for source in listing if not source.folder or next(is_chosen)]
        sources += [file._replace(ordinal=place) for place, file in enumerate(chosen, len(sources))]
        sources.empty_folders += [] if chosen else [str(given)]
    return sources
