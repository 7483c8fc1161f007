"""Checking a webhook's URL, so that a server key cannot be used to reach the operator's private network."""

import ipaddress
import re
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
from django.conf import settings

from ohno_service.base.errors import InvalidInput, Unavailable

MAX_URL_LENGTH = 2000
PATIENCE_SECONDS = 1.5

_LOOK_UPS, _SLOTS = ThreadPoolExecutor(2), threading.Semaphore(2)

# Names with no dot, and those that are set aside for private networks.
_LOCAL_NAME = re.compile(r"[^.:]*|.*\.(localhost|local|localdomain|internal|lan|home\.arpa)")
_GLOBAL_UNICAST = ipaddress.ip_network("2000::/3")
# These count as global in some versions of Python. Most of them carry another address inside.
_SPECIAL = [
    ipaddress.ip_network(each) for each in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if ip.version == 6 and ip not in _GLOBAL_UNICAST:
        return False
    return ip.is_global and not ip.is_multicast and not any(ip in each for each in _SPECIAL)


def read(typed: str) -> httpx.URL:
    """Return a webhook's URL in its standard form, or refuse it. This makes no DNS look-up."""
    try:
        url = httpx.URL(typed.strip()).copy_with(fragment=None)
        host = _host(url)
        host.encode("idna")
    except (httpx.InvalidURL, ValueError):
        raise _refusal("is not a valid URL") from None
    if len(str(url)) > MAX_URL_LENGTH:
        raise _refusal(f"may have at most {MAX_URL_LENGTH} characters")
    if not re.fullmatch(r"[\w.:-]+", host) or url.scheme not in ("http", "https"):
        raise _refusal("must start with https:// and a host")
    if url.port is not None and not 0 < url.port < 65536:
        raise _refusal("must have a port from 1 to 65535")
    if url.userinfo:
        raise _refusal("may not hold a user name or a password. The signature proves who is calling")
    if not _is_allowed(url):
        if url.scheme != "https":
            raise _refusal("must start with https://, unless its host is in OHNO_WEBHOOK_PRIVATE_HOSTS")
        if _LOCAL_NAME.fullmatch(host):
            raise _not_public()
    return url


def resolve(url: httpx.URL) -> list[str]:
    """Return the IP addresses to connect to, and refuse the URL if any is not public. Raises OSError for no answer."""
    found = _look_up(_host(url))
    if not (_is_allowed(url) or all(map(is_public, found))):
        raise _not_public()
    return found


def check(typed: str) -> str:
    """Check a webhook's URL and the IP addresses of its host, and return the URL to store.

    A host that does not resolve in time is accepted, because it is checked again before every send.
    """
    url = read(typed)
    if not _SLOTS.acquire(blocking=False):  # A name server that hangs must not take the API's threads.
        raise Unavailable("Other addresses are being looked up. Try again shortly.")
    looking = _LOOK_UPS.submit(resolve, url)
    looking.add_done_callback(lambda _: _SLOTS.release())
    with suppress(OSError):
        looking.result(PATIENCE_SECONDS)
    return str(url)


def _look_up(host: str) -> list[str]:
    return list(dict.fromkeys(str(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)))


def _host(url: httpx.URL) -> str:
    return url.raw_host.decode("ascii").lower().removesuffix(".")


def _is_allowed(url: httpx.URL) -> bool:
    return _host(url) in settings.WEBHOOK_PRIVATE_HOSTS


def _not_public() -> InvalidInput:
    return _refusal("must be a public address, unless its host is in OHNO_WEBHOOK_PRIVATE_HOSTS")


def _refusal(problem: str) -> InvalidInput:
    return InvalidInput(f"url {problem}.", field="url")
