"""Every request here goes to the tests' own server on 127.0.0.1, whatever its headers say."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from bataille.web import server
from bataille.web.answers import MOST_BYTES
from tests.web.visitor import running

QUESTION = json.dumps({"ask": "deal", "deal": "K / 4"})


def send(address, path="/ask", body=QUESTION, **headers):
    connection = HTTPConnection("127.0.0.1", urlsplit(address).port, timeout=60)
    headers = {"Content-Type": "application/json"} | {
        name.replace("_", "-"): value for name, value in headers.items()
    }
    connection.request("GET" if body is None else "POST", path, body, headers)
    return connection.getresponse()


def test_it_answers_its_own_page_under_both_local_names(address):
    for host in urlsplit(address).netloc, f"localhost:{urlsplit(address).port}":
        assert b'"Player 1 wins."' in send(address, Host=host, Origin=f"http://{host}").read()


@pytest.mark.parametrize(("path", "body"), [("/", None), ("/ask", QUESTION)])
@pytest.mark.parametrize(
    "header",
    [
        {"Host": "example.invalid"},
        {"Origin": "http://example.invalid"},
        {"Origin": "null"},
        {"Host": "localhost:1"},
    ],
    ids=str,
)
def test_a_foreign_host_or_origin_is_refused(address, path, body, header):
    assert send(address, path, body, **header).status == 403


@pytest.mark.parametrize(
    "path", ["/../server.py", "/%2e%2e/server.py", "/types.d.ts", "/page/main.js", "/ask"]
)
def test_it_gives_out_only_the_page(address, path):
    assert send(address, path, None).status == 404


def test_it_takes_only_small_questions_in_json(address):
    assert send(address, "/main.js").status == 404
    assert send(address, Content_Type="text/plain").status == 415
    assert send(address, body="", Content_Length=str(MOST_BYTES + 1)).status == 413
    assert send(address, body="", Content_Length="-1").status == 411
    for body in b"\xff", "[" * 20_000, "[]":
        assert b"cannot be read" in send(address, body=body).read()


def test_a_length_may_have_any_number_of_digits(address):
    assert send(address, body="", Content_Length="9" * 5000).status == 413
    assert b'"Player 1 wins."' in send(address, Content_Length=str(len(QUESTION)).zfill(5000)).read()


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_it_does_not_ask_windows_to_share_a_port(monkeypatch, platform, reuses):
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform=platform))
    with server.Server(0) as serving:
        assert bool(serving.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) == reuses


def test_hanging_up_stops_the_work_and_frees_its_place(monkeypatch):
    stopped = threading.Event()

    def endless_answer(_):
        try:
            while True:
                yield "{}"
                stopped.wait(0.01)
        finally:
            stopped.set()

    monkeypatch.setattr(server, "answer", endless_answer)
    monkeypatch.setattr(server, "MOST_AT_ONCE", 1)
    monkeypatch.setattr(server, "_PATIENCE_SECONDS", 0.1)
    with running(server.Server(0)) as address:
        with send(address) as first:
            assert first.readline() == b"{}\n"
            assert send(address).status == 503
        assert stopped.wait(60)
        monkeypatch.setattr(server, "_PATIENCE_SECONDS", 60)
        with send(address) as next_one:
            assert next_one.status == 200


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in browser is a POSIX command")
def test_the_command_serves_and_opens_the_browser(run):
    command = [sys.executable, "-m", "bataille", "app"]
    browser = {"BROWSER": "echo opened %s"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | browser) as serving:
        try:
            (address,) = re.findall(r"http://127\.0\.0\.1:\d+/", serving.stdout.readline())
            assert serving.stdout.readline() == f"opened {address}\n"
            assert b"<title>Bataille" in send(address, "/", None).read()
            second = run("app", "--no-browser", "--port", urlsplit(address).port)
            assert (second.returncode, "Choose another --port" in second.stderr) == (2, True)
        finally:
            serving.send_signal(signal.SIGTERM)


def test_with_an_empty_cache_it_answers_and_compiles_nothing(tmp_path):
    command = [sys.executable, "-m", "bataille", "app", "--no-browser"]
    environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}
    # So many games of a whole pack would have `odds` compile.
    question = json.dumps({"ask": "odds", "cards": [26, 26], "limit": "turns", "after": 1})
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as serving:
        try:
            (address,) = re.findall(r"http://127\.0\.0\.1:\d+/", serving.stdout.readline())
            assert b'"games": 2000' in send(address, body=question).read()
        finally:
            serving.terminate()
    assert list(tmp_path.iterdir()) == []
