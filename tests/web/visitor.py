"""Somebody at the app's page, with a finger and a keyboard."""

import base64
import json
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlencode

from tests.browser import PHONE, Browser

_KEY_CODES = {"Tab": 9, "Enter": 13, "Backspace": 8, "ArrowLeft": 37, "ArrowUp": 38, "ArrowDown": 40}


class Visitor(Browser):
    def visit(self, address, size=PHONE, dark=False, language="en-GB", scale=1, **question):
        """Open the page anew. The keywords left over go after the address's #."""
        self.leave()
        width, height = size
        metrics = {"width": width, "height": height, "deviceScaleFactor": scale, "mobile": size == PHONE}
        self.ask("Emulation.setDeviceMetricsOverride", **metrics)
        self.ask("Emulation.setTouchEmulationEnabled", enabled=size == PHONE)
        scheme = {"name": "prefers-color-scheme", "value": "dark" if dark else "light"}
        self.ask("Emulation.setEmulatedMedia", features=[scheme])
        self.ask("Emulation.setUserAgentOverride", userAgent="Chromium", acceptLanguage=language)
        self.open_address(f"{address}#{urlencode(question)}")
        self.see("h1")

    def open_address(self, address):
        self._load("Page.navigate", url=address)

    def leave(self):
        self.open_address("about:blank")

    def see(self, selector):
        self.wait_for(f"document.querySelector({json.dumps(selector)})")

    def text(self, selector="body"):
        """What the element shows, once it is there."""
        self.see(selector)
        return self.run(f"document.querySelector({json.dumps(selector)}).innerText").replace("\xa0", " ")

    def whole_answer(self):
        self.see("#answer[data-done=true]")
        return self.text("#answer")

    def settled(self):
        """What a screen reader is told, once the answer is firm enough for that."""
        self.see("#spoken:not(:empty)")
        return self.text("#spoken")

    def tap(self, selector, times=1):
        """With a finger, which lands on whatever is uppermost there. The page hears that somebody scrolls."""
        self.see(selector)
        for _ in range(times):
            x, y = self.run(
                f"""{{ const target = document.querySelector({json.dumps(selector)});
                dispatchEvent(new Event("wheel"));
                target.scrollIntoView({{block: "nearest"}});
                window.tapped = new Promise(done => addEventListener("click", done, {{once: true}}));
                const box = target.getBoundingClientRect();
                [box.x + box.width / 2, box.y + box.height / 2] }}"""
            )
            self.ask("Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}])
            self.ask("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            self.run("tapped.then(() => {})")

    def write(self, selector, text):
        self.tap(selector)
        self.ask("Input.insertText", text=text)

    def keys(self, *keys):
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 else ""
            pressed = {"key": key, "windowsVirtualKeyCode": _KEY_CODES.get(key) or ord(key.upper())}
            self.ask("Input.dispatchKeyEvent", type="keyDown", text=text, **pressed)
            self.ask("Input.dispatchKeyEvent", type="keyUp", **pressed)

    def choose(self, selector, steps):
        """Go so many entries down a drop-down list, or up it."""
        self.run(f"document.querySelector({json.dumps(selector)}).focus()")
        self.keys(*["ArrowDown" if steps > 0 else "ArrowUp"] * abs(steps))

    def replies(self, question):
        """Put a question straight to the page's engine, and return every reply."""
        return self.run(
            f"""import("./engine.js").then(engine => new Promise(done => {{
                const replies = [];
                engine.ask({json.dumps(question)}, reply => {{
                    replies.push(reply);
                    if (reply.done || reply.broken) done(replies);
                }});
            }}))"""
        )

    def screenshot(self, path, whole=False):
        """Of the screen as it is or, if `whole`, of all the page."""
        size = self.ask("Page.getLayoutMetrics")["cssContentSize"]
        part = {"clip": size | {"scale": 1}, "captureBeyondViewport": True} if whole else {}
        Path(path).write_bytes(base64.b64decode(self.ask("Page.captureScreenshot", **part)["data"]))


@contextmanager
def running(server):
    """Yields the server's address."""
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    with server:
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class _Files(SimpleHTTPRequestHandler):
    def do_GET(self):
        match self.server.faults.get(self.path.rpartition("/")[2]):
            case "missing":
                self.send_error(404)
            case "cut":
                with self.send_head() as file:
                    self.wfile.write(file.read(100_000))
            case _:
                super().do_GET()

    def guess_type(self, path):
        is_mistyped = self.server.faults.get(Path(path).name) == "mistyped"
        return "application/octet-stream" if is_mistyped else super().guess_type(path)

    def end_headers(self):
        if self.server.faults.get(self.path.rpartition("/")[2]) == "barred":
            self.send_header("Content-Security-Policy", "default-src 'self'")
        # As many hosts do, it lets the browser keep what it has been sent.
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *_):
        pass


class WebHost(ThreadingHTTPServer):
    """It serves a folder, and knows nothing of the app. `faults` says how it fails with some files."""

    request_queue_size = 64

    def __init__(self, folder, faults=()):
        self.faults = dict(faults)
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))

    def handle_error(self, *_):
        """A browser may hang up in the middle of a file."""
