"""A file on a web server. One request reads it, and a dropped one goes on by range."""

import io
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from urllib3.exceptions import HTTPError, MaxRetryError, ProtocolError, ProxyError

from rokade.errors import ReadError
from rokade.storage import addresses
from rokade.storage.web_headers import Headers
from rokade.storage.web_requests import RETRIES, Answer, ask


def _reason(error: BaseException) -> str:
    """urllib3 wraps it in errors that name its own objects, and the address with its query."""
    inner = [cause for cause in (error.__cause__, *error.args) if isinstance(cause, Exception)]
    reason = _reason(inner[0]) if inner else " ".join(str(error).split())
    return f"proxy: {reason}" if isinstance(error, ProxyError) else reason


def _is_same_file(first: Headers, later: Headers) -> bool:
    if first.size not in (None, later.size) and not (later.size is None and first.is_strong):
        return False
    # A part must repeat the tag that it was asked under, but not the date (RFC 9110, 15.3.7).
    return later.version == first.version or bool(later.start and later.version == first["etag"])


class Download:
    """Asks the server nothing until something of the file is needed."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._headers: Headers | None = None
        self._failure: ReadError | None = None
        self._answer: Answer | None = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_answer": None}

    @property
    def headers(self) -> Headers:
        """Those of the first answer, which stays open to be read."""
        if self._failure:
            raise self._failure
        if self._headers is None:
            try:
                self._answer = self._ask({})
            except ReadError as error:
                self._failure = error
                raise
            self._headers = self._answer.headers
        return self._headers

    def hang_up(self) -> None:
        if self._answer:
            self._answer.close()
        self._answer = None

    def _error(self, reason: str) -> ReadError:
        return addresses.driver_failure(self._address, OSError(reason))

    def _ask(self, headers: dict[str, str]) -> Answer:
        try:
            return ask(self._address, headers)
        except (HTTPError, OSError, ValueError) as error:
            raise self._error(_reason(error)) from None

    def _answer_from(self, place: int) -> Answer:
        """Only the same version of the file may be joined to what has been read."""
        first = self.headers
        if self._answer and self._answer.place == place:
            return self._answer
        self.hang_up()
        answer = self._ask({"Range": f"bytes={place}-", "If-Range": first.version} if place else {})
        if not _is_same_file(first, answer.headers):
            answer.close()
            raise self._error("the file has changed on the server")
        if answer.place != place:
            answer.close()
            raise self._error("the download broke off, and the server gives no ranges")
        self._answer = answer
        return answer

    def read_at(self, place: int, size: int) -> bytes:
        """urllib3 tries again only until an answer begins. A later break is handed to it here."""
        if self.headers.size is not None and place >= self.headers.size:
            return b""
        retries = RETRIES
        while True:
            try:
                return self._answer_from(place).read(size)
            except HTTPError as error:
                self.hang_up()
                if not self.headers.is_strong:
                    reason = "the server gives no strong ETag or date to go on by"
                    raise self._error(f"the download broke off, and {reason}") from None
                try:
                    retries = retries.increment("GET", error=ProtocolError(error))
                except MaxRetryError:
                    raise self._error(f"the download broke off: {_reason(error)}") from None
            retries.sleep()

    @contextmanager
    def opened(self, seeks: bool) -> Iterator[IO[bytes]]:
        """Gives the bytes as they are sent, so with any Content-Encoding."""
        try:
            file = io.BufferedReader(_Body(self))
            if not seeks or (self.headers.allows_ranges and self.headers.size is not None):
                yield file
                return
            with tempfile.TemporaryFile() as copy:
                shutil.copyfileobj(file, copy)
                copy.seek(0)
                yield copy
        finally:
            self.hang_up()


class _Body(io.RawIOBase):
    def __init__(self, download: Download) -> None:
        self._download = download
        self._place = 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, place: int, whence: int = 0) -> int:
        self._place = place + (0, self._place, self._download.headers.size or 0)[whence]
        return self._place

    def readinto(self, buffer: Any) -> int:
        chunk = self._download.read_at(self._place, len(buffer))
        buffer[: len(chunk)] = chunk
        self._place += len(chunk)
        return len(chunk)
