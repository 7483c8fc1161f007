"""Sending less: nothing when the app's copy is current, and otherwise a compressed reply."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.middleware.http import ConditionalGetMiddleware

from ohno_service.base import ids

WORTH_COMPRESSING_BYTES = 1024
_TOKEN = f'"{ids.TOKEN_PREFIX}'.encode()
# Only their `process_response` is used.
_ETAGS, _GZIP = ConditionalGetMiddleware(lambda _: HttpResponse()), GZipMiddleware(lambda _: HttpResponse())


def shrink(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    """A reply with a token is left whole, since its compressed length would tell an eavesdropper about it."""
    if isinstance(response, StreamingHttpResponse):  # An export, which holds none.
        return _GZIP.process_response(request, response)
    if not isinstance(response, HttpResponse) or response.status_code != 200:
        return response
    answer = _ETAGS.process_response(request, response)
    if answer is response and len(response.content) > WORTH_COMPRESSING_BYTES and _TOKEN not in response.content:
        return _GZIP.process_response(request, response)
    return answer
