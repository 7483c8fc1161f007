"""The game's pictures, at addresses that stay the same from release to release."""

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from ohno_service.base import compression
from ohno_service.web import app

DAY = 24 * 3600


@require_safe
@compression.public_file
@cache_control(public=True, max_age=DAY, stale_while_revalidate=30 * DAY)
def picture(request: HttpRequest, folder: str, name: str) -> HttpResponse:
    """Serve a card, an avatar or an emote, by its name in the API. Any site may show it."""
    drawn = app.release().files.get(f"pictures/{folder}/{name}.svg")
    if drawn is None or folder not in ("cards", "avatars", "emotes"):
        raise Http404
    return HttpResponse(drawn, content_type=app.TYPES[".svg"], headers={"Access-Control-Allow-Origin": "*"})
