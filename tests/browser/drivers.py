"""Firefox over WebDriver BiDi and WebKitGTK over WebDriver. Each can open a page, read from it and press on it."""

import itertools
import json
import signal
from contextlib import contextmanager, suppress

import httpx
from websockets.sync.client import connect

from tests.support.services import Process, clean_environment, free_port, is_alive, wait_for

WIDTH, HEIGHT = 500, 844


def _press(x, y):
    steps = [
        {"type": "pointerMove", "x": x, "y": y, "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "pointer", "actions": steps}]


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count()
        self._call("session.new", capabilities={})
        self._tab = self._call("browsingContext.create", type="tab")["context"]
        self._call("browsingContext.setViewport", context=self._tab, viewport={"width": WIDTH, "height": HEIGHT})

    def open(self, url):
        self._call("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        found = self._call("script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=False)
        assert found["type"] == "success", found
        return json.loads(found["result"]["value"])

    def press(self, x, y):
        self._call("input.performActions", context=self._tab, actions=_press(x, y))

    def _call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._numbers), "method": method, "params": params}))
        reply = json.loads(self._socket.recv(60))
        assert reply["type"] == "success", reply
        return reply["result"]


class WebKit:
    def __init__(self, client):
        self._client, self._session = client, "/session"
        self._session += "/" + self._call("", capabilities={})["sessionId"]
        self._call("/window/rect", width=WIDTH, height=HEIGHT)

    def open(self, url):
        self._call("/url", url=url)

    def evaluate(self, expression):
        return self._call("/execute/sync", script=f"return ({expression}) ?? null", args=[])

    def press(self, x, y):
        self._call("/actions", actions=_press(x, y))

    def _call(self, path, **body):
        reply = self._client.post(self._session + path, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]


class _Listening(Process):
    def __init__(self, command, port, home):
        super().__init__(command, env=clean_environment(HOME=home, TMPDIR=home, LANGUAGE="en", LC_ALL="C.UTF-8"))
        self._port = port

    def is_ready(self):
        with suppress(httpx.TransportError):
            return httpx.get(f"http://127.0.0.1:{self._port}/status", trust_env=False)


@contextmanager
def firefox(home):
    port = free_port()
    # With no names and no proxy, Firefox cannot call its own services.
    (home / "user.js").write_text('user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n')
    command = ["firefox-esr", "--headless", "--no-remote", "--profile", home, "--remote-debugging-port", port]
    with (
        _Listening(command, port, home),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as socket,
    ):
        yield Firefox(socket)


@contextmanager
def webkit(home):
    """It has no headless mode, so it gets a screen of its own."""
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False)
    with _Listening(command, port, home) as driver, client:
        try:
            yield WebKit(client)
        finally:
            family = driver.signal_all(signal.SIGTERM)  # Unlike a kill, this lets Xvfb remove its lock file.
            wait_for(lambda: not any(map(is_alive, family)), what="WebKit to end")
