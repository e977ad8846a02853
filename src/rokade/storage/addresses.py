"""Addresses such as s3://bucket/games.pgn, which fsspec opens, and web addresses."""

import os
import re
from typing import Any
from urllib.parse import unquote, urlsplit

from rokade.errors import ReadError

_ADDRESS = re.compile(r"([A-Za-z][A-Za-z0-9+.-]+)://")
_EXTRAS = {
    "s3": "s3",
    "s3a": "s3",
    "gs": "gs",
    "gcs": "gs",
    "hf": "hf",
}
_USER = re.compile(r"(?<=://)(?:[^/\s:]*:(?!\d+/)\S*|[^/\s]*)@")
_QUERY = re.compile(r"(?<=[^\s?])[?#][^\s'\"]*=[^\s'\"]*")
BLOCK_SIZE = 8 << 20  # of a download or an upload


def is_address(path: str | os.PathLike[str]) -> bool:
    return isinstance(path, str) and bool(_ADDRESS.match(path))


def is_web(address: str) -> bool:
    return address.lower().startswith(("http://", "https://"))


def local_or_address(path: str | os.PathLike[str]) -> str:
    """A file:// address is a path."""
    path = os.fspath(path)
    if path.lower().startswith("file://"):
        from urllib.request import url2pathname

        return url2pathname(re.sub("(?i)^file://(localhost(?=/))?", "", path))
    if re.match(r"(s3|gs|hf|https?):/(?!/)", path) and not os.path.exists(path):
        raise ValueError(
            f"{path.partition('/')[0]}/ lacks a slash; an address is a text, not a Path"
        )
    return path


def without_secrets(text: str, address: str = "") -> str:
    """Passwords and signed queries, in an address or in a driver's message about `address`."""
    if is_web(address):
        parts = urlsplit(address)
        for secret in filter(None, (parts.password, parts.query)):
            text = text.replace(secret, "…").replace(unquote(secret), "…")
    for user in _USER.findall(address):
        for secret in re.split("[:/@]", user)[1:]:
            text = text.replace(secret, "…") if len(secret) > 3 else text
    return _QUERY.sub("", _USER.sub("", text))


def name_of(address: str) -> str:
    if not is_address(address):
        return address
    return _USER.sub("", re.split("[?#]", address)[0] if is_web(address) else address)


def store_at(address: str) -> tuple[Any, str]:
    """The file system, and the path within it."""
    scheme = address.partition("://")[0].lower()
    if scheme not in _EXTRAS:
        known = ", ".join(f"{name}://" for name in ("s3", "gs", "hf", "https", "file"))
        raise ValueError(
            f"unknown scheme {scheme}://; Rokade knows {known}, with the extras [s3], [gs] and [hf]"
        )
    if _USER.search(address):
        raise ValueError(
            f"{name_of(address)}: credentials go in the environment, not in the address"
        )
    try:
        import fsspec

        store = fsspec.filesystem(scheme, use_listings_cache=False)
    except ImportError:
        raise ValueError(
            f"{scheme}:// needs a driver: install Rokade with the extra [{_EXTRAS[scheme]}]"
        ) from None
    return store, store._strip_protocol(address)


def absolute(name: str) -> str:
    return canonical(name) if is_address(name) else os.path.abspath(name).replace(os.sep, "/")


def canonical(address: str) -> str:
    """Returns the same text for every spelling of one object's address."""
    scheme, _, path = address.partition("://")
    return f"{_EXTRAS.get(scheme.lower(), scheme)}://{path.strip('/')}"


def driver_failure(address: str, error: Exception) -> ReadError:
    """A driver may give no more than the path, with the reason as its cause."""
    cause = error.__cause__ if isinstance(error, FileNotFoundError) else error
    reason = str(cause or "No such file or directory") or type(error).__name__
    return ReadError(name_of(address), "cannot-read", without_secrets(reason, address))
