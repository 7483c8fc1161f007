"""Choosing the language in which a request is answered."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import patch_vary_headers

from players import locales
from players.notifications import words


def choose(accept_language: str, own: str = "") -> str:
    """Return the first accepted language that has a translation, or else the nearest to the player's own."""
    return locales.accepted(accept_language) or words.language_for(own)


def of_request(request: HttpRequest, own: str = "") -> str:
    return choose(request.headers.get("Accept-Language", ""), own)


def page(
    request: HttpRequest, template: str, context: Mapping[str, Any], *, status: int = 200, own: str = ""
) -> HttpResponse:
    """Render a page in the player's language. No middleware does this, so that the staff's pages stay in English."""
    language = of_request(request, own)
    with translation.override(language):
        response = render(
            request, template, {**context, "language": language, "app_name": settings.APP_NAME}, status=status
        )
    response["Content-Language"] = language
    patch_vary_headers(response, ["Accept-Language"])
    return response
