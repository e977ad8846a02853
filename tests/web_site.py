"""A web server on loopback that can be made to fail."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        site, name = self.server, self.path[1:]
        site.requests.append(self.headers.get("Range"))
        body = site.files[name]
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if site.gives_ranges else 0
        end = site.breaks.get(name, len(body))
        if end is None:
            self.send_error(503)
            return
        self.send_response(206 if start else 200)
        headers = {"Content-Length": len(body) - start, "ETag": f'"{hash(body)}"', **site.headers}
        headers |= {"Accept-Ranges": "bytes"} if site.gives_ranges else {}
        headers |= {"Content-Range": f"bytes {start}-{len(body) - 1}/{len(body)}"} if start else {}
        for header, value in headers.items():
            self.send_header(header, value)
        self.end_headers()
        self.wfile.write(body[start : min(end, start + site.most_at_once)])

    def log_message(self, *_):
        pass


class WebSite(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.files, self.headers, self.requests = {}, {}, []
        self.breaks = {}  # by file, the byte at which it fails, or None for a 503
        self.gives_ranges = False
        self.most_at_once = 1 << 30
        threading.Thread(target=self.serve_forever, args=[0.01]).start()

    def put(self, name, body):
        self.files[name] = body
        return f"http://127.0.0.1:{self.server_port}/{name}"

    def handle_error(self, *_):
        pass  # the client may hang up

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
