"""Sending less: nothing when the app's copy is current, and otherwise a compressed reply."""

from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.http import ConditionalGetMiddleware
from django.utils.cache import patch_vary_headers

from ohno_service.base import compression, ids

WORTH_COMPRESSING_BYTES = 1024
_TOKEN = f'"{ids.TOKEN_PREFIX}'.encode()
# Only their `process_response` is used.
_ETAGS, _GZIP = ConditionalGetMiddleware(lambda _: HttpResponse()), compression.Middleware(lambda _: HttpResponse())


def shrink(request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
    """Return a 304 in place of a reply that the app has, or else the reply, compressed if that is worth it.

    A reply with a token is left whole, since its compressed length would tell an eavesdropper about it.
    """
    if isinstance(response, StreamingHttpResponse):  # An export, which holds none.
        return _GZIP.process_response(request, response)
    if not isinstance(response, HttpResponse) or response.status_code not in (200, 304):
        return response
    answer = _ETAGS.process_response(request, response) if response.status_code == 200 else response
    # A 304 must have the ETag and the Vary of its 200. Home's has no body to measure, so neither depends on the size.
    patch_vary_headers(answer, ["Accept-Encoding"])
    if answer.get("ETag", "").startswith('"') and compression.is_wanted(request):
        answer["ETag"] = f"W/{answer['ETag']}"
    if answer is response and len(response.content) > WORTH_COMPRESSING_BYTES and _TOKEN not in response.content:
        return _GZIP.process_response(request, response)
    return answer
