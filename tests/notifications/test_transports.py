"""Each push service's protocol and failures, against a fake."""

import base64
import threading
from datetime import timedelta
from urllib.parse import parse_qs

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import ec

from players.notifications.channels import Channel
from players.notifications.delivery import receipts, vapid
from players.notifications.models import Attempt, Delivery, PushAddress
from tests.notifications.people import GAME, NOON, TOKEN, Person, later, outcomes, work
from tests.support.fakes import Browser, Reply

pytestmark = [pytest.mark.django_db, pytest.mark.once]

FCM_TOKEN = "cXyz123:APA91b-secret_token"
APNS_TOKEN = "0a1b2c3d" * 8
ANY_TIME = {"verify_exp": False, "verify_iat": False}


def subscriber(channel, service):
    if channel == "web_push":
        return Person.new().register(Channel.WEB_PUSH, f"{service.url}/secret_token", **Browser().keys)
    token = {"fcm": FCM_TOKEN, "apns": APNS_TOKEN, "expo": TOKEN}[channel]
    return Person.new().register(Channel(channel.upper()), token)


def fcm_error(status, code):
    details = [{"@type": "type.googleapis.com/google.firebase.fcm.v1.FcmError", "errorCode": code}]
    return Reply(status, {"error": {"message": f"{FCM_TOKEN} is bad", "details": details}})


def expo_error(code):
    return {"status": "error", "message": f"{TOKEN} is bad", "details": {"error": code}}


def test_fcm_gets_a_tagged_message_under_a_token_earned_with_the_service_account(fcm, rsa_key):
    ann = subscriber("fcm", fcm)
    for turn, minutes in enumerate([0, 30, 55]):
        ann.tell(turn=turn, now=later(minutes=minutes))
        work(later(minutes=minutes))

    assert len(fcm.oauth.requests) == 2
    [assertion] = parse_qs(fcm.oauth.requests[0].body.decode())["assertion"]
    claims = jwt.decode(assertion, rsa_key.public_key(), ["RS256"], ANY_TIME, audience=f"{fcm.oauth.url}/token")
    assert claims["iss"] == "push@example.com"
    first, message = fcm.requests[0], fcm.requests[0].json["message"]
    assert (first.path, first.headers["authorization"]) == ("/v1/projects/ohno/messages:send", "Bearer granted")
    assert (message["token"], message["notification"]["title"]) == (FCM_TOKEN, "It's your turn")
    assert message["data"]["game_id"] == str(GAME)
    assert all(isinstance(value, str) for value in message["data"].values())
    assert not any("notification_count" in each.json["message"]["android"]["notification"] for each in fcm.requests)
    assert len({each.json["message"]["android"]["notification"]["tag"] for each in fcm.requests}) == 1


def test_an_fcm_push_waits_while_the_token_server_refuses(fcm):
    fcm.oauth.replies.append(Reply(400, {"error": "invalid_grant"}))
    subscriber("fcm", fcm).tell()
    work()
    work(later(minutes=1))
    assert list(Attempt.objects.values_list("outcome", "detail")) == [
        ("RETRY", "OAuth HTTP 400 invalid_grant"),
        ("SENT", ""),
    ]


def test_apns_is_spoken_to_over_http2_with_a_token_renewed_between_20_and_60_minutes(apns):
    ann = subscriber("apns", apns)
    for turn, minutes in enumerate([0, 20, 59]):
        ann.tell(turn=turn, now=later(minutes=minutes))
        work(later(minutes=minutes))

    first = apns.requests[0]
    assert first.path == f"/3/device/{APNS_TOKEN}"
    assert (first.headers["apns-topic"], first.headers["apns-push-type"]) == ("com.example.ohno", "alert")
    assert len(first.headers["apns-collapse-id"]) <= 64
    assert int(first.headers["apns-expiration"]) > NOON.timestamp()
    assert (first.json["aps"]["alert"]["title"], first.json["game_id"]) == ("It's your turn", str(GAME))
    tokens = [each.headers["authorization"].removeprefix("bearer ") for each in apns.requests]
    assert tokens[0] == tokens[1] != tokens[2]
    assert jwt.get_unverified_header(tokens[0])["kid"] == "KEY"
    assert jwt.decode(tokens[0], apns.key.public_key(), ["ES256"], ANY_TIME) == {"iss": "TEAM", "iat": NOON.timestamp()}


def test_a_development_build_is_reached_through_apples_other_environment(apns):
    Person.new().register(Channel.APNS, APNS_TOKEN, development=True).tell()
    work()
    assert [each.path for each in apns.requests] == [f"/development/3/device/{APNS_TOKEN}"]


def test_only_the_subscribed_browser_can_read_a_web_push_and_it_is_signed_with_the_published_key(web_push):
    browser = Browser()
    Person.new(language="de").register(Channel.WEB_PUSH, f"{web_push.url}/v2/abc?x=1", **browser.keys).tell()
    work()

    [push] = web_push.requests
    assert (push.path, push.headers["content-encoding"]) == ("/v2/abc?x=1", "aes128gcm")
    assert int(push.headers["ttl"]) > 0 and len(push.headers["topic"]) <= 32
    assert b"dran" not in push.body
    assert (browser.read(push)["title"], browser.read(push)["data"]["game_id"]) == ("Du bist dran", str(GAME))
    token, key = push.headers["authorization"].removeprefix("vapid t=").split(", k=")
    assert key == vapid.web_push_key().public_key
    public = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), base64.urlsafe_b64decode(key + "="))
    assert jwt.decode(token, public, ["ES256"], ANY_TIME, audience=web_push.url)["exp"] <= later(hours=24).timestamp()


def test_web_push_follows_no_redirect(web_push, serve):
    elsewhere = serve(lambda request: Reply(201))
    web_push.replies.append(Reply(307, headers={"Location": f"{elsewhere.url}/x"}))
    subscriber("web_push", web_push).tell()
    work()
    assert (outcomes(), elsewhere.requests) == (["REFUSED"], [])


def test_a_host_that_was_taken_off_the_list_is_not_contacted(web_push, settings):
    subscriber("web_push", web_push).tell()
    settings.WEB_PUSH_HOSTS = []
    work()
    assert (outcomes(), web_push.requests) == (["REFUSED"], [])


@pytest.mark.parametrize(
    ("channel", "reply", "outcome", "least_wait"),
    [
        ("fcm", fcm_error(404, "UNREGISTERED"), "DEAD_ADDRESS", None),
        ("fcm", Reply(404, {"error": {"status": "NOT_FOUND"}}), "REFUSED", None),
        ("fcm", fcm_error(400, "INVALID_ARGUMENT"), "REFUSED", None),
        ("fcm", fcm_error(401, "THIRD_PARTY_AUTH_ERROR"), "REFUSED", None),
        ("fcm", fcm_error(429, "QUOTA_EXCEEDED"), "RETRY", 60),
        ("fcm", Reply(429, headers={"Retry-After": "300"}), "RETRY", 300),
        ("fcm", Reply(503, "not an object", {"Retry-After": "soon"}), "RETRY", 10),
        ("apns", Reply(410, {"reason": "Unregistered"}), "DEAD_ADDRESS", None),
        ("apns", Reply(400, {"reason": "BadDeviceToken"}), "REFUSED", None),
        ("apns", Reply(403, {"reason": "ExpiredProviderToken"}), "RETRY", 10),
        ("apns", Reply(429, {"reason": "TooManyRequests"}), "RETRY", 60),
        ("apns", Reply(503, {"reason": "ServiceUnavailable"}), "RETRY", 900),
        ("expo", Reply(200, {"data": [expo_error("DeviceNotRegistered")]}), "DEAD_ADDRESS", None),
        ("expo", Reply(200, {"data": [expo_error("InvalidCredentials")]}), "REFUSED", None),
        ("expo", Reply(200, {"data": [expo_error("MessageRateExceeded")]}), "RETRY", 60),
        ("expo", Reply(200), "RETRY", 10),
        ("expo", Reply(429, {"errors": [{"code": "TOO_MANY_REQUESTS"}]}), "RETRY", 60),
        ("web_push", Reply(404), "DEAD_ADDRESS", None),
        ("web_push", Reply(410), "DEAD_ADDRESS", None),
        ("web_push", Reply(403), "REFUSED", None),
        ("web_push", Reply(503, headers={"Retry-After": "Wed, 10 Mar 2027 12:20:00 GMT"}), "RETRY", 1200),
    ],
)
def test_each_failure_is_met_as_its_service_asks(request, caplog, channel, reply, outcome, least_wait):
    service = request.getfixturevalue(channel)
    service.replies.append(reply)
    subscriber(channel, service).tell()
    token = PushAddress.objects.get().token
    work()

    assert outcomes() == [outcome]
    assert PushAddress.objects.exists() == (outcome != "DEAD_ADDRESS")
    assert token not in caplog.text + Attempt.objects.get().detail
    if least_wait:
        assert least_wait <= (Delivery.objects.get().due_at - NOON) / timedelta(seconds=1) <= least_wait * 1.25
    work(later(hours=1))
    assert outcomes() == ([outcome, "SENT"] if least_wait else [outcome])


def test_a_service_that_never_answers_is_given_up_on_and_tried_again(expo, settings):
    settings.PUSH_TIMEOUT, released = 0.1, threading.Event()
    expo.answer = lambda request: released.wait(30) and Reply(500)
    subscriber("expo", expo).tell()
    work()
    released.set()
    attempt = Attempt.objects.get()
    assert attempt.outcome == "RETRY" and attempt.detail.endswith("Timeout")


def test_expo_gets_a_collapsible_message_and_is_asked_once_for_its_receipt(expo, settings):
    settings.EXPO_ACCESS_TOKEN = "access"
    subscriber("expo", expo).tell()
    work()
    [push] = expo.pushes
    assert (push["to"], push["collapseId"]) == (TOKEN, push["tag"])
    assert expo.requests[0].headers["authorization"] == "Bearer access"
    assert [receipts.check_due(now=later(minutes=minutes)) for minutes in (14, 15, 60)] == [0, 1, 0]
    assert outcomes() == ["SENT"]


@pytest.mark.parametrize("renewed", [False, True])
def test_a_dead_token_in_a_receipt_is_dropped_unless_the_device_has_a_new_one(expo, renewed):
    ann = subscriber("expo", expo)
    ann.tell()
    work()
    if renewed:
        ann.register(token="ExpoPushToken[new]", now=later(minutes=5))
    expo.receipt = expo_error("DeviceNotRegistered")
    receipts.check_due(now=later(minutes=15))
    assert (outcomes(), PushAddress.objects.exists()) == (["SENT", "DEAD_ADDRESS"], renewed)


def test_a_receipt_that_says_too_fast_brings_another_try(expo):
    subscriber("expo", expo).tell()
    work()
    expo.receipt = expo_error("MessageRateExceeded")
    receipts.check_due(now=later(minutes=15))
    work(later(minutes=20))
    assert outcomes() == ["SENT", "RETRY", "SENT"]


def test_a_missing_receipt_is_asked_for_until_expo_would_have_forgotten_it(expo):
    subscriber("expo", expo).tell()
    work()
    expo.receipt, expo.replies = None, [Reply(503)]
    assert [receipts.check_due(now=later(hours=hours)) for hours in (1, 2, 24, 25)] == [1, 1, 1, 0]
