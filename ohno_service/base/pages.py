"""The content security policy of the pages that players see."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import HttpRequest, HttpResponse

P = ParamSpec("P")
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; manifest-src 'self'; "
    "worker-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)


def strict(
    view: Callable[Concatenate[HttpRequest, P], HttpResponse],
) -> Callable[Concatenate[HttpRequest, P], HttpResponse]:
    """Decorate a view with a content security policy that allows nothing inline, and nothing from another origin."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *arguments: P.args, **named: P.kwargs) -> HttpResponse:
        response, host = view(request, *arguments, **named), request.get_host()
        # Older Safari does not count a WebSocket as 'self'. A policy has no way to name an IPv6 address.
        sockets = f" ws://{host} wss://{host}" if re.fullmatch(r"[\w.:-]+", host) else ""
        response["Content-Security-Policy"] = POLICY + sockets
        return response

    return guarded
