"""Turns bytes into text."""

import codecs
import re
from functools import lru_cache

_UTF8 = "utf-8"
_WINDOWS_1252 = "cp1252"
_ASCII_AS_SPACE = bytes.maketrans(bytes(range(128)), b" " * 128)
_NON_ASCII = re.compile(rb"[\xc0-\xff][\x80-\xbf]{0,3}|[\x80-\xbf]")


def detect(sample: bytes, *candidates: str) -> str | None:
    """Python's name for the encoding of `sample`, or None if it is not text."""
    import chardet

    found = chardet.detect(
        sample, include_encodings=candidates, no_match_encoding=_WINDOWS_1252, max_bytes=len(sample)
    )["encoding"]
    return found and codecs.lookup(found).name


@lru_cache(maxsize=4096)
def _encoding_with(characters: frozenset[bytes]) -> str:
    sample = b" ".join([b"", *sorted(characters), b""])
    return detect(sample, _UTF8, _WINDOWS_1252) or _WINDOWS_1252


def encoding_of(text: bytes | bytearray) -> str:
    """UTF-8 or Windows-1252. Only the non-ASCII characters count, so most answers are known."""
    runs = b" ".join(text.translate(_ASCII_AS_SPACE).split())
    return _encoding_with(frozenset(_NON_ASCII.findall(runs))) if runs else _UTF8
