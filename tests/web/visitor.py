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

_KEY_CODES = {"Tab": 9, "Enter": 13, "Backspace": 8, "ArrowUp": 38, "ArrowDown": 40, "ArrowRight": 39}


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
        self._load("Page.navigate", url=f"{address}#{urlencode(question)}")
        self.see("h1")

    def leave(self):
        self._load("Page.navigate", url="about:blank")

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
        """With a finger, which lands on whatever is uppermost there."""
        self.see(selector)
        for _ in range(times):
            x, y = self.run(
                f"""{{ const target = document.querySelector({json.dumps(selector)});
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
        """Go so many entries down a drop-down list."""
        self.run(f"document.querySelector({json.dumps(selector)}).focus()")
        self.keys(*["ArrowDown"] * steps)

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
    def log_message(self, *_):
        pass


class WebHost(ThreadingHTTPServer):
    """It serves a folder, and knows nothing of the app."""

    request_queue_size = 64

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), partial(_Files, directory=folder))
