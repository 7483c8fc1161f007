"""A proxy between a client and our server, which can drop, delay, double, silence and rewrite what passes."""

import asyncio
import json
import socket
import threading
import time
from contextlib import suppress
from dataclasses import dataclass

import httpx
import uvicorn
import websockets

from tests.support.services import wait_for

NOT_PASSED_ON = {"host", "connection", "content-length", "content-encoding", "transfer-encoding"}


class Request(dict):
    """A request's body, or else its query's parameters."""

    path = ""

    def __missing__(self, name):
        return ""

    @property
    def is_a_move(self):
        return self.path.endswith("/moves") or "makeMove" in self["query"]

    @property
    def is_a_wait(self):
        return self["wait"] not in ("", "0")


@dataclass
class Exchange:
    headers: dict
    request: dict
    reply: dict
    lost: bool = False


@dataclass
class Fate:
    """What befalls one request."""

    delay: float = 0
    sends: int = 1
    """How many times the server gets it. With none, `answer` is given, or else the connection is dropped."""
    answer: tuple | None = None
    """A status, headers and a body."""
    reply_delay: float = 0
    silent: bool = False
    """The connection stays open, and no reply comes."""


class Proxy:
    """`fate` is asked about each request, `lose` about each that the server has done, and `cut` about each update."""

    def __init__(self, upstream):
        self.upstream, self.exchanges, self.subscriptions, self.cuts = upstream, [], [], 0
        self.rewrite, self.lose, self.cut = (lambda reply: reply), (lambda exchange: False), (lambda: False)
        self.fate, self.arrivals, self.sockets, self._silent_below = (lambda request: Fate()), [], 0, 0
        self.takes_sockets, self.waits, self._silent_waits = True, 0, 0
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        options = {"lifespan": "off", "interface": "asgi3", "log_config": None, "timeout_graceful_shutdown": 1}
        self._server = uvicorn.Server(uvicorn.Config(self._serve, **options))
        self._thread = threading.Thread(target=self._server.run, args=([self._listener],))
        self._tls = httpx.create_ssl_context()

    def __enter__(self):
        self._thread.start()
        wait_for(lambda: self._server.started)
        return self

    def __exit__(self, *error):
        self._server.should_exit = True
        self._thread.join()

    @property
    def token(self):
        (only,) = {each.headers["authorization"] for each in self.exchanges if "authorization" in each.headers}
        return only.removeprefix("Bearer ")

    def silence_sockets(self):
        """Sockets and waiting syncs that are open stay open, and pass nothing more."""
        self._silent_below, self._silent_waits = self.sockets, self.waits

    async def _serve(self, scope, receive, send):
        await (self._http if scope["type"] == "http" else self._socket)(scope, receive, send)

    async def _http(self, scope, receive, send):
        body, more = b"", True
        while more:
            message = await receive()
            body, more = body + message.get("body", b""), message.get("more_body")
        headers = {name.decode(): value.decode() for name, value in scope["headers"]}
        headers = {name: value for name, value in headers.items() if name not in NOT_PASSED_ON}
        target = httpx.URL(path=scope["path"], query=scope["query_string"] or None)
        request = Request(json.loads(body) if body else target.params)
        request.path, number = scope["path"], self.waits
        self.waits += request.is_a_wait
        self.arrivals.append((time.monotonic(), headers, request))
        fate, reply = self.fate(request), None
        await asyncio.sleep(fate.delay)
        hung_up = asyncio.ensure_future(receive())
        for _ in range(fate.sends):
            asking = asyncio.ensure_future(self._ask(scope["method"], target, headers, body))
            await asyncio.wait([asking, hung_up] if request.is_a_wait else [asking], return_when="FIRST_COMPLETED")
            if asking.cancel():
                return
            reply = asking.result() or reply
        await asyncio.sleep(fate.reply_delay)
        if fate.silent or (request.is_a_wait and number < self._silent_waits):
            await hung_up
            return
        if reply and request.is_a_wait and reply.json().get("games") and self.cut():
            self.cuts, reply = self.cuts + 1, None
        if reply is None:
            status, named, content = fate.answer or (502, {}, None)
            named = [(name.encode(), value.encode()) for name, value in named.items()]
            await send({"type": "http.response.start", "status": status, "headers": named})
            if content is not None:
                await send({"type": "http.response.body", "body": content.encode()})
            return

        exchange = Exchange(headers, request, self.rewrite(reply.json()))
        exchange.lost = self.lose(exchange)
        self.exchanges.append(exchange)
        content = json.dumps(exchange.reply).encode()
        kept = [(name, value) for name, value in reply.headers.raw if name.decode().lower() not in NOT_PASSED_ON]
        kept.append((b"content-length", b"%d" % len(content)))
        await send({"type": "http.response.start", "status": reply.status_code, "headers": kept})
        if not exchange.lost:  # Otherwise uvicorn drops the connection.
            await send({"type": "http.response.body", "body": content})

    async def _ask(self, method, target, headers, body):
        async with httpx.AsyncClient(base_url=self.upstream, trust_env=False, timeout=60, verify=self._tls) as client:
            with suppress(httpx.TransportError):
                return await client.request(method, target, headers=headers, content=body)

    async def _socket(self, scope, receive, send):
        await receive()
        if not self.takes_sockets:
            await send({"type": "websocket.close"})
            return
        number, self.sockets = self.sockets, self.sockets + 1
        with suppress(OSError, websockets.InvalidHandshake):
            await self._relay(scope, receive, send, lambda: number < self._silent_below)

    async def _relay(self, scope, receive, send, is_silent):
        address = self.upstream.replace("http", "ws", 1) + scope["path"]
        async with websockets.connect(address, subprotocols=scope["subprotocols"], proxy=None) as upstream:
            await send({"type": "websocket.accept", "subprotocol": upstream.subprotocol})
            asking = asyncio.create_task(self._pass_up(receive, upstream))
            try:
                await self._pass_down(upstream, send, is_silent)
            except websockets.ConnectionClosedError:
                await send({"type": "websocket.close", "code": upstream.close_code})
            finally:
                asking.cancel()

    async def _pass_down(self, upstream, send, is_silent):
        async for text in upstream:
            if is_silent():
                continue
            message = json.loads(text)
            if message["type"] == "next":
                if self.cut():
                    self.cuts += 1
                    return  # uvicorn drops the connection, with no close frame.
                message["payload"] = self.rewrite(message["payload"])
            await send({"type": "websocket.send", "text": json.dumps(message)})

    async def _pass_up(self, receive, upstream):
        while (event := await receive())["type"] == "websocket.receive":
            text = event.get("text") or event["bytes"].decode()
            if (message := json.loads(text))["type"] == "subscribe":
                self.subscriptions.append(message["payload"])
            await upstream.send(text)
        await upstream.close()
