"""An endpoint that shows `ohno doctor` how a request looks behind the proxies. It needs the secret key."""

import asyncio
from collections.abc import AsyncGenerator
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.crypto import constant_time_compare, salted_hmac
from pydantic import TypeAdapter

from ohno_service.api.streams.sse import EventStream
from ohno_service.base import encryption, errors, network

PATH = "api/proxy-check"
CLAIMED_ADDRESS = "192.0.2.1"  # Reserved for examples, so no real client has it.
PAUSE_SECONDS = 1


def pass_word(key: str | None = None) -> str:
    return salted_hmac("ohno.proxy-check", "", key, algorithm="sha256").hexdigest()


def page(request: HttpRequest) -> EventStream:
    """Stream what the server saw of the request, twice with a pause. A proxy that buffers delivers both together."""
    given = request.headers.get("Authorization", "").removeprefix("Bearer ")
    if not any(constant_time_compare(given, pass_word(key)) for key in encryption.secret_keys()):
        raise errors.Unauthenticated()
    hops = [hop.strip() for hop in request.headers.get("X-Forwarded-For", "").split(",") if hop.strip()]
    seen = {
        "host": split_domain_port(request.headers.get("Host", ""))[0].strip("[]"),
        "secure": request.is_secure(),
        "address": network.address_of(request),
        "proxies": len([hop for hop in hops if hop != CLAIMED_ADDRESS]),
        "trusted_proxies": settings.TRUSTED_PROXIES,
    }

    async def twice() -> AsyncGenerator[dict[str, Any], None]:
        yield seen
        await asyncio.sleep(PAUSE_SECONDS)
        yield seen

    return EventStream(twice(), TypeAdapter(dict[str, Any]), lambda _: 0)
