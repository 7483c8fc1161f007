"""Compressing a response for a client that wants it, by the weights in its Accept-Encoding."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.decorators import decorator_from_middleware

from ohno_service.base import accept


class Middleware(GZipMiddleware):
    """Django's compression, which on its own looks only for the word, and so takes `gzip;q=0` for a yes."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        request.META["HTTP_ACCEPT_ENCODING"] = "gzip" if is_wanted(request) else "identity"
        return super().process_response(request, response)


class _Unpadded(Middleware):
    """Compression without the random padding that hides a secret's length, for files that hold no secret."""

    max_random_bytes = 0


public_file: Callable[..., Any] = decorator_from_middleware(_Unpadded)


def is_wanted(request: HttpRequest) -> bool:
    return _prefers_gzip(request.META.get("HTTP_ACCEPT_ENCODING", "")[: accept.MAX_LENGTH])


@lru_cache(maxsize=64)
def _prefers_gzip(accept_encoding: str) -> bool:
    weights = accept.weights(accept_encoding)
    gzip = weights.get("gzip", weights.get("x-gzip", 0))
    return gzip > 0 and gzip >= weights.get("identity", 0)
