"""What a resume record has to agree with: the inputs as they are now, and as 0.1 listed them."""

import os
import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from rokade.dataset.resume import EarlierListing, RunIdentity, digest
from rokade.errors import ReadError
from rokade.formats.inputs import member_names
from rokade.formats.registry import TEXT, format_of
from rokade.storage.addresses import name_of
from rokade.storage.sources import Source, files_at

# Of a folder or an archive, 0.1 read only the first of these kinds that it had.
_PACKED = r"(\.(zst|gz|bz2|xz))?"
_KINDS_IN_0_1 = (
    rf".*\.(zip|pgn{_PACKED})",
    r"[^._].*\.parquet",
    r"(?!~\$|readme\.|license\.|copying\.).*\.(txt|md|markdown|html?|docx)",
    rf"[^.].*\.(csv|tsv|jsonl?|ndjson){_PACKED}",
)
_CLUTTER = re.compile(r"(?:^|[/\\])(?:\._[^/\\]*\Z|__MACOSX[/\\])")


def _fingerprints(sources: Iterable[Source]) -> list[object]:
    fingerprints: list[object] = []
    for source in sources:
        fingerprints.append(source.fingerprint())
        if source.download:  # its turn may be hours away
            source.download.hang_up()
    return fingerprints


def _digest_before_reading(sources: list[Source]) -> str:
    """The first input is asked about last, so that its answer can stay open to be read."""
    later = _fingerprints(sources[1:])
    return digest([*(source.fingerprint() for source in sources[:1]), *later])


def _listed_by_0_1(given: Any) -> list[Source]:
    files = files_at(given, enters=lambda _: True)
    for kind in _KINDS_IN_0_1 if files and files[0].folder else ():
        matches = [
            file for file in files if re.fullmatch(kind, os.path.basename(file.path), re.I | re.S)
        ]
        if not all(_CLUTTER.search(file.path[len(file.folder) :]) for file in matches):
            return matches
    return files


def _earlier_listing(paths: list[Any], sources: list[Source]) -> EarlierListing:
    listed = [source for given in paths for source in _listed_by_0_1(given)]
    tidy = [
        src for src in listed if not (src.folder and _CLUTTER.search(src.path[len(src.folder) :]))
    ]
    archives = {file.ordinal: member_names(file) for file in sources if file.suffix == ".zip"}
    names = [file.name for file in sources if file.suffix != ".zip"]
    names += [name for members in archives.values() for name in members]
    # Documents and text tables are now parted into games in another way.
    is_same = [file.name for file in listed] == [file.name for file in sources] and all(
        format_of(name) is TEXT or name.endswith(".parquet") for name in names
    )
    return EarlierListing({*map(digest, map(_fingerprints, (listed, tidy)))}, is_same, archives)


def identity_of(paths: list[Any], sources: list[Source], options: str) -> RunIdentity:
    names = digest([name_of(os.fspath(arg)) for arg in paths if isinstance(arg, str | os.PathLike)])
    earlier = partial(_earlier_listing, paths, sources)
    try:
        return RunIdentity(_digest_before_reading(sources), options, names, earlier)
    except ReadError as failure:
        return RunIdentity(names, options, names, earlier, failure)
