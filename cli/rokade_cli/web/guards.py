"""Whom the server answers, and how much it takes on."""

import ipaddress
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

from flask import Response, request

MAX_UPLOAD = 32 << 20  # bytes of one file, with its pictures
MAX_UNPACKED = 4 << 20  # bytes of markup or table that it may unpack to
MAX_TEXT = 256 << 10  # bytes of text
MAX_GAMES = 200
MAX_SEARCHED_GAME = 32 << 10  # bytes of a game for which repairs are sought
THREADS = 12
# Large texts may take only a few threads, so that there are always some for the small ones.
_LARGE = 32 << 10
_MOST_LARGE_AT_ONCE = 2
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class RefusalError(Exception):
    """The page has the words for `cause`."""

    def __init__(self, status: int, cause: str, detail: object = "") -> None:
        self.status, self.cause, self.detail = status, cause, str(detail)


def _parts(address: str) -> tuple[str, str]:
    with suppress(ValueError):
        parts = urlsplit(address)
        return parts.hostname or "", parts.netloc.lower()
    return "", ""


def check_caller(names: Collection[str], is_loopback: bool) -> None:
    """Another site can point a name of its own at this server, but not a number."""
    name, host = _parts(f"//{request.headers.get('Host', '')}")
    is_ours = name == "localhost" or name in names
    with suppress(ValueError):
        is_ours = ipaddress.ip_address(name).is_loopback or not is_loopback or is_ours
    if not is_ours:
        raise RefusalError(403, "host", "start rokade serve with --allow-host and this name")
    origin_name, origin = _parts(request.headers.get("Origin", f"//{host}"))
    if origin != host and origin_name not in names:
        raise RefusalError(403, "origin")


def too_much_text() -> RefusalError:
    return RefusalError(413, "size", f"{MAX_TEXT >> 10} KiB")


def with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    if request.method == "POST":
        response.cache_control.no_store = True
    return response


class Workload:
    def __init__(self) -> None:
        self._large = threading.Semaphore(_MOST_LARGE_AT_ONCE)

    @contextmanager
    def taking_on(self, size: int) -> Iterator[None]:
        if size <= _LARGE:
            yield
        elif self._large.acquire(blocking=False):
            try:
                yield
            finally:
                self._large.release()
        else:
            raise RefusalError(503, "busy")
