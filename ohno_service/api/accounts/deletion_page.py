"""The web page on which an account is deleted without the app."""

from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from ohno_service.api.http.language import user_message
from ohno_service.base import network
from ohno_service.base.errors import Refusal
from ohno_service.base.pages import strict
from ohno_service.flows import erase
from players import languages
from players.sign_in import codes
from players.sign_in.models import Purpose


@never_cache
@strict
@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest) -> HttpResponse:
    email, code = request.POST.get("email", ""), request.POST.get("code")
    step, refusal = "email" if code is None else "code", None
    address, now, language = network.address_of(request), timezone.now(), languages.of_request(request)
    try:
        if code is not None:
            step = "deleted" if erase.delete_by_email(email, code, address=address, now=now) else "unknown"
        elif request.method == "POST":
            codes.start(email, Purpose.DELETE, None, address=address, now=now, language=language)
            step = "code"
    except Refusal as error:
        refusal = error
    context = {"step": step, "email": email, "problem": refusal and user_message(refusal, language)}
    response = languages.page(request, "api/delete_account.html", context, status=refusal.status if refusal else 200)
    if refusal and refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response
