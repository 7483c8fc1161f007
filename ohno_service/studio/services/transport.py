"""Signing one event as Standard Webhooks lays down, and posting it."""

import asyncio
import base64
import hmac
import ssl
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache

import httpx

from ohno_service import __version__
from ohno_service.base.errors import InvalidInput
from ohno_service.studio.services import addresses
from players.notifications.transports import http

# This limits the whole exchange. A timeout on each read would never end a reply that arrives very slowly.
TIMEOUT_SECONDS = 15
_CONNECT_SECONDS = 5
_OVERLOADED = (429, 502, 504)


@dataclass(frozen=True, slots=True)
class Result:
    words: str
    """What staff are shown. It never holds a reply's text."""
    status: int = 0
    wait: timedelta = timedelta()
    """The least time before another try."""

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300


def signed(event_id: str, body: bytes, secrets: Sequence[bytes], *, now: datetime) -> dict[str, str]:
    """Return the three headers that let a receiver check a body, with a signature for each secret."""
    at = str(int(now.timestamp()))
    marks = (hmac.digest(secret, f"{event_id}.{at}.".encode() + body, "sha256") for secret in secrets)
    signature = " ".join(f"v1,{base64.b64encode(mark).decode()}" for mark in marks)
    return {"webhook-id": event_id, "webhook-timestamp": at, "webhook-signature": signature}


def post(address: str, body: bytes, headers: dict[str, str], *, now: datetime) -> Result:
    """Post a body to a webhook's URL, connecting only to IP addresses that have just been checked.

    No redirect is followed, and the reply's body is not read.
    """
    try:
        url = addresses.read(address)
        reply = asyncio.run(_post(url, addresses.resolve(url), body, headers))
    except InvalidInput:
        return Result("The address is not public")
    except (TimeoutError, httpx.TimeoutException):
        return Result("No answer in time")
    except httpx.HTTPError as error:
        is_tls = "CERTIFICATE_VERIFY_FAILED" in str(error)
        return Result("The certificate is not valid" if is_tls else f"The connection failed ({type(error).__name__})")
    except OSError:
        return Result("The host's name was not found")
    least = http.THROTTLED_WAIT if reply.status_code in _OVERLOADED else timedelta()
    return Result(f"HTTP {reply.status_code}", reply.status_code, http.read_retry_after(reply, now) or least)


async def _post(url: httpx.URL, ips: Sequence[str], body: bytes, headers: dict[str, str]) -> httpx.Response:
    ours = {"Host": url.netloc.decode(), "Content-Type": "application/json", "User-Agent": f"OhNO/{__version__}"}
    extensions = {"sni_hostname": url.raw_host.decode(), "timeout": {"connect": _CONNECT_SECONDS}}

    # The bare transport keeps no cookie, obeys no proxy variable and knows nothing of redirects.
    async with asyncio.timeout(TIMEOUT_SECONDS), httpx.AsyncHTTPTransport(verify=_trust()) as transport:

        async def to(ip: str) -> httpx.Response:
            there = url.copy_with(host=ip)
            request = httpx.Request("POST", there, content=body, headers=ours | headers, extensions=extensions)
            reply = await transport.handle_async_request(request)
            await reply.aclose()
            return reply

        for ip in ips[:-1]:
            try:
                return await to(ip)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        return await to(ips[-1])


@cache
def _trust() -> ssl.SSLContext:
    return httpx.create_ssl_context()
