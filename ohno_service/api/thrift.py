"""Sending less: nothing when the app's copy is current, and otherwise a compressed reply."""

from typing import cast

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.middleware.http import ConditionalGetMiddleware

from ohno_service.base import ids

WORTH_COMPRESSING_BYTES = 1024
_TOKEN = f'"{ids.TOKEN_PREFIX}'.encode()


def shrink(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    """A reply with a token is left whole, since its compressed length would tell an eavesdropper about it."""
    if isinstance(response, StreamingHttpResponse):  # An export, which holds none.
        return cast(HttpResponseBase, GZipMiddleware(lambda _: response)(request))
    if not isinstance(response, HttpResponse) or response.status_code != 200:
        return response
    answer = ConditionalGetMiddleware(lambda _: response)(request) if request.method == "GET" else response
    if answer is response and len(response.content) > WORTH_COMPRESSING_BYTES and _TOKEN not in response.content:
        answer = GZipMiddleware(lambda _: response)(request)
    assert isinstance(answer, HttpResponseBase)
    return answer
