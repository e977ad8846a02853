"""Tells the encoding of bytes."""

import codecs
from functools import lru_cache

_UTF8 = "utf-8"
_WINDOWS_1252 = "cp1252"
_ASCII_AS_SPACE = b" " * 128 + bytes(range(128, 256))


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
    # ASCII tells nothing, and without it thousands of games or moves are the same question.
    signs = b" ".join(dict.fromkeys(bytes(text).translate(_ASCII_AS_SPACE).split()))
    return _remembered(signs) if len(signs) <= 64 else _encoding_of_signs(signs)


def _encoding_of_signs(signs: bytes) -> str:
    # ß before a quote or an ellipsis is well-formed UTF-8 too, where its byte only begins N'Ko.
    candidates = [_WINDOWS_1252] if b"\xdf" in signs else [_UTF8, _WINDOWS_1252]
    return detect(signs + b"\n", *candidates) or _WINDOWS_1252


_remembered = lru_cache(maxsize=4096)(_encoding_of_signs)
