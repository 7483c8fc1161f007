"""The web page on which the move of an address is stopped from the mail to the old one, with no sign-in."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from ohno_service.base.pages import strict
from ohno_service.flows.address_moves import mail, services
from players import languages
from players.sign_in.models import MoveEnd


@csrf_exempt  # The signed address is the proof, and a mail app's browser may keep no cookies.
@never_cache
@strict
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, token: str) -> HttpResponse:
    """Show how a move stands, and on a POST stop it. A GET changes nothing, because mail scanners open links."""
    move = mail.read_link(token)
    if move and request.method == "POST":
        services.stop(move.id, MoveEnd.BY_LINK, now=timezone.now())
        move = mail.read_link(token)
    status, own = (200, move.player.language) if move else (404, "")
    return languages.page(request, "api/stop_address_move.html", {"move": move}, status=status, own=own)
