"""Finding the network address of a request's client."""

import ipaddress
from functools import lru_cache
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def address_of(request: HttpRequest) -> str:
    return client_address(request.META.get("REMOTE_ADDR", ""), request.META.get("HTTP_X_FORWARDED_FOR", ""))


def client_address(peer: str, forwarded_for: str) -> str:
    """Return the client's address, from the peer or, behind trusted proxies, from X-Forwarded-For.

    Each of our proxies adds one entry on the right. Entries further left are the client's own claims.
    """
    hops = [hop.strip() for hop in forwarded_for.split(",") if hop.strip()] if settings.TRUSTED_PROXIES else []
    return _network(hops[-min(settings.TRUSTED_PROXIES, len(hops))] if hops else peer)


@lru_cache(maxsize=4096)
def _network(address: str) -> str:
    """Return an address without its port, or its /64 network for IPv6.

    One home has a whole /64. Some proxies add the port, which changes with each connection.
    """
    try:
        if address.startswith("[") or address.count(":") == 1:
            address = urlsplit(f"//{address}").hostname or address
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return address[:64]
    if isinstance(parsed, ipaddress.IPv6Address):
        return str(parsed.ipv4_mapped or ipaddress.ip_network((int(parsed), 64), strict=False))
    return str(parsed)
