"""The link in each mail that stops a player's mail with one click (RFC 8058)."""

import re
from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from ohno_service.base.errors import Unauthenticated
from players import languages
from players.models import ConsentKind, Player
from players.notifications import _readers, preferences
from players.services import families

SALT = "ohno.unsubscribe"


def link(player_id: UUID) -> str:
    return settings.PUBLIC_URL + reverse("unsubscribe", args=[signing.Signer(salt=SALT, sep=".").sign(player_id.hex)])


@csrf_exempt  # A mail provider posts with no cookie. The signed address is the proof.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, token: str) -> HttpResponse:
    """Show the unsubscribe page, and stop the player's mail on a POST. A GET only asks, as spam filters open links."""
    player = _player(token)
    done = request.method == "POST"
    if player and done and player.is_child:
        families.withdraw(player.id, ConsentKind.MAIL, now=timezone.now())
    elif player and done:
        with suppress(Unauthenticated):  # A deleted player gets no mail anyway.
            preferences.stop_mail(player.id)
    context, own = {"known": bool(player), "done": done}, _readers.mail_language(player) if player else ""
    return languages.page(request, "notifications/unsubscribe.html", context, status=200 if player else 404, own=own)


def _player(token: str) -> Player | None:
    signed = re.match(r"\w+\.[\w-]+", token, re.ASCII)  # Without the punctuation that a link picks up in a sentence.
    try:
        return Player.objects.filter(id=signing.Signer(salt=SALT, sep=".").unsign(signed[0] if signed else "")).first()
    except signing.BadSignature:
        return None
