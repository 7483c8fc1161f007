"""A provider's key server that hangs takes two of the API's threads at most, once, and old keys go on serving."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import jwt
import pytest

from ohno_service.base.errors import InvalidInput, Unavailable
from players.sign_in import apple_notices, key_sets, providers
from players.sign_in.models import Provider
from tests.accounts.test_providers import KEY, Issuer, google, issuer  # noqa: F401
from tests.support.services import wait_for


@pytest.fixture
def answering(issuer, monkeypatch):  # noqa: F811
    """Clear it, and the key server hangs. Nothing gives up by itself, so a request that waited would hang the test."""
    event, answer = threading.Event(), Issuer.answer
    monkeypatch.setattr(Issuer, "answer", lambda *given: event.wait(60) and answer(*given))
    monkeypatch.setattr(providers, "KEYS_TIMEOUT_SECONDS", 600)
    monkeypatch.setattr(key_sets, "PATIENCE_SECONDS", 600)
    event.set()
    yield event
    event.set()


def outcome(call):
    try:
        call()
    except (Unavailable, InvalidInput) as refusal:
        return refusal.code
    return "read"


@pytest.mark.parametrize(
    "call",
    [lambda token: providers.read_token(Provider.GOOGLE, token), apple_notices.receive],
    ids=["a sign-in", "a notice from Apple"],
)
def test_with_no_keys_yet_all_but_two_are_refused_at_once(answering, issuer, call):  # noqa: F811
    answering.clear()
    token = jwt.encode({}, KEY, "RS256", {"kid": "one"})
    with ThreadPoolExecutor(8) as threads:
        providers._keys(f"{issuer.url}/certs"), providers._keys(f"{issuer.url}/auth/keys")
        asked = [threads.submit(outcome, lambda: call(token)) for _ in range(8)]

        assert [each.result() for each in islice(as_completed(asked), 6)] == ["UNAVAILABLE"] * 6
        answering.set()

    assert ([each.result() for each in asked].count("INVALID_INPUT"), len(issuer.calls)) == (2, 1)


def test_old_keys_serve_and_after_one_wait_nobody_waits(api, answering, issuer, monkeypatch):  # noqa: F811
    api.sign_in_with_provider(**google(api))
    answering.clear()
    monkeypatch.setattr(providers, "KEYS_LIFE_SECONDS", 0)
    with monkeypatch.context() as patch:
        patch.setattr(key_sets, "PATIENCE_SECONDS", 0.01)
        api.sign_in_with_provider(**google(api))

    assert all(api.sign_in_with_provider(**google(api))["token"] for _ in range(3))
    unknown = jwt.encode({}, KEY, "RS256", {"kid": "two"})
    assert outcome(lambda: providers.read_token(Provider.GOOGLE, unknown)) == "UNAVAILABLE"

    answering.set()
    wait_for(lambda: outcome(lambda: providers.read_token(Provider.GOOGLE, unknown)) == "INVALID_INPUT")


def test_a_key_server_that_fails_is_asked_once_and_again_after_a_rest(issuer, monkeypatch):  # noqa: F811
    token, issuer.down = jwt.encode({}, KEY, "RS256", {"kid": "one"}), True

    outcomes = {outcome(lambda: providers.read_token(Provider.APPLE, token)) for _ in range(20)}

    assert (outcomes, len(issuer.calls)) == ({"UNAVAILABLE"}, 1)
    issuer.down = False
    monkeypatch.setattr(key_sets, "_REST_SECONDS", 0)
    assert outcome(lambda: providers.read_token(Provider.APPLE, token)) == "INVALID_INPUT"
