"""A web server on loopback that can be made to fail. Its client's pauses are noted, not made."""

import socket
import threading
import time
from contextlib import ExitStack
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace
from unittest import mock
from urllib.parse import urlsplit


def _has_hung_up(connection):
    try:
        return not connection.recv(1, socket.MSG_PEEK | socket.MSG_DONTWAIT)
    except BlockingIOError:
        return False
    except ConnectionError:
        return True


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, name = self.server, urlsplit(self.path).path[1:]
        site.note(self)
        if site.script and (step := site.script.pop(0)):
            self._head(*step)
        elif name in site.redirects:
            self._head(302, {"Location": site.redirects[name]})
        elif site.breaks.get(name, 0) is None:
            self.send_error(503)
        else:
            self._file(site, site.files[name], site.breaks.get(name))

    def _head(self, status, headers):
        if status:
            self.send_response_only(status)
            for header, value in headers.items():
                if value is not None:
                    self.send_header(header, value)
            self.end_headers()

    def _file(self, site, body, end):
        headers = {"ETag": f'"{hash(body)}"', **site.headers}
        validators = (None, headers["ETag"], headers.get("Last-Modified"))
        is_part = site.gives_ranges and self.headers["If-Range"] in validators
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if is_part else 0
        headers = {"Content-Length": len(body) - start, **headers}
        headers |= {"Accept-Ranges": "bytes"} if site.gives_ranges else {}
        headers |= {"Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"} if start else {}
        self._head(206 if start else 200, headers)
        self.wfile.write(body[start:end][: site.most_at_once])

    def log_message(self, *_):
        pass


class WebSite(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.address = f"http://127.0.0.1:{self.server_port}"
        self.files, self.headers, self.redirects = {}, {}, {}
        self.breaks = {}  # by file, the byte at which it fails, or None for a 503
        # For the next requests: a status (0 hangs up) with its headers, or None for the file.
        self.script = []
        self.gives_ranges = False
        self.most_at_once = 1 << 30
        self.requests, self.pauses = [], []
        self.most_open = 0  # a request is open until the client hangs up
        self._open, self._lock, self._stack = [], threading.Lock(), ExitStack()

    def put(self, name, body):
        self.files[name] = body
        return f"{self.address}/{name}"

    def asked(self, header):
        return [request[header] for request in self.requests]

    def note(self, handler):
        with self._lock:
            self.requests.append(handler.headers)
            for connection in list(filter(_has_hung_up, self._open)):
                self._open.remove(connection)
                connection.close()
            self._open.append(handler.connection.dup())
            self.most_open = max(self.most_open, len(self._open))

    def handle_error(self, *_):
        pass  # the client may hang up

    def __enter__(self):
        clock = SimpleNamespace(sleep=self.pauses.append, time=time.time)
        self._stack.enter_context(mock.patch("urllib3.util.retry.time", clock))
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
        for connection in self._open:
            connection.close()
        self._stack.close()
