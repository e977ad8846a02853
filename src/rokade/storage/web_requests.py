"""Asks a host for one thing at a time, with urllib3's retries."""

from contextlib import suppress
from tempfile import TemporaryFile
from threading import RLock
from typing import IO
from urllib.parse import SplitResult, quote, unquote, urljoin, urlsplit
from urllib.request import getproxies, proxy_bypass
from weakref import WeakValueDictionary, finalize

from urllib3 import BaseHTTPResponse, PoolManager, ProxyManager, Retry, make_headers
from urllib3.exceptions import HTTPError, ProtocolError

from rokade.storage.addresses import is_web
from rokade.storage.web_headers import Headers
from rokade.version import VERSION

_TIMEOUT = 120  # seconds without a byte
_MOST_REDIRECTS = 10
_PAUSE_AFTER_429 = 60  # seconds; Lichess asks for this, and not in a Retry-After
_MOST_KEPT = 32 << 20  # bytes of an answer that gives way, if the rest can be asked for later
_STEP = 1 << 16
_URL_SIGNS = "%/:?#[]@!$&'()*+,;="


class _PausingRetry(Retry):
    def get_backoff_time(self) -> float:
        """urllib3 itself makes no pause after the first failure."""
        least = _PAUSE_AFTER_429 if self.history[-1].status == 429 else self.backoff_factor
        return max(least, super().get_backoff_time())


RETRIES = _PausingRetry(
    total=5,
    connect=2,  # mostly a slip in the address
    read=3,
    other=0,  # such as a certificate that is refused
    status_forcelist=(408, 429, 500, 502, 503, 504),
    backoff_factor=1,
    raise_on_status=False,
)


class Answer:
    """Its bytes as they are sent, so with any Content-Encoding."""

    def __init__(self, response: BaseHTTPResponse, headers: Headers, lock: RLock) -> None:
        self.headers = headers
        self.place = headers.start  # in the file, of the next byte
        self._response = response
        self._lock = lock
        self._kept: IO[bytes] | None = None
        self._is_cut_short = False

    def read(self, size: int) -> bytes:
        """Raises urllib3's `HTTPError` if it breaks off."""
        with self._lock:
            chunk = self._kept.read(size) if self._kept else self._response.read1(size)
        if not chunk and (self._is_cut_short or self.place < (self.headers.size or 0)):
            raise ProtocolError("the rest did not come")
        self.place += len(chunk)
        return chunk

    def give_way(self) -> None:
        """Frees the host for another reader, who holds its lock, and keeps what is still to come.

        To wait instead would never end for a program that reads two files by turns.
        """
        if self._response.closed:
            return
        self._kept, self._is_cut_short = TemporaryFile(), True  # noqa: SIM115
        finalize(self, self._kept.close)
        try:
            with suppress(HTTPError):  # its own reader meets the break, after what came before
                while chunk := self._response.read1(_STEP):
                    self._kept.write(chunk)
                    if self.headers.allows_ranges and self._kept.tell() >= _MOST_KEPT:
                        return
                self._is_cut_short = False
        finally:
            self._response.close()
            self._kept.seek(0)

    def close(self) -> None:
        with self._lock:
            self._response.close()


# By host. The collector may close a dropped reader on a thread that already holds the lock.
_locks: dict[str, RLock] = {}
_latest_answers: WeakValueDictionary[str, Answer] = WeakValueDictionary()


def _credentials(parts: SplitResult) -> str | None:
    """As UTF-8, in the Latin-1 that urllib3 encodes."""
    secret = unquote(f"{parts.username}:{parts.password or ''}")
    return secret.encode().decode("latin-1") if parts.username else None


def _without_credentials(parts: SplitResult) -> SplitResult:
    return parts._replace(netloc=parts.netloc.rpartition("@")[2].encode("idna").decode())


def _manager_for(parts: SplitResult) -> PoolManager:
    """urllib3 does not look in the environment for a proxy."""
    address = getproxies().get(parts.scheme)
    if not address or proxy_bypass(parts.netloc):
        return PoolManager()
    proxy = urlsplit(address if "://" in address else f"http://{address}")
    headers = make_headers(proxy_basic_auth=_credentials(proxy))
    return ProxyManager(_without_credentials(proxy).geturl(), proxy_headers=headers)


def _get(parts: SplitResult, headers: dict[str, str]) -> BaseHTTPResponse:
    usual = make_headers(user_agent=f"rokade/{VERSION}", basic_auth=_credentials(parts))
    parts = _without_credentials(parts)
    return _manager_for(parts).request(
        "GET",
        quote(parts.geturl(), _URL_SIGNS),
        headers={**usual, "Accept-Encoding": "identity", "Connection": "close", **headers},
        retries=RETRIES,
        timeout=_TIMEOUT,
        redirect=False,
        preload_content=False,
        decode_content=False,
    )


def ask(address: str, headers: dict[str, str]) -> Answer:
    """Follows redirects itself, since each host has its own turn, proxy and credentials."""
    for _ in range(_MOST_REDIRECTS + 1):
        parts = urlsplit(address)
        if not (is_web(address) and (host := parts.hostname)):
            raise OSError("it leads to no web address")
        with (lock := _locks.setdefault(host, RLock())):
            if earlier := _latest_answers.get(host):
                earlier.give_way()
            response = _get(parts, headers)
            if response.status < 300:
                fields = Headers(address, response.status, response.headers.items())
                answer = _latest_answers[host] = Answer(response, fields, lock)
                return answer
            response.close()
        if not (location := response.get_redirect_location()):
            raise OSError(f"HTTP Error {response.status}: {response.reason}")
        address = urljoin(address, quote(location, _URL_SIGNS, "latin-1"))
    raise OSError("too many redirects")
