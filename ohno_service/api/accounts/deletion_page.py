"""The web page on which an account is deleted without the app."""

from datetime import datetime
from typing import Any

from django.core import signing
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ohno_service.api.http.language import user_message
from ohno_service.base import ids, network
from ohno_service.base.errors import Refusal
from ohno_service.base.pages import strict
from ohno_service.flows import erase
from ohno_service.flows.consequences import previews
from players import languages
from players.accounts.models import Player
from players.sign_in import codes
from players.sign_in.models import EmailCode, Purpose

_SALT = "ohno.delete-account"


@never_cache
@strict
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    """Ask for an address, then for the code that is mailed to it, and then for a yes to what will go."""
    email, code, proof = request.POST.get("email", ""), request.POST.get("code"), request.POST.get("proof")
    context: dict[str, Any] = {"step": "email" if code is None else "code", "email": email}
    address, now, language = network.address_of(request), timezone.now(), languages.of_request(request)
    refusal = None
    try:
        if proof is not None:
            context |= _confirm(_read(proof, now), request.POST.get("shown", ""), language, now)
        elif code is not None:
            context |= _confirm(codes.check(email, code, Purpose.DELETE, address=address, now=now), "", language, now)
        elif request.method == "POST":
            codes.start(email, Purpose.DELETE, None, address=address, now=now, language=language)
            context["step"] = "code"
    except Refusal as error:
        refusal, context["problem"] = error, user_message(error, language)
    response = languages.page(request, "api/delete_account.html", context, status=refusal.status if refusal else 200)
    if refusal and refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


def _confirm(proof: EmailCode, shown: str, language: str, now: datetime) -> dict[str, Any]:
    """Delete the account if `shown` is the digest of what that will do. Otherwise show what it will do."""
    adult = Player.objects.filter(account__email=proof.email, is_child=False).first()
    if adult is None:
        codes.use_up(proof)
        return {"step": "unknown"}
    lines = [each.text for each in previews.of_deleting(adult, language=language, now=now)]
    if shown == (digest := ids.digest(repr(lines))):
        erase.delete_player(adult.id, now=now)
        return {"step": "deleted"}
    signed = signing.dumps(proof.id.hex, salt=_SALT)
    return {"step": "confirm", "lines": lines, "shown": digest, "proof": signed, "has_changed": bool(shown)}


def _read(signed: str, now: datetime) -> EmailCode:
    """Return the code that was checked in the step before. Checking it again would use up one of its few tries."""
    try:
        return EmailCode.objects.get(id=signing.loads(signed, salt=_SALT), expires_at__gt=now)
    except (signing.BadSignature, EmailCode.DoesNotExist):
        raise codes.wrong_code() from None
