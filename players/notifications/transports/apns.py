"""Apple's push service, over HTTP/2 with a provider token."""

from datetime import datetime, timedelta

import jwt
from django.conf import settings

from players.notifications.models import Outcome
from players.notifications.transports import http
from players.notifications.transports.credentials import Credential
from players.notifications.transports.parcel import TIME_TO_LIVE, NotSent, Parcel

# Apple refuses a token that is renewed within 20 minutes, or is older than 60.
RENEW_AFTER = timedelta(minutes=40)
SERVER_ERROR_WAIT = timedelta(minutes=15)


def send(parcel: Parcel, now: datetime) -> None:
    alert = parcel.alert
    base = settings.APNS_DEVELOPMENT_URL if parcel.development else settings.APNS_URL
    aps = {"alert": {"title": alert.title, "body": alert.body}, "sound": "default", "thread-id": alert.collapse_key}
    payload = {"aps": aps, **alert.data}
    reply = http.post(f"{base}/3/device/{parcel.to}", http2=True, json=payload, headers=_headers(parcel, now))
    if reply.is_success:
        return
    reason = http.field(reply, "reason")
    detail = http.describe(reply, reason)
    # BadDeviceToken is also the answer to a good token at the wrong environment, so only 410 removes one.
    if reply.status_code == 410:
        raise NotSent(Outcome.DEAD_ADDRESS, detail)
    if reason == "ExpiredProviderToken":
        provider_token.forget()
    if reason in ("ExpiredProviderToken", "IdleTimeout"):
        raise NotSent(Outcome.RETRY, detail)
    if reply.is_server_error:
        raise NotSent(Outcome.RETRY, detail, SERVER_ERROR_WAIT)
    raise http.failure(reply, reason, now=now)


def _headers(parcel: Parcel, now: datetime) -> dict[str, str]:
    return {
        "authorization": f"bearer {provider_token.get(now)}",
        "apns-id": str(parcel.delivery_id),
        "apns-topic": settings.APNS_KEY["topic"],
        "apns-push-type": "alert",
        "apns-priority": "10",
        "apns-collapse-id": parcel.alert.collapse_key,
        "apns-expiration": str(int((now + TIME_TO_LIVE).timestamp())),
    }


def _sign_provider_token(now: datetime) -> tuple[str, datetime]:
    key = settings.APNS_KEY
    token = jwt.encode({"iss": key["team_id"], "iat": now}, key["private_key"], "ES256", {"kid": key["key_id"]})
    return token, now + RENEW_AFTER


provider_token = Credential(_sign_provider_token)
