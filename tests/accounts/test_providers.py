"""Sign in with Apple and with Google, against a local issuer."""

import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec, rsa
from django.utils import timezone

from ohno_service.config import sign_in as config_sign_in
from ohno_service.config.environment import WrongSetting
from players.notifications.transports import http
from players.sign_in import apple, key_sets, providers
from players.sign_in.models import AppleGrant
from tests.support.clients import refused
from tests.support.fakes import pem
from tests.support.families import sign_in
from tests.support.traces import tables_holding

APP = "com.example.ohno"
KEY, OTHER_KEY = (rsa.generate_private_key(65537, 2048) for _ in range(2))
OUR_KEY = ec.generate_private_key(ec.SECP256R1())


class Issuer(BaseHTTPRequestHandler):
    def do_GET(self):
        key = jwt.algorithms.RSAAlgorithm.to_jwk(KEY.public_key(), as_dict=True)
        self.answer({}, {"keys": [{**key, "kid": "one", "use": "sig"}]})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.answer(form, {"refresh_token": f"for-{form.get('code')}"})

    def answer(self, form, body):
        self.server.calls.append((self.path, form))
        self.send_response(503 if self.server.down else 200)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *args):
        pass


@pytest.fixture
def issuer(settings, monkeypatch, tmp_path):
    with HTTPServer(("127.0.0.1", 0), Issuer) as server:
        server.calls, server.down, server.url = [], False, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.005], daemon=True).start()
        (tmp_path / "key.p8").write_text(pem(OUR_KEY))
        for name, value in {
            "no_proxy": "*",
            "OHNO_APPLE_URL": server.url,
            "OHNO_APPLE_CLIENT_IDS": f"com.example.web, {APP}",
            "OHNO_APPLE_TEAM_ID": "TEAM",
            "OHNO_APPLE_KEY_ID": "KEY",
            "OHNO_APPLE_KEY_FILE": str(tmp_path / "key.p8"),
            "OHNO_GOOGLE_CLIENT_IDS": APP,
            "OHNO_GOOGLE_KEYS_URL": f"{server.url}/certs",
        }.items():
            monkeypatch.setenv(name, value)
        settings.SIGN_IN_PROVIDERS = config_sign_in.providers()
        providers._keys.cache_clear()
        http.close_connections()
        yield server
        server.shutdown()


def google(person, key=KEY, algorithm="RS256", **claims):
    nonce, now = person.create_sign_in_nonce()["nonce"], int(timezone.now().timestamp())
    usual = {"iss": "https://accounts.google.com", "aud": APP, "sub": "user-4711", "exp": now + 600, "nonce": nonce}
    claims = {name: value for name, value in {**usual, **claims}.items() if value is not None}
    return {"provider": "GOOGLE", "id_token": jwt.encode(claims, key, algorithm, {"kid": "one"}), "nonce": nonce}


def with_apple(person, issuer):
    nonce = person.create_sign_in_nonce()["nonce"]
    token = google(person, iss=issuer.url, nonce=hashlib.sha256(nonce.encode()).hexdigest())["id_token"]
    return {"provider": "APPLE", "id_token": token, "nonce": nonce, "authorization_code": "grant"}


def call_apple():
    while apple.call_due(now=timezone.now()):
        pass


def test_a_provider_is_off_until_it_is_set_up(api, settings):
    settings.SIGN_IN_PROVIDERS = {}

    assert api.create_sign_in_nonce()["providers"] == []
    with refused("FORBIDDEN", "not set up"):
        api.sign_in_with_provider(**google(api))


@pytest.mark.once
def test_half_of_apples_settings_is_an_error_that_names_the_rest(monkeypatch):
    monkeypatch.setenv("OHNO_APPLE_CLIENT_IDS", APP)
    with pytest.raises(WrongSetting, match="OHNO_APPLE_TEAM_ID must be set"):
        config_sign_in.providers()


def test_one_identity_is_one_player_who_gathers_guests_games_and_keys_are_fetched_once(api, issuer, ann, bob):
    ann.sign_in_with_provider(**google(ann))
    game = bob.create_game(seats=2)

    second_phone = bob.signed_in(bob.sign_in_with_provider(**google(bob)))

    assert (second_phone.id, ann.get_game(game)["host_id"]) == (ann.id, ann.id)
    assert (ann.get_account()["providers"], ann.get_account()["is_guest"]) == (["GOOGLE"], False)
    assert issuer.calls == [("/certs", {})]
    assert sign_in(ann, "ann@example.com").id == ann.id


def test_the_address_in_a_token_opens_no_account_but_a_signed_in_player_can_link(api, issuer, mum):
    other = api.sign_in_with_provider(**google(api, sub="other", email="mum@example.com", email_verified=True))
    mum.sign_in_with_provider(**google(mum))

    assert other["player"]["id"] != mum.id == api.sign_in_with_provider(**google(api))["player"]["id"]


def test_a_token_that_is_wrong_in_any_way_is_refused(api, issuer):
    for fault in [
        *({"iss": "https://example.com"}, {"iss": issuer.url}, {"aud": "com.example.other"}, {"aud": [APP, "x"]}),
        *({"exp": 1}, {"exp": None}, {"nonce": "another"}, {"nonce": None}, {"sub": None}, {"sub": ""}),
        *({"key": OTHER_KEY}, {"key": None, "algorithm": "none"}, {"key": "s" * 32, "algorithm": "HS256"}),
    ]:
        with refused("INVALID_INPUT"):
            api.sign_in_with_provider(**google(api, **fault))
    with refused("INVALID_INPUT"):
        api.sign_in_with_provider(provider="GOOGLE", id_token="jünk", nonce="")


def test_a_nonce_works_once_and_not_for_long(api, issuer, clock):
    used, old = google(api), google(api, exp=2**31 - 1)
    api.sign_in_with_provider(**used)

    with refused("INVALID_INPUT", "nonce"):
        api.sign_in_with_provider(**used)
    clock.jump(minutes=15)
    with refused("INVALID_INPUT", "nonce"):
        api.sign_in_with_provider(**old)


def test_keys_that_cannot_be_fetched_are_a_503_and_the_same_token_works_later(api, issuer, monkeypatch):
    issuer.down, request = True, google(api)
    with refused("UNAVAILABLE"):
        api.sign_in_with_provider(**request)
    issuer.down = False
    monkeypatch.setattr(key_sets, "_REST_SECONDS", 0)
    assert api.sign_in_with_provider(**request)["token"]


@pytest.mark.parametrize("traded_first", [True, False])
def test_apples_grant_is_revoked_after_a_deletion_even_if_apple_is_down(ann, issuer, clock, traded_first):
    with refused("INVALID_INPUT", "authorization_code"):
        ann.sign_in_with_provider(**{**with_apple(ann, issuer), "authorization_code": None})
    ann.sign_in_with_provider(**with_apple(ann, issuer))
    if traded_first:
        call_apple()
        assert [path for path, _ in issuer.calls] == ["/auth/keys", "/auth/token"]
        assert "for-grant" not in json.dumps(ann.get_export())

    issuer.down = True
    ann.delete_me()
    call_apple()
    assert tables_holding("user-4711") == []
    issuer.down = False
    clock.jump(minutes=1)
    call_apple()

    path, form = issuer.calls[-1]
    assert (path, form["token"], form["client_id"]) == ("/auth/revoke", "for-grant", APP)
    secret = jwt.decode(form["client_secret"], OUR_KEY.public_key(), ["ES256"], audience=issuer.url, issuer="TEAM")
    assert secret["sub"] == APP
    assert not AppleGrant.objects.exists()


def test_apples_code_is_exchanged_with_the_redirect_uri_that_the_authorization_had(api, issuer):
    api.sign_in_with_provider(**with_apple(api, issuer), redirect_uri="https://play.example.com/back")
    api.sign_in_with_provider(**with_apple(api, issuer))

    call_apple()

    sent = [form.get("redirect_uri") for path, form in issuer.calls if path == "/auth/token"]
    assert sent == ["https://play.example.com/back", None]


def notice(api, issuer, kind, key=KEY, **claims):
    event = {"type": kind, "sub": "user-4711", "event_time": int(timezone.now().timestamp() * 1000)}
    claims = {"iss": issuer.url, "aud": APP, "events": json.dumps(event), **claims}
    body = {"payload": jwt.encode(claims, key, "RS256", {"kid": "one"})}
    return lambda: api.send("POST", "/api/apple/notices", body).status_code


def test_withdrawing_at_apple_signs_out_and_keeps_the_account_and_a_replay_does_nothing(clock, api, issuer):
    ann = api.signed_in(api.sign_in_with_provider(**with_apple(api, issuer)))
    send = notice(api, issuer, "consent-revoked")

    assert send() == 200
    with refused("UNAUTHENTICATED"):
        ann.get_me()

    clock.jump(minutes=1)
    back = api.signed_in(api.sign_in_with_provider(**with_apple(api, issuer)))
    assert (send(), back.get_me()["id"]) == (200, ann.id)


@pytest.mark.parametrize("kind", ["account-delete", "account-deleted"])
def test_a_deleted_apple_account_is_forgotten_and_the_player_stays_signed_in(clock, api, issuer, kind):
    ann = api.signed_in(api.sign_in_with_provider(**with_apple(api, issuer)))

    assert notice(api, issuer, kind)() == 200

    assert (ann.get_account()["is_guest"], tables_holding("user-4711"), AppleGrant.objects.count()) == (True, [], 0)


@pytest.mark.parametrize(
    ("changes", "status"),
    [
        ({"key": OTHER_KEY}, 422),
        ({"aud": "com.example.other"}, 422),
        ({"iss": "https://accounts.google.com"}, 422),
        ({"exp": 1}, 422),
        ({"events": "{"}, 422),
        ({"kind": "email-disabled"}, 200),
    ],
)
def test_a_notice_that_is_forged_broken_or_about_something_else_changes_nothing(clock, api, issuer, changes, status):
    ann = api.signed_in(api.sign_in_with_provider(**with_apple(api, issuer)))

    assert notice(api, issuer, **{"kind": "consent-revoked", **changes})() == status

    assert ann.get_account()["providers"] == ["APPLE"]
