"""A file on a web server. One request reads it, and a dropped one goes on by range."""

import io
import re
import shutil
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from http.client import HTTPException, HTTPResponse
from typing import IO, Any
from urllib.parse import quote, unquote, urlsplit
from urllib.request import Request, urlopen

from rokade.errors import ReadError
from rokade.storage import addresses
from rokade.version import VERSION

_TIMEOUT = 120  # seconds without a byte
_TRIES = 3  # in a row that bring nothing


class Download:
    """Asks the server nothing until something of the file is needed."""

    def __init__(self, address: str) -> None:
        self._address = address
        self._headers: dict[str, str] | None = None  # of the first answer
        self._failure: ReadError | None = None
        self._response: HTTPResponse | None = None
        self._place = 0  # of the response's next byte

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_response": None}

    def header(self, name: str) -> str:
        if self._failure:
            raise self._failure
        if self._headers is None:
            try:
                self._response = self._request({})
            except (OSError, HTTPException, ValueError) as error:
                self._failure = addresses.driver_failure(self._address, error)
                raise self._failure from None
            self._headers = {own.lower(): value for own, value in self._response.getheaders()}
        return self._headers.get(name, "")

    @property
    def size(self) -> int | None:
        length = self.header("content-length")
        return int(length) if length.isdecimal() else None

    @property
    def version(self) -> str:
        return self.header("etag") or self.header("last-modified")

    @property
    def media_type(self) -> str:
        return self.header("content-type").partition(";")[0].strip().lower()

    def hang_up(self) -> None:
        if self._response:
            self._response.close()
        self._response = None

    def _request(self, headers: dict[str, str]) -> HTTPResponse:
        parts = urlsplit(self._address)
        address = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        request = Request(
            quote(address, safe="%/:?#[]@!$&'()*+,;="),
            headers={"User-Agent": f"rokade/{VERSION}", "Accept-Encoding": "identity", **headers},
        )
        if parts.username:  # not for a host that it redirects to
            secret = unquote(f"{parts.username}:{parts.password or ''}").encode()
            request.add_unredirected_header("Authorization", f"Basic {b64encode(secret).decode()}")
        response: HTTPResponse = urlopen(request, timeout=_TIMEOUT)
        return response

    def _go_to(self, place: int) -> HTTPResponse:
        """Only the same version of the file may be joined to what has been read."""
        self.hang_up()
        response = self._request({"Range": f"bytes={place}-"} if place else {})
        version = response.getheader("ETag") or response.getheader("Last-Modified") or ""
        span = re.match(r"bytes (\d+)-\d+/(\d*)", response.getheader("Content-Range") or "")
        if place and not (response.status == 206 and span and int(span[1]) == place):
            response.close()
            raise OSError("the download broke off, and the server gives no ranges")
        if version != self.version or (span and self.size and span[2] not in ("", str(self.size))):
            response.close()
            raise OSError("the file has changed on the server")
        self._response, self._place = response, place
        return response

    def read_at(self, place: int, size: int) -> bytes:
        if self.size is not None and place >= self.size:
            return b""
        failure: Exception = OSError("the download broke off")
        for _ in range(_TRIES):
            try:
                response = self._response if self._place == place else None
                chunk = (response or self._go_to(place)).read1(size)
            except (OSError, HTTPException) as error:
                failure = error
            else:
                self._place += len(chunk)
                if chunk or self.size is None:
                    return chunk
            self.hang_up()
            if not self.version and self.header("accept-ranges") != "bytes":
                break  # nothing would show that a second answer is of the same file
        raise addresses.driver_failure(self._address, failure)

    @contextmanager
    def opened(self, seeks: bool) -> Iterator[IO[bytes]]:
        """Gives the bytes as they are sent, so with any Content-Encoding."""
        try:
            file = io.BufferedReader(_Body(self))
            if not seeks or (self.header("accept-ranges") == "bytes" and self.size is not None):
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
        self._place = place + (0, self._place, self._download.size or 0)[whence]
        return self._place

    def readinto(self, buffer: Any) -> int:
        chunk = self._download.read_at(self._place, len(buffer))
        buffer[: len(chunk)] = chunk
        self._place += len(chunk)
        return len(chunk)
