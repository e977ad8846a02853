"""The user's cache folder, and the spellings that earlier runs have left there."""

import atexit
import os
import zlib
from array import array
from contextlib import suppress
from functools import cache
from pathlib import Path

import platformdirs

from rokade.notation.languages import GRAMMARS
from rokade.version import VERSION

_MOST = 20_000


def cache_folder() -> Path:
    folder = platformdirs.user_cache_path("rokade", version=VERSION)
    # All goes on without a cache that cannot be read or written.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _checksum(numbers: bytes) -> bytes:
    """Also of all that a spelling depends on, so that neither a damaged nor a stale file counts."""
    here = Path(__file__).parent
    sources = [GRAMMARS / "move.lark", GRAMMARS / "languages.tsv"]
    sources += [
        here / name
        for name in ("move_parser.py", "written_move.py", "packed_move.py", "languages.py")
    ]
    return zlib.crc32(b"".join([numbers, *(file.read_bytes() for file in sources)])).to_bytes(4)


def _save(known: dict[int, int], count: int, path: Path) -> None:
    if count < len(known):
        pairs = list(known.items())[-_MOST:]  # the latest, so one odd file cannot fill it for good
        numbers = array("Q", [number for pair in pairs for number in pair]).tobytes()
        own = path.with_suffix(f".{os.getpid()}")
        with suppress(OSError):
            own.write_bytes(_checksum(numbers) + numbers)
            own.replace(path)


@cache
def cached_moves() -> dict[int, int]:
    """Words of up to eight bytes, and each as packed. What is added is saved when Python ends."""
    path, known = cache_folder() / "spellings", {}
    with suppress(OSError):
        stored = path.read_bytes()
        if stored[:4] == _checksum(stored[4:]):
            numbers = array("Q", stored[4:])
            known = dict(zip(numbers[::2], numbers[1::2], strict=True))
    atexit.register(_save, known, len(known), path)
    return known
