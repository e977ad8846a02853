"""Tells the encoding of bytes."""

import codecs
import re
from functools import lru_cache

_UTF8 = "utf-8"
_WINDOWS_1252 = "cp1252"


def detect(text: bytes | bytearray, *candidates: str) -> str | None:
    """Python's name for the encoding of `text`, or None if it is not text."""
    import chardet

    found = chardet.detect(
        text, include_encodings=candidates, no_match_encoding=_WINDOWS_1252, max_bytes=len(text)
    )["encoding"]
    return found and codecs.lookup(found).name


def encoding_of(text: bytes | bytearray) -> str:
    """UTF-8 or Windows-1252."""
    if text.isascii():
        return _UTF8
    # ß before a quote or an ellipsis is well-formed UTF-8 too, where its byte only begins N'Ko.
    candidates = [_WINDOWS_1252] if b"\xdf" in text else [_UTF8, _WINDOWS_1252]
    return detect(text + b"\n", *candidates) or _WINDOWS_1252


_encoding_of_signs = lru_cache(maxsize=256)(encoding_of)


def encoding_of_word(word: bytes) -> str:
    """Thousands of moves share one figurine, and their ASCII tells nothing."""
    return _encoding_of_signs(re.sub(rb"[!-~]+", b"a", word))
