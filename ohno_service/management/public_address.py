"""Fetching the public address as a player would, to find what a proxy gets wrong."""

import asyncio
import json
import ssl
import time
from collections.abc import Iterator

import httpx
from django.conf import settings
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException
from websockets.typing import Subprotocol

from ohno_service.api.http import proxy_check

_PATIENCE_SECONDS = 10


def faults() -> Iterator[str]:
    url, trust = settings.PUBLIC_URL, httpx.create_ssl_context()
    try:
        with httpx.Client(base_url=url, verify=trust, timeout=_PATIENCE_SECONDS, trust_env=False) as client:
            yield from _of_requests(client)
    except httpx.TransportError as error:
        yield f"{url} does not answer: {str(error) or type(error).__name__}. Check the proxy, its certificate and DNS."
        return
    except _NotUs as found:
        yield str(found)
        return
    yield from _of_socket(url, trust)


class _NotUs(Exception):
    pass


def _of_requests(client: httpx.Client) -> Iterator[str]:
    headers = {"Authorization": f"Bearer {proxy_check.pass_word()}", "X-Forwarded-For": proxy_check.CLAIMED_ADDRESS}
    with client.stream("GET", f"/{proxy_check.PATH}", headers=headers) as reply:
        if reply.status_code != 200 or "X-Request-Id" not in reply.headers:
            raise _NotUs(_why_not(reply))
        lines = (line.removeprefix("data: ") for line in reply.iter_lines() if line.startswith("data: "))
        seen = json.loads(next(lines))
        first_at = time.monotonic()
        list(lines)
        if time.monotonic() - first_at < proxy_check.PAUSE_SECONDS / 4:
            yield "The proxy holds event streams back. Turn its response buffering off."
    if seen["host"] != client.base_url.host:
        yield "The proxy does not pass on Host, so pages give 400. In nginx: proxy_set_header Host $http_host."
    if seen["proxies"] > seen["trusted_proxies"]:
        yield f"All players seem to have a proxy's address. Set OHNO_TRUSTED_PROXIES={seen['proxies']}."
    elif seen["address"] == proxy_check.CLAIMED_ADDRESS:
        yield "Clients can choose their own address. Have the proxy set X-Forwarded-For, or lower OHNO_TRUSTED_PROXIES."
    if settings.HTTPS and not seen["secure"]:
        yield "Pages redirect for ever. Have the proxy set X-Forwarded-Proto, and set OHNO_TRUSTED_PROXIES."


def _why_not(reply: httpx.Response) -> str:
    if reply.status_code == 401 and "X-Request-Id" in reply.headers:
        return "The proxy drops Authorization, or the service behind it has another OHNO_SECRET_KEY."
    return (
        f"{settings.PUBLIC_URL} gives {reply.status_code}, not this service's answer. Check where the proxy sends it."
    )


def _of_socket(url: str, trust: ssl.SSLContext) -> Iterator[str]:
    address, protocol = f"ws{url.removeprefix('http')}/graphql", Subprotocol("graphql-transport-ws")

    async def open_and_close() -> None:
        """Open a WebSocket and close it. It is async, as the threaded client can lose its request over TLS 1.3."""
        async with connect(address, ssl=trust if settings.HTTPS else None, subprotocols=[protocol], proxy=None):
            pass

    try:
        asyncio.run(open_and_close())
    except (WebSocketException, OSError):
        yield "The proxy passes no WebSocket. In nginx: proxy_http_version 1.1, and the headers Upgrade and Connection."
