"""The link in each mail that stops a player's mail with one click (RFC 8058)."""

import re
from contextlib import suppress
from uuid import UUID

from django.conf import settings
from django.core import signing
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from ohno_service.base.errors import Unauthenticated
from players import languages
from players.accounts.models import Player
from players.accounts.services import locks
from players.families import consents, guardians
from players.families.models import OWN_MAIL, ConsentKind
from players.notifications.delivery import preferences, readers

SALT = "ohno.unsubscribe"


def link(player_id: UUID, guardian_id: UUID | None = None) -> str:
    """Return the link that stops a player's mail. For a child, pass the id of the guardian who gets the mail."""
    signed = signing.Signer(salt=SALT, sep=".").sign(player_id.hex + (guardian_id.hex if guardian_id else ""))
    return settings.PUBLIC_URL + reverse("unsubscribe", args=[signed])


@csrf_exempt  # A mail provider posts with no cookie. The signed address is the proof.
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, token: str) -> HttpResponse:
    """Show the unsubscribe page, and on a POST stop the player's mail.

    A GET changes nothing, because spam filters open the links in a mail.
    """
    player, guardian_id = _read(token)
    reader, done = player and readers.of_mail(player, guardian_id), request.method == "POST"
    if player and reader and done and player.is_child:
        _stop_for_guardian(player.id, reader.id)
    elif player and reader and done:
        with suppress(Unauthenticated):  # A deleted player gets no mail anyway.
            preferences.stop_mail(player.id)
    context = {"known": bool(player), "done": done, "about_a_child": bool(guardian_id or (player and player.is_child))}
    own = reader.language if reader else ""
    return languages.page(request, "notifications/unsubscribe.html", context, status=200 if player else 404, own=own)


@transaction.atomic
def _stop_for_guardian(child_id: UUID, guardian_id: UUID) -> None:
    """Stop the mail about a child for one guardian.

    If they are the only guardian, this also withdraws the MAIL consent. Any other guardian keeps getting theirs.
    """
    locks.players(child_id)
    adult_ids = [each.id for each in guardians.of(child_id)]
    if adult_ids == [guardian_id]:
        consents.answer(child_id, guardian_id, ConsentKind.MAIL, False, now=timezone.now())
    if guardian_id in adult_ids:
        consents.note(child_id, guardian_id, OWN_MAIL, False, now=timezone.now())


def _read(token: str) -> tuple[Player | None, UUID | None]:
    """Return the player whom a link is about, and the guardian whom it names, if any."""
    signed = re.match(r"\w+\.[\w-]+", token, re.ASCII)  # Without the punctuation that a link picks up in a sentence.
    try:
        both = signing.Signer(salt=SALT, sep=".").unsign(signed[0] if signed else "")
    except signing.BadSignature:
        return None, None
    return Player.objects.filter(id=both[:32]).first(), UUID(both[32:]) if both[32:] else None
