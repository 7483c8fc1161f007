"""What a browser shows for a wrong link, a stale form or a fault of ours."""

from django.http import HttpRequest, HttpResponse

from ohno_service.base.reasons import Reason
from players import languages


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _say(request, Reason.NOT_FOUND, 404)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _say(request, Reason.FETCH_AGAIN, 403)


def server_fault(request: HttpRequest) -> HttpResponse:
    return _say(request, Reason.SERVER_FAULT, 500)


def _say(request: HttpRequest, reason: Reason, status: int) -> HttpResponse:
    return languages.page(request, "web/error.html", {"words": reason.words}, status=status)
