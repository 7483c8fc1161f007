"""A proxy between a client and our server, which can lose replies, cut sockets and rewrite what passes."""

import asyncio
import json
import socket
import threading
from dataclasses import dataclass

import httpx
import uvicorn
import websockets

from tests.support.services import wait_for

NOT_PASSED_ON = {"host", "connection", "content-length", "content-encoding", "transfer-encoding"}


@dataclass
class Exchange:
    headers: dict
    request: dict
    reply: dict
    lost: bool = False


class Proxy:
    """`lose` is asked about each exchange once the server has done it, and `cut` about each update sent."""

    def __init__(self, upstream):
        self.upstream, self.exchanges, self.subscriptions, self.cuts = upstream, [], [], 0
        self.rewrite, self.lose, self.cut = (lambda reply: reply), (lambda exchange: False), (lambda: False)
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self._listener.getsockname()[1]}"
        options = {"lifespan": "off", "interface": "asgi3", "log_config": None, "timeout_graceful_shutdown": 1}
        self._server = uvicorn.Server(uvicorn.Config(self._serve, **options))
        self._thread = threading.Thread(target=self._server.run, args=([self._listener],))
        self._http_client = httpx.Client(base_url=upstream, trust_env=False, timeout=60)

    def __enter__(self):
        self._thread.start()
        wait_for(lambda: self._server.started)
        return self

    def __exit__(self, *error):
        self._server.should_exit = True
        self._thread.join()
        self._http_client.close()

    @property
    def token(self):
        (only,) = {each.headers["authorization"] for each in self.exchanges if "authorization" in each.headers}
        return only.removeprefix("Bearer ")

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
        reply = await asyncio.to_thread(
            self._http_client.request, scope["method"], target, headers=headers, content=body
        )

        request = json.loads(body) if body else dict(target.params)
        exchange = Exchange(headers, request, self.rewrite(reply.json()))
        exchange.lost = self.lose(exchange)
        self.exchanges.append(exchange)
        content = json.dumps(exchange.reply).encode()
        kept = [(name, value) for name, value in reply.headers.raw if name.decode().lower() not in NOT_PASSED_ON]
        kept.append((b"content-length", b"%d" % len(content)))
        await send({"type": "http.response.start", "status": reply.status_code, "headers": kept})
        if not exchange.lost:  # Otherwise uvicorn drops the connection.
            await send({"type": "http.response.body", "body": content})

    async def _socket(self, scope, receive, send):
        await receive()
        address = self.upstream.replace("http", "ws", 1) + scope["path"]
        async with websockets.connect(address, subprotocols=scope["subprotocols"], proxy=None) as upstream:
            await send({"type": "websocket.accept", "subprotocol": upstream.subprotocol})
            asking = asyncio.create_task(self._pass_up(receive, upstream))
            try:
                await self._pass_down(upstream, send)
            except websockets.ConnectionClosedError:
                await send({"type": "websocket.close", "code": upstream.close_code})
            finally:
                asking.cancel()

    async def _pass_down(self, upstream, send):
        async for text in upstream:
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
