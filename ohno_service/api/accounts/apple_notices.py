"""The endpoint that receives Apple's server-to-server notices about accounts."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from ohno_service.api.http import auth, bodies
from ohno_service.base import network
from ohno_service.base.errors import InvalidInput
from players.sign_in import apple_notices


@csrf_exempt
@require_POST
def receive(request: HttpRequest) -> HttpResponse:
    """Receive one notice from Apple.

    Its signature authenticates it, and the gateway turns a refusal into a response.
    """
    auth.admit(network.address_of(request), "", now=timezone.now())
    payload = bodies.parse_object(request.body).get("payload")
    if not isinstance(payload, str):
        raise InvalidInput("payload must be the signed notice.")
    apple_notices.receive(payload)
    return HttpResponse()
