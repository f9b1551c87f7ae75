"""The local server. It gives out the page from memory, and answers questions about deals."""

import sys
from contextlib import closing, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import BoundedSemaphore

from bataille.errors import BatailleError
from bataille.playing.handover import never_compiling
from bataille.web.answers import MOST_BYTES, answer
from bataille.web.files import CONTENT_TYPES, page_files
from bataille.words.language import message
from bataille.words.notices import system_cause

MOST_AT_ONCE = 4
_PATIENCE_SECONDS = 10


class Server(ThreadingHTTPServer):
    # A browser asks for all of the page's modules at once.
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        """With port 0, the system chooses a free one."""
        self.files, self.places = page_files("server"), BoundedSemaphore(MOST_AT_ONCE)
        # Elsewhere this only frees a port that was just closed, but Windows would let us share a busy one.
        self.allow_reuse_address = sys.platform != "win32"
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise BatailleError(message("app.no_port", port=str(port), cause=system_cause(error))) from None
        # A browser leaves the usual port out of its headers.
        suffix = "" if self.server_port == 80 else f":{self.server_port}"
        self.hosts = f"127.0.0.1{suffix}", f"localhost{suffix}"
        self.address = f"http://{self.hosts[0]}/"

    def serve_forever(self, poll_interval: float = 0.5) -> None:
        # Compiling takes longer than the referee's whole answer, and a newer question could not stop it.
        with never_compiling():
            super().serve_forever(poll_interval)


class _Handler(BaseHTTPRequestHandler):
    server: Server
    timeout = _PATIENCE_SECONDS

    def handle(self) -> None:
        # The page hangs up when it has a newer question, and that is what stops the work.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        name = self.path.partition("?")[0].removeprefix("/") or "index.html"
        if self._is_foreign():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif name not in self.server.files:
            self.send_error(HTTPStatus.NOT_FOUND)
        else:
            self._begin(CONTENT_TYPES[name.rpartition(".")[2]])
            self.wfile.write(self.server.files[name])

    def do_POST(self) -> None:
        if refusal := self._refusal():
            self.send_error(refusal)
            return
        # `int` alone refuses a text of thousands of digits, even if they are leading zeros.
        length = int(float(self.headers["Content-Length"]))
        request = self.rfile.read(length).decode(errors="replace")
        if not self.server.places.acquire(timeout=_PATIENCE_SECONDS):
            self.send_error(HTTPStatus.SERVICE_UNAVAILABLE)
            return
        try:
            self._begin("application/x-ndjson")
            with closing(answer(request)) as replies:
                for reply in replies:
                    self.wfile.write(f"{reply}\n".encode())
            # An empty line tells a whole answer from one that was cut short.
            self.wfile.write(b"\n")
        finally:
            self.server.places.release()

    def _refusal(self) -> HTTPStatus | None:
        length = self.headers.get("Content-Length", "")
        if self._is_foreign():
            return HTTPStatus.FORBIDDEN
        if self.path != "/ask":
            return HTTPStatus.NOT_FOUND
        if self.headers.get_content_type() != "application/json":
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE
        if not length.isdecimal():
            return HTTPStatus.LENGTH_REQUIRED
        return HTTPStatus.REQUEST_ENTITY_TOO_LARGE if float(length) > MOST_BYTES else None

    def _is_foreign(self) -> bool:
        """Any site that the person visits can send requests here, even under a name of its own."""
        host = self.headers.get("Host")
        return host not in self.server.hosts or self.headers.get("Origin") not in (None, f"http://{host}")

    def _begin(self, content_type: str) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", content_type)
        self.send_header("Cache-Control", "no-cache")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Content-Security-Policy", "frame-ancestors 'none'")
        self.end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """The terminal shows the address, and nothing else."""
