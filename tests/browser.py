"""Headless Chromium, driven over its own pipe: no library and no port."""

import base64
import json
import os
import select
import subprocess

# Chromium reads commands from descriptor 3, and answers on 4.
LAUNCH = 'exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
FLAGS = "--headless --disable-gpu --disable-dev-shm-usage --remote-debugging-pipe --disable-quic"
FLAGS += " --disable-background-networking --disable-component-update --no-first-run --disable-sync"
if hasattr(os, "geteuid") and os.geteuid() == 0:
    FLAGS += " --no-sandbox"
DESK, PHONE = (1280, 800), (360, 640)


class Browser:
    def __init__(self, program, profile):
        command = ["sh", "-c", LAUNCH, program, *FLAGS.split(), f"--user-data-dir={profile}"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.session, self.unread, self.events = {}, b"", []
        target = self.ask("Target.createTarget", url="about:blank")
        self.session = self.ask("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log"):
            self.ask(f"{domain}.enable")

    def read(self):
        while b"\0" not in self.unread:
            assert select.select([self.process.stdout], [], [], 120)[0], "Chromium is silent"
            more = os.read(self.process.stdout.fileno(), 2**20)
            assert more, "Chromium has stopped"
            self.unread += more
        message, _, self.unread = self.unread.partition(b"\0")
        return json.loads(message)

    def ask(self, method, **params):
        command = {"id": 1, "method": method, "params": params} | self.session
        self.process.stdin.write(json.dumps(command).encode() + b"\0")
        while "id" not in (answer := self.read()):
            self.events.append(answer)
        assert "error" not in answer, answer
        return answer["result"]

    def open(self, path, size=DESK):
        width, height = size
        self.ask(
            "Emulation.setDeviceMetricsOverride",
            width=width,
            height=height,
            deviceScaleFactor=1,
            mobile=False,
        )
        self._load("Page.navigate", url=path.as_uri())

    def reload(self):
        self._load("Page.reload")

    def _load(self, method, **params):
        self.events.clear()
        self.ask(method, **params)
        while not any(event["method"] == "Page.loadEventFired" for event in self.events):
            self.events.append(self.read())

    def run(self, script):
        answer = self.ask("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_for(self, condition):
        self.run(
            f"new Promise(done => {{ const go = () => {condition} ? done() : setTimeout(go, 9); go() }})"
        )

    def press(self, key, shift=False):
        for kind in ("keyDown", "keyUp"):
            self.ask("Input.dispatchKeyEvent", type=kind, key=key, modifiers=8 * shift)

    def click(self, selector):
        """With the mouse, which moves the focus as a script's click does not."""
        x, y = self.run(
            f"""{{ const target = document.querySelector({selector!r});
            target.scrollIntoView({{block: "center"}});
            const box = target.getBoundingClientRect(); [box.x + box.width / 2, box.y + box.height / 2] }}"""
        )
        for kind in ("mousePressed", "mouseReleased"):
            self.ask("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)

    def printed(self, inches=(8.27, 11.69)):
        return base64.b64decode(
            self.ask("Page.printToPDF", paperWidth=inches[0], paperHeight=inches[1])["data"]
        )

    @property
    def complaints(self):
        """Exceptions, and whatever the page was refused or failed to load."""
        return [
            event for event in self.events if event["method"] in ("Runtime.exceptionThrown", "Log.entryAdded")
        ]

    def close(self):
        # It leaves when its pipe closes.
        self.process.communicate(timeout=60)
