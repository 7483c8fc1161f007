"""Making API responses smaller, with ETags and gzip."""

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
    """Return a 304 if the app already has this response. Otherwise return the response, compressed if it is large.

    A response that holds a token is never compressed, because its length would leak the token to an eavesdropper.
    """
    if isinstance(response, StreamingHttpResponse):  # This is an export, which holds no token.
        return _GZIP.process_response(request, response)
    if not isinstance(response, HttpResponse) or response.status_code not in (200, 304):
        return response
    answer = _ETAGS.process_response(request, response) if response.status_code == 200 else response
    # A 304 must have the same ETag and Vary as its 200. The 304 of `/home` is made without a body, so neither header
    # may depend on the body's size.
    patch_vary_headers(answer, ["Accept-Encoding"])
    if answer.get("ETag", "").startswith('"') and compression.is_wanted(request):
        answer["ETag"] = f"W/{answer['ETag']}"
    if answer is response and len(response.content) > WORTH_COMPRESSING_BYTES and _TOKEN not in response.content:
        return _GZIP.process_response(request, response)
    return answer
