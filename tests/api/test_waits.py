"""A rate limit tells the player how long to wait."""

import pytest
from django.test import Client

from ohno_service.api.http.language import user_message
from ohno_service.base.errors import RateLimited
from ohno_service.base.reasons import Reason
from players.notifications import words
from players.sign_in import codes
from tests.support.clients import Person

WAITS = {
    1: "in 1 second",
    59: "in 59 seconds",
    60: "in 1 minute",
    1921: "in 33 minutes",
    7200: "in 2 hours",
    86399: "in 24 hours",
    6 * 86400 + 1: "in 7 days",
}


@pytest.mark.parametrize("reason", [Reason.TOO_FAST, Reason.INVITED_TOO_OFTEN])
@pytest.mark.parametrize(("seconds", "when"), WAITS.items())
def test_a_wait_is_rounded_up_and_said_in_every_language(reason, seconds, when):
    refusal = RateLimited(reason=reason, retry_after=seconds)

    assert user_message(refusal, "en").endswith(f"again {when}.")
    for language in words.LANGUAGES - {"en"}:
        said = user_message(refusal, language)
        assert f" {when.split()[1]} " in said
        assert "again" not in said and f"{when}." not in said


def test_the_seventh_code_is_refused_with_the_wait_in_both_apis_and_on_the_page(db, settings, clock):
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""
    clock.jump(seconds=3600 - int(clock.now.timestamp()) % 3600 + 27 * 60 + 5)
    api, asked = Person("rest"), {"email": "ann@example.com"}
    for _ in range(codes.CODES_PER_HOUR.most):
        api.start_email_login(**asked)
    query = {"query": 'mutation { startEmailLogin(email: "ann@example.com") { digits } }'}

    rest = api.send("POST", "/api/v1/auth/email/start", asked, {"Accept-Language": "de"}).json()
    (error,) = api.send("POST", "/graphql", query, {"Accept-Language": "es"}).json()["errors"]
    page = Client().post("/delete-account", asked, headers={"Accept-Language": "fr"})

    assert rest["reason"] == "TOO_FAST"
    assert rest["user_message"] == "Zu viele Versuche. Versuche es in 33 Minuten noch einmal."
    assert error["extensions"]["userMessage"] == "Demasiados intentos. Vuelve a intentarlo dentro de 33 minutos."
    assert "Réessaie dans 33 minutes." in page.text
