"""The user's cache folder, and the spellings that earlier runs have left there."""

import atexit
import os
import zlib
from array import array
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path

import platformdirs

from rokade.version import VERSION

GRAMMARS = Path(import_module("rokade.grammars").__path__[0])
_MOST = 20_000


def cache_folder() -> Path:
    folder = platformdirs.user_cache_path("rokade", version=VERSION)
    # All goes on without a cache that cannot be read or written.
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    return folder


def _load(name: str, source: bytes) -> bytes | None:
    """A checksum that also covers `source` keeps both a damaged and a stale file from counting."""
    with suppress(OSError):
        stored = (cache_folder() / name).read_bytes()
        if stored[:4] == zlib.crc32(source + stored[4:]).to_bytes(4):
            return stored[4:]
    return None


def _store(name: str, source: bytes, contents: bytes, folder: Path) -> None:
    temporary = folder / f"{name}.{os.getpid()}"
    with suppress(OSError):
        temporary.write_bytes(zlib.crc32(source + contents).to_bytes(4) + contents)
        temporary.replace(folder / name)
    with suppress(OSError):
        temporary.unlink()  # what a full disk has left of it


def cached_bytes(name: str, source: bytes, make: Callable[[bytes], bytes]) -> bytes:
    """Returns `make(source)`, which spares later runs the imports that it needs."""
    if (contents := _load(name, source)) is None:
        _store(name, source, contents := make(source), cache_folder())
    return contents


@cache
def notation_source() -> bytes:
    """Returns all that the meaning of a word depends on."""
    files = [*GRAMMARS.glob("*.lark"), *GRAMMARS.glob("languages/*.toml")]
    files += Path(__file__).parent.glob("*.py")
    return b"".join(file.name.encode() + file.read_bytes() for file in sorted(files))


def _save(known: dict[int, int], count: int, source: bytes, folder: Path) -> None:
    if count < len(known):
        pairs = list(known.items())[-_MOST:]  # the latest, so one odd file cannot fill it for good
        numbers = array("Q", [number for pair in pairs for number in pair])
        _store("spellings", source, numbers.tobytes(), folder)


@cache
def cached_moves() -> dict[int, int]:
    """Words of up to eight bytes, and each as packed. What is added is saved when Python ends."""
    source = notation_source()
    numbers = array("Q", _load("spellings", source) or b"")
    known = dict(zip(numbers[::2], numbers[1::2], strict=True))
    atexit.register(_save, known, len(known), source, cache_folder())
    return known
