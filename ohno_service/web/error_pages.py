"""What a browser shows for a wrong link, a stale form or a fault of ours."""

import re
import sys

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from ohno_service.base.db import sql
from ohno_service.base.reasons import Reason
from players import languages


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Say that there is no such page, unless the link has only picked up a slash or punctuation at its end."""
    kept = re.match(r"/(.*[\w-])?", request.path_info)
    if kept and request.resolver_match is None and is_valid_path(kept[0]):
        query = request.META.get("QUERY_STRING", "")
        return HttpResponseRedirect(escape_uri_path(kept[0]) + (f"?{query}" if query else ""))
    return _say(request, Reason.NOT_FOUND, 404)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    return _say(request, Reason.FETCH_AGAIN, 403)


def server_fault(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if not (isinstance(error, Exception) and sql.is_outage(error)):
        return _say(request, Reason.SERVER_FAULT, 500)
    if request.path.startswith("/admin/"):
        words = "The database does not answer, or takes no writes. Run ohno doctor."
        return languages.page(request, "web/error.html", {"words": words}, status=503)
    return _say(request, Reason.BUSY, 503)


def _say(request: HttpRequest, reason: Reason, status: int) -> HttpResponse:
    return languages.page(request, "web/error.html", {"words": reason.words}, status=status)
